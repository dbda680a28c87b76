"""Holds the source to the table of packages in docs/architecture.md."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
ROWS = re.findall(r"^\| `(\w+/slovka\w*)` \| (.*) \| (.*) \|$", PAGE, re.M)
PACKAGES = {Path(folder).name: ROOT / folder for folder, _, _ in ROWS}
LIBRARIES = {"sqlalchemy": "db", "alembic": "db", "celery": "worker", "flask": "web"}


def nodes(package):
    for path in PACKAGES[package].rglob("*.py"):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_bytes())))


def imported(package):
    names = set()
    for _, node in nodes(package):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def short(package):
    return package.removeprefix("slovka_") if "_" in package else "cli"


def test_the_page_lists_every_package():
    assert set(PACKAGES.values()) == {path.parent for path in ROOT.glob("*/slovka*/__init__.py")}


@pytest.mark.parametrize(("folder", "subjects", "allowed"), ROWS, ids=list(PACKAGES))
def test_a_package_holds_and_imports_what_the_page_says(folder, subjects, allowed):
    package = Path(folder).name
    inside = {path.parent.name for path in (ROOT / folder).glob("*/__init__.py")}
    assert inside == set(re.findall(r"`(\w+)/`", subjects))
    found = imported(package)
    assert {short(name) for name in found & PACKAGES.keys() - {package}} <= set(
        re.findall(r"\w+", allowed)
    )
    assert {LIBRARIES[name] for name in found & LIBRARIES.keys()} <= {short(package)}


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for package in PACKAGES:
        for path, node in nodes(package):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
