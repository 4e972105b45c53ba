"""Stores the documents' vectors, and finds the nearest ones."""

import itertools

from agora_server.core.embedding import similarity
from agora_server.core.embedding.similarity import Vector
from agora_server.core.paging import ALL
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.search.meaning import models
from agora_server.search.meaning.models import Model
from agora_server.search.words import corpus
from agora_server.search.words.indexing import DocumentRemoved
from agora_server.search.words.scope import Scope
from agora_server.search.words.selecting import Neighbours

NEIGHBOURS = 400
ROWS_AT_A_TIME = 256

_LACKS_VECTOR = "NOT EXISTS (SELECT 1 FROM vectors WHERE model = ? AND document = {})"


def missing(tx: Tx, model: Model, count: int, below: int | None) -> list[int]:
    """Documents without vectors, newest first: the other kinds, then messages before `below`."""
    sql = f"SELECT -id FROM search_documents WHERE {_LACKS_VECTOR.format('-id')} ORDER BY id DESC"
    others = tx.column(f"{sql} LIMIT ?", model.id, count)
    return others + tx.column(
        f"""SELECT pos FROM messages WHERE pos < ? AND retracted_at IS NULL
        AND {_LACKS_VECTOR.format("pos")} ORDER BY pos DESC LIMIT ?""",
        *(below or ALL, model.id, count - len(others)),
    )


def store(tx: Tx, model: Model, chunks: dict[int, bytes]) -> None:
    """Leaves out whatever was retracted, replaced or turned off while it was being embedded."""
    if models.has_role(tx, model):
        rows = [(model.id, number, chunks[number]) for number in corpus.load(tx, chunks)]
        sql = "INSERT INTO vectors (model, document, chunks) VALUES (?, ?, ?)"
        tx.run_many(f"{sql} ON CONFLICT DO NOTHING", rows)


def forget(tx: Tx, removed: DocumentRemoved) -> None:
    sql = "DELETE FROM vectors WHERE model IN (SELECT id FROM embedding_models) AND document = ?"
    tx.run(sql, removed.number)


def thin_out_spares(tx: Tx) -> None:
    """A few rows at a time, so that no post waits for it."""
    tx.run(
        """DELETE FROM vectors WHERE (model, document) IN (SELECT model, document FROM vectors
            WHERE model IN (SELECT id FROM embedding_models WHERE role IS NULL) LIMIT ?)""",
        ROWS_AT_A_TIME,
    )
    models.forget_emptied_spares(tx)


def erase(tx: Tx) -> int:
    models.forget_all(tx)
    return tx.run("DELETE FROM vectors")


def nearest(tx: Tx, model: Model, query: Vector, scope: Scope) -> Neighbours:
    """Reads every vector in scope, a few at a time."""
    groups = among(group for groups in scope.sections.values() for group in groups)
    best: list[tuple[float, int, str]] = []
    for source in scope.sources:
        rows = tx.stream(
            f"""SELECT number, d.kind, chunks
            FROM (SELECT document AS number, chunks FROM vectors WHERE model = ?) AS v
            {source.joined()} AND d.kind {AMONG} AND length(chunks) > 0""",
            *(model.id, *source.values, groups),
        )
        while page := list(itertools.islice(rows, ROWS_AT_A_TIME)):
            numbers, their_groups, chunks = zip(*page, strict=True)
            best += zip(similarity.best_cosines(query, chunks), numbers, their_groups, strict=True)
            best = sorted(best, reverse=True)[:NEIGHBOURS]
    return [(number, group) for _, number, group in best]
