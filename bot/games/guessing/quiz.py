"""The phase in which each player answers a private question about each of a few entries."""

from collections.abc import Iterator
from random import Random

from bot.engine.phase import Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.entries.entry import Entry
from bot.games.guessing.questions import MOST_QUESTIONS, AsksQuestions
from bot.games.phases.exhibits import brief_line
from bot.language.words import fold
from bot.messages.panels import Heading, Panel, Paragraph, Reply, Status, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Typed, counted, lines, paragraphs, quoted, shortened
from bot.ports.events import Person

_SECONDS_TO_BEGIN, _SECONDS_EACH = 20, 12
_LONGEST_LABEL = 40


def quiz_seconds(entries: int) -> int:
    return _SECONDS_TO_BEGIN + _SECONDS_EACH * min(MOST_QUESTIONS, entries)


def _choices(game: AsksQuestions, entry: Entry, reader: str) -> dict[str, str]:
    """Return a reader's choices about an entry, with their labels."""
    choices = game.choices_for(reader, game.questions[entry.number])
    return {one: shortened(game.choice_label(entry, one), _LONGEST_LABEL) for one in choices}


def _arg(game: AsksQuestions, entry: Entry, choice: str) -> str:
    """Return what a choice's button carries: the entry's number and the choice's place."""
    return f"{entry.number}.{game.questions[entry.number].choices.index(choice)}"


def _question_panel(game: AsksQuestions, entry: Entry, reader: str) -> Panel:
    reading, chosen = game.reading_of(reader), game.questions[entry.number].guesses.get(reader)
    place = reading.index(entry)
    buttons = [
        game.button(f"✓ {label}" if one == chosen else label, "guess", _arg(game, entry, one))
        for one, label in _choices(game, entry, reader).items()
    ]
    back = [game.button("◀ Back", "ask", reading[place - 1].number)] if place else []
    for_fun = "" if game.guess_scores(reader) else "You wrote nothing, so you guess just for fun."
    return Panel(tone=Tone.VOTE, shows=(game.reference(entry),)).plus(
        Heading(f"{place + 1} of {len(reading)} · {game.label(entry)}", small=True),
        Paragraph(Typed(entry.text), "large" if len(entry.text) <= 100 else "normal"),
        Status(lines(Bold(game.ask), for_fun)),
        *buttons,
        *back,
        game.report_button(entry, "🚩 Report"),
    )


def _next_panel(game: AsksQuestions, reader: str, after: int = 0) -> Panel:
    """Show the question that follows entry number `after`, or else any that is still unanswered."""
    reading = game.reading_of(reader)
    later = [entry for entry in reading if after and entry.number > after]
    for entry in (*later, *game.unanswered_by(reader)):
        return _question_panel(game, entry, reader)
    again = (game.button("Change a guess", "ask", entry.number) for entry in reading[:1])
    return note("Your guesses are in. The reveal will tell how you did.", *again)


class Quiz(Phase[AsksQuestions]):
    name = "guessing"
    ends = "Guessing ends"
    takes_a_day = is_a_vote = True

    def open(self, game: AsksQuestions, at: Moment) -> float:
        game.share_out_questions()
        for player in filter(game.guess_scores, game.active()):
            game.give_a_reading(player)
        return quiz_seconds(len(game.entries))

    def awaited(self, game: AsksQuestions) -> list[str]:
        shown = {entry.number for entry in game.entries.values() if game.is_on_show(entry)}
        return [
            player
            for player in filter(game.guess_scores, game.active())
            if any(
                number in shown and player not in game.questions[number].guesses
                for number in game.readings.get(player, ())
            )
        ]

    def finished(self, game: AsksQuestions) -> bool:
        """Return True once all have guessed, unless an entry is held back and may yet return."""
        return not (self.awaited(game) or any(map(game.is_withheld, game.entries.values())))

    def prompt(self, game: AsksQuestions) -> Panel:
        waiting, wording = self.awaited(game), game.wording
        return Panel(
            f"🕵️ {game.named_round()}: time to guess",
            paragraphs(
                brief_line(game), f"Press Guess to read the others' {wording.nouns}. {game.ask}"
            ),
            status=f"Still guessing: {counted(len(waiting), 'player')}." if waiting else "",
            buttons=(game.button("Guess", "ask", primary=True),),
            tone=Tone.VOTE,
        )

    def whisper(self, game: AsksQuestions, player: str) -> Panel | None:
        if (game.live and player not in game.dm_writers) or not game.unanswered_by(player):
            return None
        how = Status("Press a button, or reply with what it says.", small=True)
        return _next_panel(game, player).plus(how, countdown(game))

    def _reader(self, game: AsksQuestions, move: Move, at: Moment) -> str:
        game.seat(move.person, at)
        game.give_a_reading(move.player)
        return move.player

    def _named(self, game: AsksQuestions, reader: str, number: str) -> Entry | None:
        return next((one for one in game.reading_of(reader) if str(one.number) == number), None)

    def on_ask(self, game: AsksQuestions, move: Move, at: Moment) -> Reply:
        entry = self._named(game, reader := self._reader(game, move, at), move.arg)
        return _question_panel(game, entry, reader) if entry else _next_panel(game, reader)

    def on_guess(self, game: AsksQuestions, move: Move, at: Moment) -> Reply:
        reader, number = self._reader(game, move, at), move.arg.partition(".")[0]
        if (entry := self._named(game, reader, number)) is None:
            return _next_panel(game, reader)  # It has been taken down or held back.
        for choice in _choices(game, entry, reader):
            if _arg(game, entry, choice) == move.arg:
                game.questions[entry.number].guesses[reader] = choice
                return _next_panel(game, reader, after=entry.number)
        return _question_panel(game, entry, reader)  # That choice is no longer offered.

    def on_say(self, game: AsksQuestions, move: Move, at: Moment) -> Reply:
        """Take a DM that names one of the choices as the answer to the player's next question."""
        reader, typed = self._reader(game, move, at), fold(move.text).strip(" .!?")
        for entry in game.unanswered_by(reader)[:1]:
            labels = {one: fold(label) for one, label in _choices(game, entry, reader).items()}
            exact = [one for one, label in labels.items() if label == typed]
            found = exact or [one for one, label in labels.items() if typed in label.split()]
            if len(found) != 1:
                text = (quoted(move.text, 40), " is not one of the choices. It is time to guess.")
                raise Refusal("no_such_choice", text, game.button("Guess", "ask", primary=True))
            game.questions[entry.number].guesses[reader] = found[0]
        return _next_panel(game, reader)

    def computer(self, game: AsksQuestions, me: Person, rng: Random) -> Iterator[Move]:
        for entry in game.unanswered_by(me.id):
            choices = list(_choices(game, entry, me.id))
            choice = rng.choice(game.likely_choices(entry, choices))
            yield Move(me, "guess", _arg(game, entry, choice))


QUIZ = Quiz()
