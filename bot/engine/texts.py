"""Lists, removes and masks what players have typed, working from a game's `player_texts`."""

from typing import TYPE_CHECKING

from bot.engine.transcript import PlayerText, Transcript
from bot.language.blocked import BlockedWords
from bot.ports.history import Record

if TYPE_CHECKING:
    from bot.engine.game import Game


def transcript_of(game: "Game") -> Transcript:
    shown = {text.reference: text for text in game.player_texts() if text.shown}
    standing = {ref: text for ref, text in shown.items() if not text.is_removed}
    public = {ref: text for ref, text in standing.items() if not game.is_held(ref)}
    return Transcript(
        on_show={ref: text.text for ref, text in standing.items()},
        records=[record for text in public.values() if (record := _record_of(game, text))],
        authors={ref: text.author for ref, text in standing.items()},
        on_the_table=tuple(ref for ref, text in standing.items() if text.on_the_table),
        withdrawn=tuple(ref for ref in shown if ref not in public),
    )


def _record_of(game: "Game", text: PlayerText) -> Record | None:
    """Make the record by which a text can be taken down, and its author known, later on."""
    if text.is_entry:
        return text.record
    author = text.author, game.roster.name(text.author)
    return Record(text.reference, game.name, "", "", *author, text.text, 0, 0)


def remove_texts(game: "Game", texts: list[PlayerText]) -> None:
    """Take these texts down, and drop any reports of them."""
    for text in texts:
        game.moderation.reports.pop(text.reference, None)
        text.remove()


def mask_texts(game: "Game", blocked: BlockedWords) -> None:
    for text in game.player_texts():
        setattr(text.holder, text.field, blocked.masked(text.text))
    for line in game.highlights.lines:
        line.text = blocked.masked(line.text)


def mask_names(game: "Game", blocked: BlockedWords) -> None:
    for named in game.people_named():
        named.name = blocked.masked_name(named.name)
    for player, seat in game.roster.seats.items():
        if (masked := blocked.masked_name(own := seat.own_name or seat.name)) != own:
            game.roster.rename(player, masked)


def drop_old_reports(game: "Game") -> None:
    """Drop the last round's reports, except those of texts that stay on the table."""
    reports = game.moderation.reports
    lasting = game.transcript().on_the_table if reports else ()
    game.moderation.reports = {ref: reports[ref] for ref in lasting if ref in reports}
    for report in game.moderation.reports.values():
        if report.dismissed:
            report.by = []  # It no longer counts towards their limit for a round.
