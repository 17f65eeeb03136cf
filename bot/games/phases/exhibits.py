"""A round's entries as the channel sees them: a message each, or one ballot for all."""

from collections.abc import Collection
from itertools import pairwise

from bot.games.entries.display import displayed, entry_item
from bot.games.entries.entry import TAKEN_DOWN, Entry
from bot.games.entries.game import EntryGame
from bot.games.entries.sums import THE_RULE
from bot.games.phases.voting import how_to_vote, vote_buttons
from bot.messages.panels import Block, Button, Heading, Item, Panel, Paragraph, Tone
from bot.messages.text import Bold, Text, bullets, counted, joined, lines, plain, printed

_MOST_BALLOT_ENTRIES, _BALLOT_LENGTH = 10, 2400
"""The most entries, and the most characters, on one ballot. More would not be read in one go."""


def is_too_long(game: EntryGame, entries: Collection[Entry]) -> bool:
    length = sum(len(plain(game.exhibit(entry))) for entry in entries)
    return len(entries) > _MOST_BALLOT_ENTRIES or length > _BALLOT_LENGTH


def lay_out(game: EntryGame) -> None:
    """Put the entries on one ballot, of as few messages as they fit in, or give each its own."""
    entries = game.in_order()
    if game.review_question or (is_too_long(game, entries) and not game.options.flags):
        game.layout = "a_message_each"
        return
    game.layout, page = "one_ballot", list[Entry]()
    for entry in entries:
        if page and is_too_long(game, [*page, entry]):
            game.page_starts.append(entry.number)
            page = []
        page.append(entry)


def entry_key(game: EntryGame, entry: Entry) -> str:
    return game.key(f"round{game.round}entry{entry.number}")


def is_up(game: EntryGame, entry: Entry) -> bool:
    """Return True unless the entry has been taken down or is held back."""
    return entry.forfeit != TAKEN_DOWN and not game.is_withheld(entry)


def _is_open(game: EntryGame, entry: Entry) -> bool:
    return game.phase_name == "review" and is_up(game, entry)


def _can_be_picked(game: EntryGame, entry: Entry) -> bool:
    # One that is held back can still be picked, so that a false report costs its author nothing.
    return game.phase_name == "review" and game.has_ballot and entry.forfeit != TAKEN_DOWN


def entry_panels(game: EntryGame) -> list[Panel]:
    if game.layout == "one_ballot":
        return ballot(game)
    return [_entry_panel(game, entry) for entry in game.in_order()] if game.layout else []


def brief_line(game: EntryGame) -> Text:
    """Remind the voters what the writers were asked for."""
    return ("The brief: ", printed(game.theme)) if game.theme else ""


def instructions(game: EntryGame) -> Text:
    """Tell the readers what to do in the review."""
    wording, how = game.wording, how_to_vote(game)
    can_object = game.holds_trials or game.takes_flags
    objections = wording.object_first.format(label=game.objection_label) if can_object else ""
    pick = f"Pick one ⭐ favourite. {game.ballot_prize}"
    if game.votes_decide and game.has_ballot:
        thumbs = wording.thumbs_if_in_doubt.format(how=how) if game.review_question else ""
        return lines(brief_line(game), Bold(pick), thumbs, objections)
    thumbs = wording.vote_on_each.format(how=how) if game.review_question else ""
    no_vote = f"There are too few {wording.nouns} for a vote." if game.votes_decide else ""
    return bullets(
        no_vote, objections, thumbs, pick if game.has_ballot else "Finished? Press Done."
    )


def _ballot_intro(game: EntryGame) -> Text:
    """Return what stands above the entries: what to do, and later how the sums are made."""
    if game.phase_name == "review":
        return instructions(game) if game.options.flags else ""
    is_told = game.votes_decide and game.scores_are_told
    return THE_RULE.format(unit=game.scoring_unit) if is_told and game.scoring_unit else ""


def _ballot_item(game: EntryGame, entry: Entry) -> Item:
    button, number = None, entry.number
    if _can_be_picked(game, entry):
        button = game.button(f"⭐ Pick {number}", "favourite", number)
    elif _is_open(game, entry) and game.holds_trials and not game.takes_flags:
        button = game.button(f"{game.objection_label} {number}", "object", number)
    return entry_item(game, entry, button, _byline(game, entry))


def ballot(game: EntryGame) -> list[Panel]:
    """Draw the ballot's messages, of which there is one unless the entries do not fit."""
    panels, starts = [], [1, *game.page_starts, len(game.entries) + 1]
    for page, (first, end) in enumerate(pairwise(starts)):
        entries = [entry for entry in game.in_order() if first <= entry.number < end]
        head: list[Block] = [] if page else [Heading(review_title(game), small=True)]
        if not page and (lead := _ballot_intro(game)):
            head.append(Paragraph(lead))
        panel = Panel(
            tone=Tone.GOOD if game.scored else Tone.VOTE,
            key=game.key(f"round{game.round}ballot{page or ''}"),
            shows=tuple(map(game.reference, entries)),
        )
        items = (_ballot_item(game, entry) for entry in entries)
        panels.append(panel.plus(*head, *items))
    return panels


def review_title(game: EntryGame) -> str:
    votes = game.has_ballot or game.review_question
    return f"🗳️ {game.named_round()}: {'read and vote' if votes else 'any objections?'}"


def _entry_panel(game: EntryGame, entry: Entry) -> Panel:
    key, live = entry_key(game, entry), _is_open(game, entry)
    buttons: list[Button] = []
    if live and entry.jury:
        buttons += vote_buttons(game, entry.jury, key)
    if _can_be_picked(game, entry):
        buttons.append(game.button("⭐ Favourite", "favourite", entry.number))
    if live and game.holds_trials:
        verb = "flag" if game.takes_flags else "object"
        buttons.append(game.button(game.objection_label, verb, entry.number))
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
        Heading(game.label(entry), small=True), Paragraph(displayed(game, entry)), *byline, *buttons
    )


def _byline(game: EntryGame, entry: Entry) -> Text:
    told = game.scores_are_told
    if not is_up(game, entry) or (not told and game.options.authors == "hidden"):
        return ""
    author, points = ("By ", Bold(game.roster.shown(entry.side))), counted(entry.points, "point")
    if not told:
        worth = f" · {counted(entry.points, 'point')} if it stands"
        return (author, "" if game.scored else worth)
    verdict = entry.jury.verdict if entry.jury else None
    if entry.sum:
        jury = f"Jury: {verdict}" if verdict and not verdict.silent else ""
        return joined(" · ", (author, game.sum_of(entry), jury))
    if entry.rejected:
        points = f"{entry.forfeit or 'rejected'}, {points}"
    bonus = f"⭐ favourite, +{entry.bonus}" if entry.bonus else ""
    return joined(" · ", (author, points, bonus, f"Jury: {verdict}" if verdict else ""))
