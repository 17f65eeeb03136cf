import re

from scripts.reference import page
from tests.gabfest.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CHANGELOG = ROOT / "CHANGELOG.md"


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_reference_is_up_to_date():
    assert (ROOT / "docs/reference.md").read_text("utf-8") == page(), "run: make docs"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path in (*PAGES, CHANGELOG):
        for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?(.*?)\)", path.read_text("utf-8")):
            target = path.parent / link if link else path
            assert target.exists(), f"{path.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{path.name} links to {link}#{anchor}"
    assert all(f"docs/{path.name}" in PAGES[0].read_text("utf-8") for path in PAGES[1:])
