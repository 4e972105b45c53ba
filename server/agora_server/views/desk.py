"""Everything that waits for an operator."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from agora.protocol.names import HUB
from agora.protocol.text import elide
from agora_generated.models.views import Desk, DeskCounts, DeskRow
from agora_server.actions.tasks import state as task_state
from agora_server.attention import owed
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import ALL, Key, Page, Source, note_cut, walk
from agora_server.core.tx import Tx
from agora_server.records import (
    channels,
    entries,
    entry_tags,
    seats,
    tasks,
    threads,
    work_items,
)
from agora_server.records.claims import Claim
from agora_server.records.entries import Entry, Placed
from agora_server.records.seats import Seat
from agora_server.records.visibility import may_know
from agora_server.views import done_when
from agora_server.views.ages import minutes_since

BODY_CHARS = 80
NEEDS_CHARS = 400


class _Ask(NamedTuple):
    operator: str
    root: int


class _Waiting(NamedTuple):
    place: Key
    since: float
    channel: str
    shown: Callable[[], DeskRow] | _Ask
    """Counting does not need the row."""
    is_satisfied: bool = False


def for_seat(tx: Tx, seat: Seat, page: Page) -> Desk:
    operators = seats.operator_ids(tx)
    lists = _Lists(tx, seat, operators)
    shown = page.blend(lists.sources(page.enough), lambda it: it.since)
    counted = shown
    if not page.is_first or len(shown) == page.limit:
        everything = (it for source in lists.sources(page.most) for it in source.rows(source.start))
        counted = list(itertools.islice(everything, page.most))
    satisfied = sum(it.is_satisfied for it in counted)
    counts = DeskCounts(rows=len(counted) - satisfied, satisfied=satisfied)
    if len(counted) == page.most:
        note_cut(counts, "rows", "satisfied")
    return Desk(
        computed_at=tx.now,
        viewer=seat.id,
        operators=operators,
        rows=_rows(tx, [it for it in shown if not it.is_satisfied]),
        satisfied=_rows(tx, [it for it in shown if it.is_satisfied]),
        counts=counts,
    )


def work_for(tx: Tx, seat: Seat, page: Page) -> list[DeskRow]:
    """What a desk of this seat alone would hold, less the messages."""
    sources = _Lists(tx, seat, [seat.id]).sources(page.enough, with_asks=False)
    rows = page.blend(sources, lambda it: it.since)
    return _rows(tx, [it for it in rows if not it.is_satisfied])


def _rows(tx: Tx, waiting: list[_Waiting]) -> list[DeskRow]:
    shown = [it.shown for it in waiting]
    found = threads.at(tx, {it.root for it in shown if isinstance(it, _Ask)})
    held_up = tasks.waiting_on_each(tx, found)
    return [
        _as_ask(tx, it.operator, found[it.root], held_up.get(it.root))
        if isinstance(it, _Ask)
        else it()
        for it in shown
    ]


class _Lists:
    """Each kind of thing that waits, oldest first. `step` is how many the caller expects to use."""

    def __init__(self, tx: Tx, reader: Seat, operators: list[str]) -> None:
        self._tx, self._reader, self._operators = tx, reader, operators
        self._viewers = [Viewer(tx, operator) for operator in operators]
        self._may_know = {  # a member may, and an archived channel has none
            name: True for it in self._viewers if it.id == reader.id for name in it.channels
        }

    def _shows(self, channel: str) -> bool:
        if channel not in self._may_know:
            self._may_know[channel] = (
                may_know(self._tx, self._reader, channel)
                and not channels.get(self._tx, channel).is_archived
            )
        return self._may_know[channel]

    def sources(self, step: int, *, with_asks: bool = True) -> Iterator[Source[_Waiting]]:
        def source(
            name: str, start: Key, rows: Callable[[int, Key], Iterator[_Waiting]]
        ) -> Source[_Waiting]:
            def known(after: Key) -> Iterator[_Waiting]:
                return (it for it in rows(step, after) if self._shows(it.channel))

            return Source(name, start, known, lambda it: it.place)

        for viewer in self._viewers:
            if with_asks:
                yield source(f"asks {viewer.id}", (0,), partial(self._asks, viewer))
            yield source(f"queue {viewer.id}", entries.START, partial(self._queue, viewer))
        if with_asks or self._reader.operator:
            yield source("tasks", (-ALL, 0), self._stuck_tasks)
            yield source("claims", entries.START, self._parked_claims)
        yield source("gates", entries.START, self._gates)

    def _asks(self, viewer: Viewer, step: int, after: Key) -> Iterator[_Waiting]:
        for debt in owed.oldest_first(viewer, step, after[0]):
            yield _Waiting((debt.root,), debt.since, debt.channel, _Ask(viewer.id, debt.root))

    def _queue(self, viewer: Viewer, step: int, after: Key) -> Iterator[_Waiting]:
        tx = self._tx
        for place, entry in self._tagged(entry_tags.undecided_for(viewer.id), step, after):
            if entry.channel in viewer.channels:
                condition = entry.fields.get("done_when")
                is_met = _may_judge(tx, self._reader, entry) and done_when.holds(tx, condition)
                shown = partial(_as_queued, tx, viewer.id, entry, is_satisfied=is_met)
                yield _Waiting(place, place[0], entry.channel, shown, is_met)

    def _stuck_tasks(self, step: int, after: Key) -> Iterator[_Waiting]:
        fetch = partial(tasks.stuck_after, self._tx)
        for task in walk(fetch, lambda it: (it.updated_at, it.number), after, step):
            yield self._held_up(
                (task.updated_at, task.number),
                self._tx.corrected(task.updated_at),
                task.channel,
                kind="task",
                key=work_items.PREFIX + task.id,
                what=f"{elide(task.title, BODY_CHARS)}: {task_state.why_stuck(task)}",
                who_waits=task.holder or task.id,
                one_action=task_state.remedy(task),
            )

    def _parked_claims(self, step: int, after: Key) -> Iterator[_Waiting]:
        for place, entry in self._tagged(entry_tags.FOR_OPERATOR, step, after):
            # A seat in `needs_from` has been asked, so an operator there has it as an ask.
            if (claim := Claim(entry)).needs_from not in self._operators:
                yield self._held_up(
                    place,
                    place[0],
                    entry.channel,
                    kind="claim",
                    key=entry.key,
                    what=elide(claim.needs, NEEDS_CHARS),
                    who_waits=claim.holder,
                    one_action="Give its holder what it needs.",
                )

    def _gates(self, step: int, after: Key) -> Iterator[_Waiting]:
        for place, gate in self._tagged(entry_tags.OPEN_GATE, step, after):
            if gate.fields.get("owner") in self._operators:
                yield self._held_up(
                    place,
                    place[0],
                    gate.channel,
                    operator=gate.fields["owner"],
                    kind="gate",
                    key=gate.key,
                    what=str(gate.fields.get("q") or ""),
                    who_waits=str(gate.fields.get("asked_by") or gate.updated_by),
                    one_action="Set its status to granted, denied or answered.",
                )

    def _tagged(self, tag: str, step: int, after: Key) -> Iterator[Placed]:
        fetch = partial(entries.tagged_by_age, self._tx, tag, None)
        return walk(fetch, lambda it: it.place, after, step)

    def _held_up(self, place: Key, since: float, channel: str, **row: Any) -> _Waiting:
        """Work that waits for an operator although no message asks one."""
        nearest = (it.id for it in self._viewers if channel in it.channels)
        row.setdefault("operator", next(nearest, None) or next(iter(self._operators), ""))
        age = minutes_since(since, self._tx.now)
        return _Waiting(
            place, since, channel, partial(DeskRow, channel=channel, age_minutes=age, **row)
        )


def _may_judge(tx: Tx, seat: Seat, queued: Entry) -> bool:
    """Whether a condition holds tells of the channel that it names, which may be another."""
    named = (queued.fields.get("done_when") or {}).get("channel", queued.channel)
    return may_know(tx, seat, named)


def _as_ask(tx: Tx, operator: str, thread: threads.Thread, task: tasks.Task | None) -> DeskRow:
    row = thread.row
    first_ask = thread.open_asks[0].text if thread.open_asks else ""
    what = row.title or first_ask or elide(row.body, BODY_CHARS) or "(no text)"
    action = "Reply to it, or decline."
    if task and task.stage is tasks.Stage.submitted:
        action = f"Review {task.id}."
    elif row.sender == HUB and {"looping", "budget_spent"} & (row.data or {}).keys():
        what, action = row.body, "It closes by itself once that is done."
    return DeskRow(
        kind="ask",
        operator=operator,
        channel=row.channel,
        seq=row.seq,
        id=row.id,
        what=what,
        who_waits=row.sender,
        age_minutes=minutes_since(tx.corrected(row.created_at), tx.now),
        one_action=action,
    )


def _as_queued(tx: Tx, operator: str, entry: Entry, *, is_satisfied: bool) -> DeskRow:
    fields = entry.fields
    row = DeskRow(
        kind="queue",
        operator=operator,
        channel=entry.channel,
        key=entry.key,
        what=fields.get("q") or "",
        who_waits=", ".join(fields.get("waiting") or [entry.updated_by]),
        age_minutes=minutes_since(tx.corrected(entry.updated_at), tx.now),
        one_action=(fields.get("options") or ["decide"])[0],
    )
    if is_satisfied:
        row.done_when, row.one_action = fields["done_when"], "It has happened. Set `decided` on it."
    return row
