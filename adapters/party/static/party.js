// Keeps a page connected to its room, and shows the newest view that the room has sent.

import { button, drawForm, drawPanel, element, field } from "./draw.js";

const isScreen = location.pathname === "/screen";
const part = (id) => document.getElementById(id);
const drawn = new Map();
let socket, deadline, lastStep, lastPressed, reopened, closing, clockOffset = 0;

document.body.className = isScreen ? "screen" : "phone";

function send(message) {
  if (message.do === "press") lastPressed = message.action;
  part("unsent").replaceChildren();
  const isOpen = socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

function join(name) {
  send({ do: "join", text: name, choice: location.hash === "#alone" ? "alone" : "" });
  history.replaceState(null, "", location.pathname);
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onopen = () => {
    reopened = null;
    const name = localStorage.getItem("name") ?? (location.hash === "#alone" ? "Host" : "");
    if (name && !isScreen) join(name);
  };
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    part("notice").textContent = "The room is out of reach. Trying again…";
    setTimeout(connect, 1000);
  };
}

// Redraws a part of the page only if its content has changed, so that typing and focus survive.
function update(id, content, draw) {
  const text = JSON.stringify(content);
  if (drawn.get(id) === text) return false;
  drawn.set(id, text);
  const buttons = () => [...part(id).querySelectorAll("[data-focus]")];
  const focused = document.activeElement, place = buttons().indexOf(focused);
  part(id).replaceChildren(...draw().filter(Boolean));
  // While a sentence is built, a tapped word goes, and the button that takes its place gets the focus.
  const neighbour = part(id).querySelector("fieldset") && buttons()[place];
  if (place >= 0) (buttons().find((one) => one.dataset.focus === focused.dataset.focus) ?? neighbour)?.focus();
  return true;
}

function nameForm() {
  const box = element("input", { maxLength: 32, required: true, autocomplete: "nickname" });
  const onsubmit = (event) => {
    event.preventDefault();
    join(box.value);
  };
  const submit = element("button", { className: "primary" }, "Join");
  return element("form", { onsubmit }, field("Your name", box), element("div", { className: "buttons" }, submit));
}

// A reply with something to do takes the whole page. A mere receipt stands above the game.
function showPrivate({ needs_a_name, form, reply, replies }) {
  const hasTask = Boolean(form || reply?.file || reply?.blocks.some(isPressable));
  const close = () => button(hasTask ? "Close" : "OK", () => send({ do: "close" }), { className: "close" });
  const wasBuilding = Boolean(part("private").querySelector("footer .large"));
  const isNew = update("private", [needs_a_name, form, reply, replies], () => {
    if (needs_a_name) return [nameForm()];
    return form || reply ? [form ? drawForm(form, send) : drawPanel(reply, {}, send), close()] : [];
  });
  part("private").className = hasTask || needs_a_name ? "task" : "receipt";
  part("public").hidden = hasTask && !isScreen;
  if (isNew) clearTimeout(closing);
  if (!isNew || !part("private").firstChild) return;
  if (isScreen && reply?.tone === "good") closing = setTimeout(() => send({ do: "close" }), 5000);
  if (!wasBuilding) scrollTo(0, 0);
  if (reply) speak(part("private").firstChild);
  if (!part("private").contains(document.activeElement)) {
    const first = part("private").querySelector("textarea, input") ?? part("private").firstChild;
    if (first.tagName === "ARTICLE") first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
}

function isPressable(block) {
  return block.kind === "button" || block.kind === "choices" || Boolean(block.button);
}

function speak(node) {
  part("spoken").textContent = node.innerText;
}

function removable({ id, name }) {
  const remove = () => confirm(`Remove ${name}, and lock the room?`) && send({ do: "remove", action: id });
  return button(name, remove, { title: "Remove from the room" });
}

function readmittable([id, name]) {
  const readmit = () => confirm(`Let ${name} come back?`) && send({ do: "readmit", action: id });
  return button(element("s", {}, name), readmit, { ariaLabel: `Let ${name} come back` });
}

function roomPanel(room, isIdle) {
  const reach = room.is_encrypted
    ? "The link is encrypted as far as the tunnel or proxy."
    : "Not encrypted: others on this network could read what is typed.";
  const lock = () => send({ do: "lock", choice: room.is_locked ? "off" : "on" });
  return [
    room.reaches_phones
      ? element(
          "figure",
          {},
          element("img", { src: room.code, alt: "A QR code of the room's link" }),
          element("figcaption", {}, element("b", {}, room.is_locked ? "The room is locked" : "Scan to play")),
          element("small", { className: "address" }, room.address),
          element("small", {}, reach),
        )
      : element(
          "p",
          {},
          button("Let phones join", () => send({ do: "network" }), { className: "primary" }),
          element("small", {}, "Until then, only this computer can reach the room."),
        ),
    element(
      "p",
      { className: "players" },
      element("b", {}, `${room.players.length} here`),
      room.players.map(removable),
      Object.entries(room.removed).slice(-5).map(readmittable),
    ),
    element(
      "div",
      { className: "buttons" },
      isIdle && !room.players.length && element("a", { href: `${room.path}#alone` }, "Play alone"),
      element("a", { href: room.path, target: "_blank" }, "Play too"),
      button(room.is_locked ? "Unlock" : "Lock", lock),
    ),
  ];
}

function show(view) {
  const { panels = [], votes = {}, room, step } = view;
  clockOffset = view.now * 1000 - Date.now();
  deadline = panels.flatMap((panel) => panel.blocks).find((block) => block.kind === "deadline");
  part("notice").textContent = view.notice;
  part("to-screen").hidden = isScreen || !view.is_host;
  part("name").hidden = isScreen || !view.name;
  if (view.name && !isScreen) {
    part("name").textContent = view.name;
    localStorage.setItem("name", view.name);
  }
  update("public", [panels, votes], () => panels.map((panel) => drawPanel(panel, votes, send)));
  if (room) update("room", [room, !step], () => roomPanel(room, !step));
  if (step !== lastStep) {
    if (lastStep && !view.form) handBackUnsent();
    lastStep = step;
    speak(part("public"));
    scrollTo(0, 0);
  }
  const isRejoining = view.needs_a_name && localStorage.getItem("name") && !view.notice;
  if (!isRejoining) showPrivate(view);
  reopenForm(view);
  tick();
  fit();
}

// Shows what was still being written when the game moved on, so that it can be copied or read out.
function handBackUnsent() {
  const text = part("private").querySelector(".changed")?.value.trim();
  if (!text) return;
  const why = element("h3", {}, "The game moved on before you sent this");
  part("unsent").replaceChildren(element("article", { className: "warn", role: "alert" }, why, element("p", {}, text)));
}

// Opens again the form that was being typed in before a reload or a lost connection.
function reopenForm({ form, panels, replies }) {
  if (replies === 0) {
    const opener = sessionStorage.getItem("opener");
    if (opener === reopened) return;
    const found = [...part("public").querySelectorAll("button")].find((one) => one.dataset.focus === opener);
    if (found) reopened = opener;
    found?.click();
  } else if (form) {
    sessionStorage.setItem("opener", lastPressed);
  } else if (panels) {
    sessionStorage.removeItem("opener");
  }
}

function tick() {
  const left = deadline ? Math.max(0, Math.ceil(deadline.at - (Date.now() + clockOffset) / 1000)) : 0;
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  part("clock").textContent = deadline && left < 3600 ? `${deadline.label} in ${time}` : "";
  part("clock").classList.toggle("soon", left <= 10);
}

// Makes the big screen's text as large as it can be without scrolling.
function fit() {
  for (const box of isScreen ? [part("public"), part("private"), part("room")] : []) {
    let size = box.id === "public" ? innerHeight / 22 : innerHeight / 36;
    do box.style.fontSize = `${size}px`;
    while (box.scrollHeight > box.clientHeight && (size *= 0.95) > 7);
  }
}

part("name").onclick = () => {
  const name = prompt("Your name", part("name").textContent);
  if (name) join(name);
};
addEventListener("keydown", ({ key }) => key === "Escape" && part("private").querySelector(".close")?.click());
addEventListener("resize", fit);
document.fonts.ready.then(fit);
setInterval(tick, 250);
connect();
