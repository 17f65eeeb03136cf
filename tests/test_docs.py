import re

from scripts.reference import page
from tests.gabfest.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_up_to_date():
    assert (ROOT / "docs/reference.md").read_text("utf-8") == page(), "run: make docs"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path in PAGES:
        for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / link).exists(), f"{path.name} links to {link}"
    assert all(f"docs/{path.name}" in PAGES[0].read_text("utf-8") for path in PAGES[1:])
