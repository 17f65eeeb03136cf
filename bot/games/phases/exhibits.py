"""A round's entries as the channel sees them: a message each, or one ballot for all."""

from collections.abc import Collection

from bot.games.entries.entry import TAKEN_DOWN, Entry
from bot.games.entries.game import EntryGame
from bot.games.phases.voting import vote_buttons
from bot.messages.panels import Button, Heading, Item, Panel, Paragraph, Tone
from bot.messages.text import Bold, Text, counted, joined, plain

_MOST_BALLOT_ENTRIES, _BALLOT_LENGTH = 10, 2400
"""The most entries, and the most characters, on one ballot. More would not be read in one go."""


def is_too_long(game: EntryGame, entries: Collection[Entry]) -> bool:
    length = sum(len(plain(game.exhibit(entry))) for entry in entries)
    return len(entries) > _MOST_BALLOT_ENTRIES or length > _BALLOT_LENGTH


def fit_one_ballot(game: EntryGame) -> bool:
    return not (game.review_question or is_too_long(game, game.entries.values()))


def entry_key(game: EntryGame, entry: Entry) -> str:
    return game.key(f"round{game.round}entry{entry.number}")


def is_up(game: EntryGame, entry: Entry) -> bool:
    return entry.forfeit != TAKEN_DOWN and not game.is_withheld(entry)


def _is_open(game: EntryGame, entry: Entry) -> bool:
    return game.phase_name == "review" and is_up(game, entry)


def entry_panels(game: EntryGame) -> list[Panel]:
    if game.layout == "one_ballot":
        return [ballot(game)]
    return [_entry_panel(game, entry) for entry in game.in_order()] if game.layout else []


def ballot(game: EntryGame) -> Panel:
    def item(entry: Entry) -> Item:
        button = None
        if _is_open(game, entry) and game.has_ballot:
            button = game.button(f"⭐ Pick {entry.number}", "favourite", entry.number)
        elif _is_open(game, entry) and game.holds_trials:
            button = game.button(f"{game.wording.objection} {entry.number}", "object", entry.number)
        return game.item(entry, button, _byline(game, entry))

    return Panel(
        tone=Tone.GOOD if game.scored else Tone.VOTE,
        key=game.key(f"round{game.round}ballot"),
        shows=tuple(map(game.reference, game.in_order())),
    ).plus(Heading(review_title(game), small=True), *map(item, game.in_order()))


def review_title(game: EntryGame) -> str:
    votes = game.has_ballot or game.review_question
    return f"🗳️ {game.round_title()}: {'read and vote' if votes else 'any objections?'}"


def _entry_panel(game: EntryGame, entry: Entry) -> Panel:
    key, live = entry_key(game, entry), _is_open(game, entry)
    buttons: list[Button] = []
    if live and entry.jury:
        buttons += vote_buttons(game, entry.jury, key)
    if live and game.has_ballot:
        buttons.append(game.button("⭐ Favourite", "favourite", entry.number))
    if live and game.holds_trials:
        buttons.append(game.button(game.wording.objection, "object", entry.number))
    if live:
        buttons.append(game.report_button(entry))
    byline = [Paragraph(text, "small")] if (text := _byline(game, entry)) else []
    return Panel(
        thumbs=live and entry.jury is not None and not entry.jury.secret,
        offers_down=game.options.offer_down,
        tone=Tone.BARE,
        key=key,
        shows=(game.reference(entry),),
    ).plus(
        Heading(game.label(entry), small=True), Paragraph(game.displayed(entry)), *byline, *buttons
    )


def _byline(game: EntryGame, entry: Entry) -> Text:
    told = game.scored and not game.is_revealing  # Not while the reveal has yet to tell it.
    if not is_up(game, entry) or (not told and game.options.authors == "hidden"):
        return ""
    author, points = ("By ", Bold(game.roster.shown(entry.side))), counted(entry.points, "point")
    if not told:
        worth = f" · {counted(game.worth(entry), 'point')} if it stands"
        return (author, "" if game.scored else worth)
    if entry.rejected:
        why = "flagged as nonsense" if entry.flags and not game.holds_trials else "rejected"
        points = f"{entry.forfeit or why}, {points}"
    bonus = f"⭐ favourite, +{entry.bonus}" if entry.bonus else ""
    verdict = entry.jury.verdict if entry.jury else None
    if game.votes_decide and game.has_ballot:
        votes = counted(game.votes()[entry.number], "vote")
        bonus = f"⭐ {votes}, +{entry.bonus}" if entry.bonus else votes
        verdict = None if verdict and verdict.silent else verdict
    return joined(" · ", (author, points, bonus, f"Jury: {verdict}" if verdict else ""))
