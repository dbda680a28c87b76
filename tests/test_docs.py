"""Holds the Markdown pages to the files and the commands that they name."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from slovka.cli import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
FENCE = re.compile(r"^```.*?^```", re.M | re.S)
SPAN = re.compile(r"`([^`]+)`")
SLOVKA = get_command(app)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def calls(page):
    """The words after each `slovka` that starts a line of code or a span of it."""
    text = page.read_text("utf-8")
    blocks = "\n".join([*FENCE.findall(text), *re.findall(r"^ {4}.*", prose(page), re.M)])
    for code in [*blocks.replace("\\\n", " ").splitlines(), *SPAN.findall(prose(page))]:
        if call := re.match(r"\s*(?:\$ |\w+=\S* )*slovka\s([^#|]*)", re.sub(r'".*?"', "…", code)):
            yield call[1].split()


def unknown_words(words):
    command = SLOVKA
    for word in words:
        if word.startswith("--"):
            flags = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
            if word.partition("=")[0] not in {*flags, "--help"}:
                yield word
        elif (commands := getattr(command, "commands", None)) and not word.isupper():
            if word not in commands:
                yield word
            command = commands.get(word, command)


@each_page
def test_every_relative_link_resolves(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", SPAN.sub("", prose(page)))
    assert [link for link in links if not resolves(page, link)] == []


@each_page
def test_every_command_and_flag_that_is_shown_exists(page):
    assert [(words, word) for words in calls(page) for word in unknown_words(words)] == []


def test_a_mistyped_command_flag_or_anchor_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `page`\n`slovka models\npromot`\n```sh\n# B\nslovka grade a.csv --strict --last\n```\n"
    )
    assert [word for words in calls(page) for word in unknown_words(words)] == ["--last", "promot"]
    assert [resolves(page, link) for link in ("#a-page", "#b", "other.md")] == [True, False, False]


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
