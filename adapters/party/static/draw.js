// Turns the server's panels and forms into elements. All text goes in as text, never as markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

// Each line of a text becomes a row, so that a score's bar can stand beside its name.
function rows(spans) {
  const found = [element("span", { className: "row" })];
  for (const span of spans) {
    if ("bar" in span) {
      found.at(-1).className = "row score";
      found.at(-1).append(element("meter", { value: span.bar, ariaHidden: "true" }));
      continue;
    }
    span.text.split("\n").forEach((part, at) => {
      if (at) found.push(element("span", { className: "row" }));
      if (part) found.at(-1).append(span.bold ? element("b", {}, part) : part);
    });
  }
  return found;
}

function pressable({ label, action, primary }, send) {
  const made = button(label, () => send({ do: "press", action }));
  made.classList.toggle("primary", primary);
  made.dataset.focus = action;
  return made;
}

function podium(steps) {
  const step = ([place, names, score]) =>
    element(
      "li",
      { className: `place-${place}` },
      element("span", { className: "names" }, shortList(names)),
      element("span", { className: "step" }, element("b", {}, String(place)), score),
    );
  return element("ol", { className: "podium", ariaLabel: "The podium" }, steps.map(step));
}

function shortList(names) {
  const more = names.length > 4 ? ` and ${names.length - 3} more` : "";
  return names.slice(0, more ? 3 : 4).join(", ") + more;
}

const BLOCKS = {
  heading: ({ title, small }) => element("h2", { className: small ? "small" : "" }, title),
  paragraph: ({ text, size }) => element("p", { className: size }, rows(text)),
  status: ({ text, size }) => element("p", { className: `status ${size}` }, rows(text)),
  item: ({ name, text, button: own }, send) =>
    element(
      "section",
      { className: "item" },
      element("h3", {}, name),
      element("p", {}, rows(text)),
      own && pressable(own, send),
    ),
  choices: ({ label, buttons }, send) =>
    element(
      "fieldset",
      {},
      element("legend", {}, label),
      buttons.map((one) => pressable(one, send)),
    ),
  podium: ({ steps }) => podium(steps),
  button: pressable,
  deadline: () => null,
};

function thumbs(key, vote, send) {
  return [["up", "👍 Yes"], ["down", "👎 No"]].map(([way, label]) => {
    const made = button(label, () => send({ do: "vote", action: key, choice: way }));
    made.ariaPressed = String(vote === way);
    made.dataset.focus = `${key} ${way}`;
    return made;
  });
}

function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return element("a", { href, download: name }, `Save ${name}`);
}

const isMenu = (block) => block.kind === "choices";

// Neighbouring items share a grid. The footer holds the buttons, and what is being built by tapping.
export function drawPanel({ key, tone, blocks, file }, votes, send) {
  const panel = element("article", { className: tone });
  const buttons = element("div", { className: "buttons" });
  if (key in votes) buttons.append(...thumbs(key, votes[key], send));
  if (file) buttons.append(download(file));
  for (const block of blocks) {
    const drawn = BLOCKS[block.kind](block, send);
    if (block.kind === "button") {
      buttons.append(drawn);
    } else if (block.kind === "item") {
      if (panel.lastChild?.className !== "items") panel.append(element("div", { className: "items" }));
      panel.lastChild.append(drawn);
    } else if (drawn) {
      panel.append(drawn);
    }
  }
  panel.append(element("footer", {}, blocks.some(isMenu) && panel.querySelector("fieldset ~ .large"), buttons));
  return panel;
}

export function field(label, box, hint) {
  return element("label", {}, label, box, hint && element("small", {}, hint));
}

export function drawForm(form, send) {
  const draft = `draft ${form.action}`;
  const box = element(form.long ? "textarea" : "input", {
    value: sessionStorage.getItem(draft) ?? form.value,
    maxLength: form.limit,
    className: sessionStorage.getItem(draft) ? "changed" : "",
    oninput: () => {
      box.classList.toggle("changed", !form.stays_open); // A late guess is not worth handing back.
      sessionStorage.setItem(draft, box.value);
    },
  });
  const options = Object.entries(form.choice?.options ?? {});
  const menu = element("select", {}, options.map(([value, label]) => new Option(label, value)));
  const fields = form.fields.map((one) => [one, element("input", { value: one.value })]);
  const onsubmit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries(fields.map(([one, input]) => [one.name, input.value]));
    const message = { do: "submit", action: form.action, text: box.value, choice: menu.value, values };
    if (!send(message)) return;
    box.className = "";
    sessionStorage.removeItem(draft);
  };
  return element(
    "form",
    { onsubmit },
    element("h2", {}, form.title),
    form.text.length > 0 && element("p", {}, rows(form.text)),
    form.choice && field(form.choice.label, menu),
    form.label && field(form.label, box, form.hint),
    fields.map(([one, input]) => field(one.label, input, one.hint)),
    element("div", { className: "buttons" }, element("button", { className: "primary" }, form.submit)),
  );
}
