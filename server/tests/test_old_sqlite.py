"""The hub runs on the oldest SQLite that it names, whichever one runs these tests."""

import ast
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import agora_server
from agora_server.core import sqlite
from agora_server.core.storage import UnusableDatabase

# What SQLite's release notes add to the language after 3.34.
NEWER = re.compile(
    r"""\b(RETURNING|MATERIALIZED|STRICT|DROP\ COLUMN|(RIGHT|FULL)\ (OUTER\ )?JOIN|DISTINCT\ FROM
        |ON\ CONFLICT\ DO\ UPDATE|contentless_delete|contentless_unindexed|pragma_table_list)\b
    |\b(unixepoch|timediff|concat|concat_ws|string_agg|octet_length|unhex|format|if|jsonb\w*
        |json_pretty|ln|log|log2|log10|exp|pow|power|sqrt|ceil|ceiling|floor|trunc|mod|sign)\(
    |->>|->\ *'\$|'secure-delete'""",
    re.VERBOSE,
)


def texts():
    root = Path(agora_server.__file__).parent
    for_postgres = set((root / "core/postgres").rglob("*"))
    for path in set(root.rglob("*.sql")) - for_postgres:
        yield path.name, re.sub("--.*", "", path.read_text())
    for path in set(root.rglob("*.py")) - for_postgres:
        yield from ((path.name, text) for text in strings(ast.parse(path.read_text())))


def strings(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.keyword) and node.arg == "postgres"):
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def test_no_statement_needs_a_newer_sqlite():
    assert not [(name, found[0]) for name, text in texts() if (found := NEWER.search(text))]


def test_an_older_sqlite_is_named_and_nothing_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(UnusableDatabase, match=r"SQLite 3\.31\.1, and a hub needs 3\.34 "):
        sqlite.connect_writer(tmp_path / "hub.db")
    assert not (tmp_path / "hub.db").exists()


def test_a_commit_reaches_the_drive_on_macos_too(tmp_path):
    with closing(sqlite.connect_writer(tmp_path / "hub.db")) as writer:
        assert writer.execute("PRAGMA fullfsync").fetchone() == (1,)
