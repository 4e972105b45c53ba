from agora_generated import limits
from agora_generated.models import search as wire
from agora_server.actions import key_guard
from agora_server.api.session import Session
from agora_server.core import budgets
from agora_server.core.embedding.endpoint import EndpointError
from agora_server.core.embedding.similarity import Vector
from agora_server.core.refusal import Refusal
from agora_server.core.tx import Tx
from agora_server.records.seats import Seat
from agora_server.search import report
from agora_server.search.meaning import querying
from agora_server.search.meaning.models import Model
from agora_server.search.meaning.querying import Meaning
from agora_server.search.words import damage, indexing
from agora_server.search.words.query import Query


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
    health = session.hub.context.memory.index_health

    def look(tx: Tx, seat: Seat, plan: Meaning | Model | None = None) -> wire.SearchReport | Model:
        plan = plan or querying.plan(tx, query)
        return plan if isinstance(plan, Model) else report.answer(tx, seat.id, query, plan)

    def begin(tx: Tx, seat: Seat) -> wire.SearchReport | Model | None:
        _spend(tx, seat)
        query.check()
        damage.refuse_if_damaged(health)
        plan = querying.plan(tx, query)
        words = [] if isinstance(plan, Model) else query.terms
        return None if indexing.may_lack(tx, seat.id, words) else look(tx, seat, plan)

    begun, shortfall = await session.read_as_seat(begin), None
    if begun is None:
        shortfall = await _catch_up(session)
        damage.refuse_if_damaged(health)
        begun = await session.read_as_seat(look)
    answer = await _with_meaning(session, query, begun) if isinstance(begun, Model) else begun
    answer.notice = " ".join(filter(None, [shortfall, answer.notice])) or None
    return answer


async def rebuild_search_index(session: Session, /) -> wire.SearchRebuild:
    await session.write(lambda _: None)  # admits the caller
    await damage.rebuild(session.hub)
    return wire.SearchRebuild(rebuilt=True, docs=await session.read(indexing.counts))


async def get_search_drift(session: Session, /) -> wire.SearchDrift:
    def catch_up(tx: Tx) -> None:
        damage.refuse_if_damaged(tx.memory.index_health)
        indexing.catch_up(tx)

    await session.write(catch_up)
    return await session.read(_drift)  # counting takes long, and must not hold the writer


async def _catch_up(session: Session) -> str | None:
    """Returns a notice if it fails: reads go on when the disk is full."""
    try:
        await session.hub.database.write(indexing.catch_up)
    except Refusal:
        return "The hub cannot write to its disk, so the newest messages were not searched."
    return None


async def _with_meaning(session: Session, query: Query, model: Model) -> wire.SearchReport:
    embedded: Vector | EndpointError
    try:
        if found := key_guard.suspects({"q": query.text}, session.hub.settings.admin_key):
            await session.read(found.refuse_if_live)
    except Refusal:  # looking for a leaked key is fair, but the key must stay in the hub
        embedded = EndpointError("it holds a live key")
    else:
        embedded = await querying.embed(session.hub, model, query)
    return await session.read_as_seat(
        lambda tx, seat: report.answer(tx, seat.id, query, querying.using(tx, model, embedded))
    )


def _drift(tx: Tx) -> wire.SearchDrift:
    counts, expected = indexing.counts(tx), indexing.expected_messages(tx)
    return wire.SearchDrift(
        docs={kind: count for kind, count in counts.items() if count},
        expected_messages=expected,
        message_drift=expected - counts["message"],
    )


def _spend(tx: Tx, seat: Seat) -> None:
    rate = limits.SEARCHES_PER_MINUTE
    wait = budgets.draw(tx, seat.id, "searches", burst=limits.SEARCH_BURST, per_minute=rate)
    budgets.refuse_if_waiting(wait, "searches")
