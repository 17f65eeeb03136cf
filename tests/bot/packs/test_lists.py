"""Word lists as people really have them."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from bot.games.catalogue import GAMES
from bot.packs.questions import UnclearError
from bot.packs.reader import PackError, read_pack
from gabfest.packs import folder_packs
from gabfest.settings import Settings
from tests.packs import imported

CASES = Path(__file__).parents[2] / "cases/packs"
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text("utf-8").splitlines()]
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(**sheets):
    """Each sheet is its cells, by reference."""
    files, names, links = {}, "", ""
    for n, (name, cells) in enumerate(sheets.items(), 1):
        names += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/{n}.xml"/>'
        rows = "".join(
            f'<row><c r="{at}"><v>{value}</v></c></row>'
            if isinstance(value, int)
            else f'<row><c r="{at}" t="inlineStr"><is><t>{value}</t></is></c></row>'
            for at, value in cells.items()
        )
        files[f"xl/worksheets/{n}.xml"] = (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{rows}</sheetData></worksheet>'
        )
    files["xl/workbook.xml"] = f'<workbook xmlns:r="{_LINKS}"><sheets>{names}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    link = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped({**files, "_rels/.rels": f"<Relationships>{link}</Relationships>"})


def ods(*words, repeats=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{cell}</table:table-row>'
    table = f'<table:table table:name="Words">{"".join(map(row.format, words))}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def words(found):
    return [card.wording for card in found.pack.cards]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_the_lists_that_people_bring(case):
    data = (CASES / case["file"]).read_bytes()
    if case.get("needs_game"):
        with pytest.raises(UnclearError):
            imported(data)
    pack = imported(data, case["file"], case["game"] if case.get("needs_game") else "").pack
    assert pack.game == case["game"] and len(pack.cards) >= case["at_least"]
    assert case.get("first", {}).items() <= pack.cards[0].export().items()
    if "edges" in case:
        assert [len(card.edges) for card in pack.cards] == case["edges"]


@pytest.mark.parametrize(
    "data",
    [
        b"yak\nword\nice cream\n",
        b"1. yak\n2) word\n- ice cream\n",
        b"yak, word, ice cream,\n",
        b"yak;word;ice cream",
        b"yak, word, and ice cream",
        b"Our party list\n\nTerms\nyak\nword\nice cream",
        b"word\nyak\nword\nice cream",
        b'{"about": "ours", "words": ["yak", "word", "ice cream"]}',
        b'{"word": ["yak", "word", "ice cream"], "points": [1, 1, 2]}',
        b'{"word": "yak"}\n{"word": "word"}\n{"word": "ice cream", "forms": ["ices"]}\n',
        b"Term\tScore\tAdded by\nyak\t1\tAnn\nword\t2\tBob\nice cream\t1\tCy",
        xlsx(
            Blank={},
            Ours={
                "A1": "Word",
                "B1": "Value",
                "A2": "yak",
                "B2": 2,
                "A3": "word",
                "A4": "ice cream",
            },
        ),
        xlsx(Ours={"C4": "yak", "C5": "word", "C6": "ice cream"}),
        ods("yak", "word", "ice cream"),
    ],
    ids=range(14),
)
def test_one_list_in_many_forms(data):
    found = imported(data)
    assert (words(found), found.skipped) == (["yak", "word", "ice cream"], [])


@pytest.mark.parametrize(
    "data",
    [
        b"No.,Vocab Word,What it means,Pts\n1,yak,an ox,1\n2,word,a term,2\n3,ice cream,a sweet,1",
        b"Ours\nTimestamp,Your word,Definition (optional)\n1/2,yak,\n1/3,word,\n1/4,ice cream,",
        b'{"easy": ["yak", "word"], "hard": {"food": ["ice cream"]}}',
        b'{"a": [{"word": "yak"}, {"word": "word"}], "b": [{"word": "ice cream"}]}',
    ],
    ids=range(4),
)
def test_the_hosts_folder_takes_the_usual_reading_of_an_unclear_file(data, tmp_path, caplog):
    with pytest.raises(UnclearError):
        imported(data)
    (tmp_path / "ours.csv").write_bytes(data)
    packs = folder_packs(Settings(packs={"folder": str(tmp_path)}))
    assert [card.word for card in packs["ours"].cards] == ["yak", "word", "ice cream"]
    assert "can be read in several ways" in caplog.text


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (b"word,author\nyak,Ann", "The column “author” is ignored"),
        (b"word,type\nyak,noun", "The column “type” is ignored, since kind “noun”"),
        (b"Our words\nword,points\nyak,1", "Line 1, “Our words”, is passed over"),
        (b"name\nyak", "The column “name” is read as “word”"),
        (b"yak\nYak\n", "1 repeat left out: “Yak”"),
        (b'{"by": "Ann", "words": ["yak"]}', "“by” is not a list"),
        (
            xlsx(Notes={"A1": "see over"}, Ours={"A1": "word", "A2": "yak"}),
            "sheet “Notes” is ignored",
        ),
    ],
    ids=range(7),
)
def test_nothing_is_dropped_in_silence(data, note):
    found = imported(data)
    assert words(found) == ["yak"] and note in " ".join(found.notes)


def test_a_cell_with_a_bar_splits_only_there_and_a_stored_pack_only_ever_does():
    text = 'clue,answer,also\nWay Tot,Wait,"a, b|c"\nGo Won,Go on,"d, e/f, 1,000"\n'
    assert [c.also for c in imported(text.encode()).pack.cards] == [
        ("a, b", "c"),
        ("d", "e", "f", "1,000"),
    ]
    assert read_pack(text, GAMES.card_types).cards[1].also == ("d, e/f, 1,000",)


@pytest.mark.parametrize(
    ("game", "text", "first"),
    [
        ("stories", "yak = a hairy ox\nemu = a bird", {"meaning": "a hairy ox"}),
        (
            "briefs",
            "Say sorry, but to a goose\nResign from your own family",
            {"brief": "Say sorry, but to a goose"},
        ),
        ("court", "run|runs\nbug|bugs", {"edges": ["run:5", "runs:5"]}),
    ],
)
def test_an_ambiguous_list_is_read_once_its_game_is_named(game, text, first):
    with pytest.raises(UnclearError):
        imported(text.encode(), "a.txt")
    assert first.items() <= imported(text.encode(), "a.txt", game).pack.cards[0].export().items()


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (xlsx(Big={"A1": "yak " * 600_000}), "over 2 MB once unpacked"),
        (xlsx(Far={"A1": "yak", "XFD1048576": "emu"}), "Copy the cards into"),
        (ods("yak", repeats=1_000_000), "over 2 MB once unpacked"),
        (ods("yak", repeats=20_001), "over 20,000 cards"),
    ],
    ids=["a long cell", "a far cell", "a repeated row", "many cards"],
)
def test_the_limits_hold_once_a_workbook_is_unpacked(data, fault):
    assert len(data) < 10_000
    with pytest.raises(PackError, match=fault):
        imported(data)


def test_a_format_that_is_not_read_is_named_with_the_way_round():
    with pytest.raises(PackError, match=r"a Numbers file.*Export To, CSV"):
        imported(zipped({"Index/Document.iwa": ""}), "words.numbers")
