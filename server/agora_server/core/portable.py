"""The SQL that SQLite and PostgreSQL spell differently. The owners of tables write theirs with it.

A fragment is SQLite's spelling, with PostgreSQL's beside it in a comment. SQLite runs a statement
as it stands, and a PostgreSQL connection passes it through `for_postgres` once.
"""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

_FRAGMENT = re.compile(r"/\*<\*/(.*?)/\*\|(.*?)>\*/", re.DOTALL)


@lru_cache(maxsize=1024)
def either(*, sqlite: str, postgres: str) -> str:
    """Both must take the same values, in the same order."""
    return "/*<*/{}/*|{}>*/".format(_FRAGMENT.sub(r"\1", sqlite), for_postgres(postgres))


def for_postgres(sql: str) -> str:
    return _FRAGMENT.sub(r"\2", sql)


class Listed(str):
    """A JSON array, which PostgreSQL is given as an array of its own."""


AMONG = either(sqlite="IN (SELECT value FROM json_each(?))", postgres="= ANY (?)")
"""SQL for membership in a list of any length. Bind `among(values)` to it."""

NOT_AMONG = either(sqlite=f"NOT {AMONG}", postgres="<> ALL (?)")

INSERTION_ORDER = either(sqlite="rowid", postgres="ctid")
"""Only to break a tie: PostgreSQL may move a row."""

JOIN_IN_ORDER = either(sqlite="CROSS JOIN", postgres="JOIN")
"""An inner join whose left side is SQLite's outer loop, whatever its planner would choose."""


def among(values: Iterable[int | str]) -> str:
    return Listed(json.dumps(list(values)))


def returning(key: str) -> str:
    """Ends the statement that is given to `tx.insert`."""
    return either(sqlite="", postgres=f"RETURNING {key}")


def indexed_by(index: str) -> str:
    """Follows a table's name, where SQLite's planner would pass over a partial index."""
    return either(sqlite=f"INDEXED BY {index}", postgres="")


def unindexed(column: str) -> str:
    """The column, in a test that SQLite's planner must not answer from an index."""
    return either(sqlite=f"+{column}", postgres=column)


def greater_of(one: str, other: str) -> str:
    return either(sqlite=f"max({one}, {other})", postgres=f"greatest({one}, {other})")


def rounded_down(positive: str) -> str:
    return either(
        sqlite=f"CAST({positive} AS INTEGER)", postgres=f"CAST(floor({positive}) AS BIGINT)"
    )


def comma_separated(column: str) -> str:
    return either(sqlite=f"group_concat({column})", postgres=f"string_agg({column}, ',')")


def json_array_of(column: str) -> str:
    """An aggregate. On PostgreSQL it is null where there are no rows."""
    return either(sqlite=f"json_group_array({column})", postgres=f"json_agg({column})")


def json_items(document: str, path: str = "$") -> str:
    """A table with the items of a JSON array in its column `value`."""
    return either(
        sqlite=f"json_each({document}, '{path}')", postgres=f"json_values({document}, '{path}[*]')"
    )


def json_length(document: str, path: str = "$") -> str:
    return either(
        sqlite=f"json_array_length({document}, '{path}')",
        postgres=f"(SELECT count(*) FROM {json_items(document, path)})",
    )


def json_field(document: str, field: str) -> str:
    """PostgreSQL gives it as text, whatever it is."""
    return either(
        sqlite=f"json_extract({document}, '$.{field}')",
        postgres=f"(SELECT value FROM json_values({document}, '$.{field}'))",
    )
