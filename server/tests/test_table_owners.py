"""A table's SQL has one owner, so that a second database has one place to change for each."""

import ast
import contextlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

import agora_server
from agora_server.core import sqlite

PACKAGE = Path(agora_server.__file__).parent

HOLDS_SQL = ("core/", "records/", "search/", "offline/importing/source.py")
MOVES_EVERY_DEADLINE = "records/deadlines.py"
REBUILDS_DAMAGED_PAGES = "core/search_tables.py"
ONLY_FOR_POSTGRES = "search/words/tsvectors.py"

WRITE = re.compile(r"\b(?:INTO|UPDATE|DELETE FROM) (?!SET\b)([\w{}]+)")
STATEMENT = re.compile(rf"\bSELECT\b|\bWHERE\b|\bJOIN\b|{WRITE.pattern}")


def strings_in(node):
    """With `{}` for what an f-string fills in. Docstrings are left out."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "add_row":
        yield f"INSERT INTO {node.args[0].value} ({{}})"
    elif isinstance(node, ast.Constant):
        if isinstance(node.value, str):
            yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


@pytest.fixture(scope="module")
def statements():
    return [
        (path.relative_to(PACKAGE).as_posix(), " ".join(text.split()))
        for path in PACKAGE.rglob("*.py")
        for text in strings_in(ast.parse(path.read_text(encoding="utf-8")))
        if STATEMENT.search(text)
    ]


@pytest.fixture
def tables(tmp_path):
    with contextlib.closing(sqlite.connect_writer(tmp_path / "hub.db")) as database:
        listed = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        return {name for (name,) in listed if not name.startswith(("sqlite_", "search_words_"))}


def test_the_layers_above_the_records_hold_no_sql(statements):
    def narrows_the_imported_file(module, sql):
        return module.startswith("offline/importing/") and sql.startswith("WHERE ")

    above = [found for found in statements if not found[0].startswith(HOLDS_SQL)]
    assert [found for found in above if not narrows_the_imported_file(*found)] == []


def test_each_table_is_written_by_one_module(statements, tables):
    writers = defaultdict(set)
    for module, sql in statements:
        if module not in (MOVES_EVERY_DEADLINE, REBUILDS_DAMAGED_PAGES, ONLY_FOR_POSTGRES):
            for table in WRITE.findall(sql):
                writers[table].add(module)
    assert {table: writers[table] for table in tables if len(writers[table]) != 1} == {}


def test_an_insert_names_its_columns_and_says_what_a_conflict_does(statements):
    flawed = re.compile(r"INSERT OR |REPLACE INTO |INSERT INTO \S+ (?!(AS \w+ )?\()")
    assert [found for found in statements if flawed.search(found[1])] == []
