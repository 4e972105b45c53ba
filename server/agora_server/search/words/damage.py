"""A damaged index stops searches and nothing else, until a rebuild mends it."""

import logging
from collections.abc import Callable
from typing import TypeVar

from agora_server.core import properties, search_tables
from agora_server.core.database import CorruptionMet
from agora_server.core.memory import DAMAGE_ADVICE, IndexHealth
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records.log import RowRetracted
from agora_server.search.words import indexing

log = logging.getLogger(__name__)

FactT = TypeVar("FactT")

RECHECK_SECONDS = 60
"""A check reads the whole index, and damage elsewhere would ask for one at every request."""


def on_start(tx: Tx) -> None:
    health = tx.memory.index_health
    if properties.get(tx, search_tables.DAMAGED):
        health.note_damage()
    if not health.is_damaged:
        indexing.rebuild_if_outdated(tx)


async def look_for_damage(hub: RunningHub) -> None:
    """Beside the first requests, so that a large index does not delay the start."""
    if await hub.database.read(
        lambda tx: tx.is_on_sqlite and search_tables.are_damaged(tx.sqlite, words_too=False)
    ):
        hub.context.memory.index_health.note_damage()


def on_corruption(tx: Tx, _: CorruptionMet) -> None:
    health = tx.memory.index_health
    if health.is_damaged or tx.steady < health.next_check:
        return
    if search_tables.are_damaged(tx.sqlite, words_too=True):
        health.note_damage()
    else:
        health.next_check = tx.steady + RECHECK_SECONDS


def unless_damaged(react: Callable[[Tx, FactT], None]) -> Callable[[Tx, FactT], None]:
    def guarded(tx: Tx, fact: FactT) -> None:
        if not tx.memory.index_health.is_damaged:
            react(tx, fact)
            return
        properties.put(tx, search_tables.DAMAGED, "yes")
        if isinstance(fact, RowRetracted):  # its vectors go all the same
            tx.signal(indexing.DocumentRemoved(fact.as_posted.pos))

    return guarded


def refuse_if_damaged(health: IndexHealth) -> None:
    if health.is_damaged:
        raise Refusal(Code.storage_unavailable, DAMAGE_ADVICE)


async def rebuild(hub: RunningHub) -> None:
    health = hub.context.memory.index_health

    def try_in_place(tx: Tx) -> None:
        if not health.is_damaged:
            indexing.rebuild(tx)

    def refill(tx: Tx) -> None:
        indexing.rebuild(tx)
        properties.delete(tx, search_tables.DAMAGED)
        # Here and not after the commit, or the next write in the batch would pass the index by.
        health.is_damaged = False
        tx.on_rollback(health.note_damage)

    async with health.mending:
        await hub.database.write(try_in_place)
        if health.is_damaged:
            await hub.database.alone(lambda: search_tables.renew(hub.settings.file))
            await hub.database.write(refill)
            log.warning("The search index is mended.")
