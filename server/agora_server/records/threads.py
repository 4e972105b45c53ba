"""The tables `standings` and `decided_counts`: a row, and what its replies add up to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic_core import from_json

from agora.protocol.names import HUB
from agora_generated.models.messages import Kind, Status
from agora_server.core import portable
from agora_server.core.portable import AMONG, among
from agora_server.core.tx import Tx
from agora_server.records import rows
from agora_server.records.debts import Debt
from agora_server.records.rows import Ask, Row


@dataclass
class Standing:
    """What the replies to a row add up to. It grows with seats and asks, not with replies."""

    repliers: list[str] = field(default_factory=list)
    answered_by: dict[str, list[str]] = field(default_factory=dict)
    """For an ask's id, the seats that answered it without declining."""
    declined_by: dict[str, list[str]] = field(default_factory=dict)
    latest_replier: str | None = None
    """Leaving out the row's own sender."""
    latest_reply_at: float = 0.0
    has_resolved_reply: bool = False
    resolved_by_sender: bool = False
    sealed: bool = False
    signed: bool = False

    @classmethod
    def parse(cls, text: str | None) -> "Standing":
        return cls(**from_json(text)) if text else cls()

    def serialise(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value})

    def add(self, root: Row, reply: Row) -> None:
        """Replies are added oldest first. A retracted one counts for nothing."""
        if reply.is_retracted:
            return
        _include(self.repliers, reply.sender)
        for ask in reply.answers:
            outcome = self.declined_by if ask in reply.declines else self.answered_by
            _include(outcome.setdefault(ask, []), reply.sender)
        is_own = reply.sender == root.sender
        if not is_own:
            self.latest_replier, self.latest_reply_at = reply.sender, reply.created_at
        self.signed |= reply.from_operator
        if reply.status is Status.resolved:
            self.has_resolved_reply = True
            self.resolved_by_sender |= is_own
            self.sealed |= is_own or reply.from_operator or bool(reply.field("settled_by"))
            self.sealed |= reply.sender == HUB and bool(reply.field("task"))
            self.signed |= reply.authority == "reporter" and _has_verified_evidence(reply)

    def settled_by(self, ask_id: str) -> set[str]:
        return {*self.answered_by.get(ask_id, ()), *self.declined_by.get(ask_id, ())}


def _include(seats: list[str], seat: str) -> None:
    if seat not in seats:
        seats.append(seat)


def _has_verified_evidence(reply: Row) -> bool:
    return any(item.get("verified") for item in reply.field("evidence") or ())


class Thread:
    __slots__ = ("asks", "discharged", "is_open", "pending", "row", "standing")

    def __init__(self, row: Row, standing: Standing) -> None:
        self.row = row
        self.standing = standing
        self.asks: list[Ask] = []
        self.pending: list[Ask] = []
        self.discharged = self.is_open = False
        if row.is_question:
            self.asks = row.asks()
            self.pending = [ask for ask in self.asks if not self._is_done(ask)]
            self.discharged = self._is_discharged()
            self.is_open = not self.discharged and not standing.sealed

    @property
    def open_asks(self) -> list[Ask]:
        """The pending asks, unless the question is closed all the same."""
        return self.pending if self.is_open else []

    @property
    def is_decided(self) -> bool:
        row = self.row
        closed = row.is_question and not self.is_open
        return row.kind is Kind.message and (closed or row.status is Status.resolved)

    @property
    def declined_asks(self) -> list[str]:
        """Asks that ended with refusals and no answer."""
        answered = self.standing.answered_by
        return [ask.id for ask in self.asks if ask not in self.pending and ask.id not in answered]

    @property
    def decliners(self) -> list[str]:
        return sorted({seat for seats in self.standing.declined_by.values() for seat in seats})

    @property
    def ask_progress(self) -> str:
        return f"{len(self.asks) - len(self.open_asks)}/{len(self.asks)}" if self.asks else ""

    @property
    def ever_named(self) -> set[str]:
        return self._named_by(self.asks)

    @property
    def awaited(self) -> set[str]:
        """Its addressees, and the seats that an open ask names."""
        return self._named_by(self.open_asks)

    @property
    def on_board(self) -> set[str]:
        """Whom it names, as the board has it."""
        assignees = {ask.assignee for ask in self.asks if ask.assignee}
        awaited = (set(ask.to) - self.standing.settled_by(ask.id) for ask in self.pending)
        return assignees.union(self.row.to, *awaited)

    @property
    def waits(self) -> list[tuple[str, str]]:
        """Each pending ask's id, with each other seat that it is for and that has not replied."""
        return [
            (ask.id, seat)
            for ask in self.pending
            for seat in dict.fromkeys(ask.to or self.row.to)
            if seat != self.row.sender and not self.replied(seat)
        ]

    def asks_for(self, seat_id: str) -> list[str]:
        return sorted([ask.id for ask in self.open_asks if seat_id in ask.to])

    def replied(self, seat_id: str) -> bool:
        return seat_id in self.standing.repliers

    def _named_by(self, asks: list[Ask]) -> set[str]:
        seats = set(self.row.to)
        for ask in asks:
            seats.update(ask.named)
        return seats

    def _is_done(self, ask: Ask) -> bool:
        settled_by = self.standing.settled_by(ask.id)
        return settled_by.issuperset(ask.to) if ask.to else bool(settled_by)

    def _is_discharged(self) -> bool:
        row = self.row
        if row.from_operator:
            return not self.pending and self.standing.signed
        if self.asks:
            return not self.pending
        if row.to:
            return row.sender == HUB and any(map(self.replied, row.to))
        return self.standing.latest_replier is not None


class Decided(NamedTuple):
    """Only what a digest shows of a decided thread: whole threads would double its time."""

    pos: int
    seq: int
    id: str
    sender: str
    title: str
    created_at: float
    is_resolved: bool
    has_asks: bool
    text: str | None
    """Of a row without a title: its body, or else its first ask."""
    state: str

    @property
    def standing(self) -> Standing:
        return Standing.parse(self.state)


class DecidedCounts(NamedTuple):
    decided: int = 0
    declined_asks: int = 0


def save(tx: Tx, thread: Thread, was: Thread | None) -> None:
    row, counts, before = thread.row, _counts_of(thread), _counts_of(was)
    tx.run(
        """INSERT INTO standings (message, channel, sender, open, decided, state)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (message) DO UPDATE
        SET open = excluded.open, decided = excluded.decided, state = excluded.state""",
        *(row.pos, row.channel, row.sender, thread.is_open, bool(counts.decided)),
        thread.standing.serialise(),
    )
    if counts != before:
        tx.run(
            """INSERT INTO decided_counts AS kept (channel, decided, declined_asks)
            VALUES (?, ?, ?) ON CONFLICT (channel) DO UPDATE SET
            decided = kept.decided + excluded.decided,
            declined_asks = kept.declined_asks + excluded.declined_asks""",
            row.channel,
            counts.decided - before.decided,
            counts.declined_asks - before.declined_asks,
        )


def _counts_of(thread: Thread | None) -> DecidedCounts:
    if thread and thread.is_decided:
        return DecidedCounts(1, len(thread.declined_asks))
    return DecidedCounts()


def get(tx: Tx, pos: int) -> Thread:
    return _select(tx, "WHERE m.pos = ?", pos)[0]


def find_by_seq(tx: Tx, channel: str, seq: int) -> Thread | None:
    return next(iter(_select(tx, "WHERE m.channel = ? AND m.seq = ?", channel, seq)), None)


def at(tx: Tx, positions: Iterable[int]) -> dict[int, Thread]:
    """By position, oldest first."""
    wanted = list(positions)
    found = _select(tx, f"WHERE m.pos {AMONG} ORDER BY m.pos", among(wanted)) if wanted else []
    return {thread.row.pos: thread for thread in found}


def after(tx: Tx, channel: str, seq: int, limit: int) -> list[Thread]:
    return _select(
        tx, "WHERE m.channel = ? AND m.seq > ? ORDER BY m.seq LIMIT ?", channel, seq, limit
    )


def before(tx: Tx, channel: str, seq: int, limit: int) -> list[Thread]:
    """The last of the rows before that seq, oldest first."""
    tail = "WHERE m.channel = ? AND m.seq < ? ORDER BY m.seq DESC LIMIT ?"
    return _select(tx, tail, channel, seq, limit)[::-1]


def count_open(tx: Tx) -> int:
    return int(tx.value("SELECT count(*) FROM standings WHERE open"))


def open_before(tx: Tx, channel: str, seq: int, limit: int) -> list[Thread]:
    """As `before`, of the questions that are not closed."""
    last = "SELECT pos FROM messages WHERE channel = ? AND seq < ? ORDER BY seq DESC LIMIT 1"
    where = f"channel = ? AND message <= ({last}) ORDER BY message DESC"
    return _open(tx, where, channel, channel, seq, limit)


def open_from(tx: Tx, senders: Iterable[str], after: int, limit: int) -> list[Thread]:
    """The questions that are not closed, oldest first."""
    where = f"sender {AMONG} AND message > ? ORDER BY message"
    return _open(tx, where, among(senders), after, limit, index="open_by_sender")


def latest_open(tx: Tx, limit: int) -> list[Thread]:
    """Of the whole hub, oldest first."""
    return _open(tx, "TRUE ORDER BY message DESC", limit, index="open_in_order")


def count_open_from(tx: Tx, channel: str, sender: str, most: int) -> int:
    rows = f"standings {portable.indexed_by('open_by_channel')}"
    return tx.count(f"{rows} WHERE open AND channel = ? AND sender = ?", channel, sender, most=most)


def unsettled_before(tx: Tx, moment: float) -> list[int]:
    """Where the open questions and unanswered directives from before then are."""
    sql = f"""SELECT pos FROM messages WHERE created_at < ? AND pos IN (
        SELECT message FROM standings WHERE open
        UNION SELECT root FROM debts WHERE kind IN ('{Debt.directive}', '{Debt.relayed}'))"""
    return tx.column(sql, moment)


def latest_decided(tx: Tx, channel: str, limit: int) -> list[Decided]:
    first_ask = portable.json_field("m.data", "asks[0].text")
    sql = f"""
        SELECT m.pos, m.seq, m.id, m.sender, m.title, m.created_at, m.status = 'resolved',
            coalesce({portable.json_length("m.data", "$.asks")}, 0) > 0,
            CASE WHEN m.title = '' THEN coalesce(nullif(m.body, ''), {first_ask}) END, s.state
        FROM standings s JOIN messages m ON m.pos = s.message
        WHERE s.decided AND s.channel = ? ORDER BY s.message DESC LIMIT ?"""
    return list(map(Decided._make, tx.all(sql, channel, limit)))


def decided_counts(tx: Tx, channel: str) -> DecidedCounts:
    sql = "SELECT decided, declined_asks FROM decided_counts WHERE channel = ?"
    return DecidedCounts(*tx.one(sql, channel) or ())


def _open(tx: Tx, where: str, *values: object, index: str = "open_in_channel") -> list[Thread]:
    """The last value is a limit."""
    listed = f"SELECT message FROM standings {portable.indexed_by(index)} WHERE open AND {where}"
    return _select(tx, f"WHERE m.pos IN ({listed} LIMIT ?) ORDER BY m.pos", *values)


def _select(tx: Tx, tail: str, *values: object) -> list[Thread]:
    sql = f"""SELECT s.state, {rows.COLUMNS}
        FROM messages m LEFT JOIN standings s ON s.message = m.pos {tail}"""
    return [
        Thread(rows.from_columns(columns), Standing.parse(state))
        for state, *columns in tx.all(sql, *values)
    ]
