"""Keeps the set of unsettled things current, so that no read has to walk the history.

Only what follows from the log, receipts and memberships is stored. What depends on the clock or on
today's roles is decided when it is read.
"""

from collections.abc import Iterator

from agora.protocol.names import HUB, dm_peer, is_dm
from agora_generated.models.messages import Kind, Status
from agora_server.attention import duties
from agora_server.core import properties
from agora_server.core.paging import ALL
from agora_server.core.tx import Tx
from agora_server.records import debts, grants, log, members, open_questions, receipts, threads
from agora_server.records.debts import Debt, Due, Proviso
from agora_server.records.log import RowAppended, RowRetracted
from agora_server.records.open_questions import Listed
from agora_server.records.receipts import RowRead
from agora_server.records.rows import Row
from agora_server.records.threads import Standing, Thread

_LISTING_DUE = "questions_to_list"


def row_appended(tx: Tx, appended: RowAppended) -> None:
    row = appended.row
    is_remark = row.status is Status.fyi and row.parent is None and not row.to
    if is_remark and not (row.critical or row.from_operator):
        return
    thread = Thread(row, Standing())
    if row.is_question or row.status is Status.resolved:
        threads.save(tx, thread, was=None)
    if row.is_question or row.to or row.from_operator:
        _list(tx, thread, is_new=True)
    if row.critical:
        readers = set(members.ids(tx, row.channel)) - {row.sender}
        debts.add(tx, row, Debt.critical, readers, row.created_at)
    if row.parent is not None:
        _add_reply(tx, row.parent, row)


def row_retracted(tx: Tx, retracted: RowRetracted) -> None:
    tombstone = retracted.tombstone
    debts.replace(tx, tombstone, set())
    debts.clear(tx, tombstone, Debt.critical, Debt.consume)
    open_questions.remove(tx, tombstone)
    standing = threads.get(tx, tombstone.pos).standing
    threads.save(tx, Thread(tombstone, standing), was=Thread(retracted.as_posted, standing))
    if tombstone.parent is not None:
        _recount(tx, threads.get(tx, tombstone.parent))


def row_read(tx: Tx, read: RowRead) -> None:
    row = read.row
    if row.critical:
        debts.clear_for(tx, row, Debt.critical, read.seat)
    if row.parent_sender == read.seat:
        debts.clear_answer(tx, row, read.seat)


def restate(tx: Tx, was: Thread, standing: Standing) -> Thread:
    """Give a row another standing, and the debts that follow from it. Unread answers stay."""
    thread = Thread(was.row, standing)
    threads.save(tx, thread, was)
    if was.is_open:
        open_questions.remove(tx, was.row)
    _list(tx, thread, is_new=False)
    return thread


def list_older_rows(tx: Tx) -> None:
    """For a database from before each list had rows of its own."""
    if properties.get(tx, _LISTING_DUE) is not None:
        for pos in threads.unsettled_before(tx, ALL):
            thread = threads.get(tx, pos)
            restate(tx, thread, thread.standing)
        properties.delete(tx, _LISTING_DUE)


def _add_reply(tx: Tx, root_pos: int, reply: Row) -> None:
    was = threads.get(tx, root_pos)
    root, standing = was.row, Standing.parse(was.standing.serialise())
    standing.add(root, reply)
    thread = restate(tx, was, standing)
    if standing.sealed or reply.sender == root.sender:
        debts.clear(tx, root, Debt.consume)
    elif _is_answer(thread, reply):
        debts.add(tx, root, Debt.consume, [root.sender], reply.created_at, reply.pos)


def _recount(tx: Tx, was: Thread) -> None:
    """Start again from the replies, because one cannot be subtracted."""
    root, standing = was.row, Standing()
    if root.is_retracted:
        return
    replies = [reply for reply in log.replies_to(tx, root) if not reply.is_retracted]
    for reply in replies:
        standing.add(root, reply)
    thread = restate(tx, was, standing)
    debts.clear(tx, root, Debt.consume)
    last_own = max((reply.pos for reply in replies if reply.sender == root.sender), default=0)
    answers = [reply for reply in replies if reply.pos > last_own and _is_answer(thread, reply)]
    read = receipts.held(tx, root.sender, (answer.pos for answer in answers))
    for answer in answers:
        if answer.pos not in read:
            debts.add(tx, root, Debt.consume, [root.sender], answer.created_at, answer.pos)


def _is_answer(thread: Thread, reply: Row) -> bool:
    """The reply, which is someone else's, gives the asker something to read."""
    if not thread.row.is_question or thread.standing.sealed or thread.row.sender == HUB:
        return False
    return not thread.asks or any(ask not in reply.declines for ask in reply.answers)


def _list(tx: Tx, thread: Thread, *, is_new: bool) -> None:
    """Puts the row on the lists that it belongs on, and takes it off the seats' others."""
    debts.replace(tx, thread.row, set(_debts_of(tx, thread)), is_new=is_new)
    if thread.is_open:
        open_questions.add(tx, thread.row, list(_lists_of(thread)))


def _debts_of(tx: Tx, thread: Thread) -> Iterator[Due]:
    row, standing = thread.row, thread.standing
    if thread.is_open:
        yield from _debts_of_question(thread, tx.corrected(row.created_at))
    elif thread.discharged:
        if not standing.sealed and standing.latest_replier and row.sender != HUB:
            yield Due(Debt.close, row.sender, row.pos, tx.corrected(standing.latest_reply_at))
    elif row.to or row.from_operator:
        reporting = {g.seat: g for g in grants.reporters(tx)} if row.from_operator else {}
        kind = Debt.directive if row.to else Debt.relayed
        for seat in {*row.to, *reporting}:
            if duties.is_live_directive(thread, seat, reporting.get(seat)):
                proviso = Proviso.none if seat in row.to else Proviso.reporting
                yield Due(kind, seat, row.pos, tx.corrected(row.created_at), proviso)


def _debts_of_question(thread: Thread, since: float) -> Iterator[Due]:
    row = thread.row
    for seat in thread.ever_named:
        yield Due(Debt.named, seat, row.pos, since)
        if (proviso := duties.owed_by_name(thread, seat)) is not None:
            yield Due(_how_far(thread, seat), seat, row.pos, since, proviso)
    if row.from_operator:
        done = (seat for seat in thread.standing.repliers if _how_far(thread, seat) is Debt.replied)
        yield from (Due(Debt.said, seat, row.pos, since) for seat in done)
    if row.kind is Kind.message:
        pending = {dm_peer(row.channel, row.sender)} if is_dm(row.channel) else thread.on_board
        yield from (Due(Debt.on_board, seat, row.pos, since) for seat in pending - {row.sender})
    if row.sender != HUB:
        yield from (Due(Debt.waiting, row.sender, n, since) for n in range(len(thread.waits)))


def _how_far(thread: Thread, seat_id: str) -> Debt:
    if not thread.replied(seat_id):
        return Debt.asked
    return Debt.unfinished if duties.has_more_to_say(thread, seat_id) else Debt.replied


def _lists_of(thread: Thread) -> Iterator[Listed]:
    row = thread.row
    if row.kind is Kind.message:
        yield Listed.message
        if not thread.on_board and not is_dm(row.channel):
            yield Listed.proposal
    if row.from_operator and duties.is_instruction(row):
        yield Listed.request
