"""Fills a PostgreSQL database with a long history: a short one that is real, repeated in SQL.

The repeats have the rows and index entries that reads meet, but their hashes form no chain.
"""

import json
import sys
import tempfile
from pathlib import Path

import psycopg

from agora_server.core.postgres import locks, schema
from agora_server.core.postgres_address import Address
from agora_server.offline.on_postgres import move_to_server
from bench.seeding import seeded

REAL_MESSAGES = 10_000

_SETTLED = "NOT IN (SELECT message FROM standings WHERE open)"

# For each table, which rows are repeated, and how they change in the repeat `n`.
_REPEATS = {
    "messages": (
        "TRUE",
        {
            "pos": "pos + shift",
            "id": "id || n",
            "seq": "seq + n * (SELECT head FROM heads WHERE heads.channel = original.channel)",
            "parent": "parent + shift",
            "reply_to": "reply_to || n",
            "created_at": "(SELECT max(created_at) FROM messages)",
        },
    ),
    "standings": ("NOT open", {"message": "message + shift"}),
    "debts": (f"root {_SETTLED}", {"root": "root + shift", "message": "message + shift"}),
    "receipts": ("TRUE", {"message": "message + shift"}),
    "search_messages": ("TRUE", {"id": "id + shift"}),
    "search_words": ("number > 0", {"number": "number + shift"}),
    "store": ("key LIKE '%:task-%'", {"key": "key || '-' || n"}),
}


def seeded_on(server: str, messages: int) -> tuple[str, dict[str, str]]:
    """The database's URL, and its seats' keys. It is seeded only if the server lacks it."""
    name = f"agora_bench_{messages}"
    url = f"{server.rpartition('/')[0]}/{name}"
    with psycopg.connect(server, autocommit=True) as admin:
        note = "SELECT shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = %s"
        (keys,) = admin.execute(note, [name]).fetchone() or [None]
        if keys is None:  # they are noted last, so they mark a seeding that was finished
            admin.execute(f"DROP DATABASE IF EXISTS {name}")
            admin.execute(f"CREATE DATABASE {name}")
            keys = _seed(Address(url), messages)
            admin.execute(f"COMMENT ON DATABASE {name} IS '{keys}'")
    return url, dict(json.loads(keys))


def _seed(database: Address, messages: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        home = seeded(Path(folder), REAL_MESSAGES)
        move_to_server(home.database, database, lambda _: None)
        keys = home.keys_file.read_text()
    print(f"Repeating it up to {messages:,}", file=sys.stderr)
    with locks.opened(database) as server:
        (rows,) = server.script("SELECT max(pos) FROM messages").fetchone()
        times = round(messages / rows)
        server.script(
            """RESET ALL; SET search_path = agora; SET maintenance_work_mem = '512MB';
            CREATE TEMP TABLE heads AS SELECT channel, max(seq) AS head FROM messages GROUP BY 1;
            CREATE INDEX ON heads (channel);
            DROP INDEX search_words_by_word"""
        )
        for table, (which, changes) in _REPEATS.items():
            listed = server.link.execute(f"SELECT * FROM {table} LIMIT 0").description or []
            columns = ", ".join(changes.get(it.name, it.name) for it in listed)
            server.script(
                f"""WITH once AS MATERIALIZED (SELECT * FROM {table} WHERE {which})
                INSERT INTO {table} SELECT {columns}
                FROM (SELECT n, n * {rows} AS shift FROM generate_series(1, {times - 1}) n) repeats,
                LATERAL (SELECT * FROM once WHERE n > 0 OFFSET 0) original"""
            )
        server.script(
            f"""UPDATE cursors SET seq = seq * {times};
            CREATE INDEX search_words_by_word ON search_words USING gin (words)"""
        )
        schema.analyze(server)
        server.script("VACUUM")
        server.script("CHECKPOINT")
    return keys
