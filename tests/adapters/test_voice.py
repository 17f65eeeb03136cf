"""Hear it, with the real voice."""

import asyncio
import io
import re

import numpy as np
import pocketsphinx
import pytest
import soundfile

from adapters.voice.speaker import Speaker
from bot.language.answers import judge
from bot.language.speech import run_together, word_by_word
from tests import voice
from tests.gabfest.program import gabfest
from tests.rooms.soundalikes import answer, guesses

# Drawn at random from the deck.
PUZZLES = """
    Crisp Musk Guard = Christmas card
    Add Arc Course = A dark horse
    Inn Teary Herd His Diner = Interior designer
    Grand Otter = Granddaughter
    Wore Saw = Warsaw
    Doughnut Feet Thud Ox = Do not feed the ducks
    Punch Ink Back = Punching bag
    Sea Feud Plait Her = Seafood platter
    Mill Can Cook Keys = Milk and cookies
    Card Dig Hen = Cardigan
    Zoo Keen Knee = Zucchini
    Claw Row Fill = Chlorophyll
    Trap Pickle Rain Florist = Tropical rainforest
    In Hairy Tents = Inheritance
    Fill Muck Rue = Film crew
    Tern Knit Often Honor Gain = Turn it off and on again
    Peat Sick Utter = Pizza cutter
    Soup Herb Hours = Superpowers
    Doughnut Bee Yell Armed = Do not be alarmed
    That Hour A Flung Done = The Tower of London
"""
HEAR = "🔊 Hear it"
RATE = 16000
"""The recogniser's."""


def seconds_of(clip):
    return soundfile.info(io.BytesIO(clip)).duration


async def test_a_recogniser_hears_the_answer_in_the_hint_and_not_in_a_slow_reading(speaker):
    ear = pocketsphinx.Decoder(samprate=RATE, loglevel="FATAL")

    async def hears(phonemes, clue, phrase):
        wave, rate = soundfile.read(io.BytesIO(await speaker.say(phonemes)), dtype="int16")
        wave = (np.fft.irfft(np.fft.rfft(wave), len(wave) * RATE // rate) / 2).astype("int16")
        ear.start_utt()
        ear.process_raw(wave.tobytes(), full_utt=True)
        ear.end_utt()
        return judge(ear.hyp().hypstr, clue, [phrase]) == "correct"

    puzzles = [row.strip().split(" = ") for row in PUZZLES.strip().splitlines()]
    hinted = sum([await hears(run_together(*one), *one) for one in puzzles])
    slow = sum([await hears(word_by_word(one[0]), *one) for one in puzzles])
    print(f"Heard in {hinted} hints and {slow} slow readings, of {len(puzzles)}")
    assert len(puzzles) == 20 and hinted >= slow + 3 and hinted >= 2 * slow


async def test_it_is_sent_privately_and_counts_as_the_first_hint(room, speaker):
    room.voice = speaker
    await room.restart()
    ann, bob, _ = await room.start("race preset=party")
    await speaker.say(run_together(room.game.puzzle.card.clue, answer(room)))
    posted, reply = len(room.messages), await ann.presses(HEAR)
    assert "run together" in reply and 0.5 < seconds_of(await ann.downloads(reply)) < 6
    assert len(room.messages) == posted
    assert "3 points. You were first" in await guesses(ann, answer(room))
    assert "3 points." in await guesses(bob, answer(room))


async def test_no_button_without_the_voice_in_classic_or_for_a_strange_word(table, speaker):
    async def buttons(channel, command):
        await (there := table.other_channel(channel)).start(command)
        return list(there.last.buttons)

    await table.person("Mo", moderator=True).uploads(
        "ours.csv", b"clue,answer\nZib Zab,one\nZob Zub,two\nZeb Zyb,three"
    )
    silent = ["Guess", "I give up", "Menu"]
    assert await buttons("a", "race") == silent
    table.voice = speaker
    await table.restart()
    assert HEAR in await buttons("b", "race")
    assert await buttons("c", "race classic") == silent
    assert await buttons("d", "race packs=ours builtin=off") == silent


@pytest.mark.logs_errors
async def test_a_voice_that_fails_costs_nothing_and_the_log_says_why(table, tmp_path, caplog):
    table.voice = Speaker(tmp_path, "no-such-folder")
    await table.restart()
    ann, *_ = await table.start("race")
    assert "cost you nothing" in await ann.presses(HEAR)
    assert "4 points" in await guesses(ann, answer(table))
    assert "no-such-folder" in caplog.text and "voice.folder" in caplog.text


async def test_the_worker_ends_when_idle_and_the_cache_names_nothing(tmp_path, speaker):
    brief, phonemes = (
        Speaker(tmp_path / "kept", voice.FOLDER, 0),
        run_together("Soul Doubt", "Sold out"),
    )
    first = asyncio.create_task(brief.say(phonemes))
    while not (worker := brief.worker):
        await asyncio.sleep(0.01)
    await worker.wait()
    assert await brief.say(phonemes) == await first and brief.worker is None
    (file,) = (tmp_path / "kept").iterdir()
    assert re.fullmatch(r"[0-9a-f]{64}\.mp3", file.name)


def test_packs_say(tmp_path, speaker):
    (tmp_path / "config.toml").write_text(f"[voice]\nfolder = '{voice.FOLDER}'")
    assert not gabfest(tmp_path, "packs", "say", "Soul Doubt", "Sold out", "it.mp3").returncode
    assert 0.5 < seconds_of((tmp_path / "it.mp3").read_bytes()) < 3
    assert "“zibzab”" in gabfest(tmp_path, "packs", "say", "zibzab", "Sold out", "it.mp3").stderr
