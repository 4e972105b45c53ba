from agora_generated import limits
from agora_generated.models import search as wire
from agora_server.embedding import meaning
from agora_server.embedding.models import Model
from agora_server.identity.seats import Seat
from agora_server.live import budgets
from agora_server.search import indexing, report
from agora_server.search.query import Query
from agora_server.session import Session
from agora_server.storage.tx import Tx


async def search(
    session: Session,
    /,
    *,
    q: str,
    channel: list[str] | None,
    sender: str,
    kind: str,
    since: float | None,
    until: float | None,
    ref: str,
    rated: str,
    min_votes: int,
    sort: str,
    limit: int,
    cursor: str,
    mode: str,
) -> wire.SearchReport:
    filters = (channel or (), sender, kind, since, until, ref, rated, min_votes)
    query = Query(q, *filters, sort, limit, cursor, mode)

    def begin(tx: Tx, seat: Seat) -> wire.SearchReport | Model:
        _spend(tx, seat)
        query.check()
        plan = meaning.plan(tx, query)
        return plan if isinstance(plan, Model) else report.answer(tx, seat.id, query, plan)

    begun = await session.read_as_seat(begin)
    if isinstance(begun, wire.SearchReport):
        return begun
    embedded = await meaning.embed(session.hub, begun, query)
    return await session.read_as_seat(
        lambda tx, seat: report.answer(tx, seat.id, query, meaning.using(tx, begun, embedded))
    )


def rebuild_search_index(tx: Tx, /) -> wire.SearchRebuild:
    indexing.rebuild(tx)
    return wire.SearchRebuild(rebuilt=True, docs=indexing.counts(tx))


def get_search_drift(tx: Tx, /) -> wire.SearchDrift:
    counts = indexing.counts(tx)
    expected = tx.value("SELECT count(*) FROM messages WHERE retracted_at IS NULL")
    return wire.SearchDrift(
        docs={kind: count for kind, count in counts.items() if count},
        expected_messages=expected,
        message_drift=expected - counts["message"],
    )


def _spend(tx: Tx, seat: Seat) -> None:
    rate = limits.SEARCHES_PER_MINUTE
    wait = budgets.draw(tx, seat.id, "searches", burst=limits.SEARCH_BURST, per_minute=rate)
    budgets.refuse_if_waiting(wait, "searches")
