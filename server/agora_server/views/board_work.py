"""The board's work: how each claim stands, and the backlog that nobody holds."""

from collections.abc import Sequence
from typing import NamedTuple

from agora.protocol import claims as wording
from agora.protocol.text import elide, one_line
from agora_generated import limits
from agora_generated.models.tasks import TaskState
from agora_generated.models.views import BoardClaim, BoardItem, ClaimState
from agora_server.actions.tasks.access import is_present
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import claims, entries, entry_tags, seats, tasks, work_items
from agora_server.records.claims import Claim
from agora_server.records.entries import Entry

TEXT_CHARS = 120


class Total(NamedTuple):
    rows: int
    is_cut: bool


def under_way(tx: Tx, entry: Entry) -> BoardClaim:
    claim, state = Claim(entry), ClaimState(wording.state_of(entry.fields))
    if state in (ClaimState.active, ClaimState.blocked) and _has_gone(tx, claim):
        return _as_claim(entry, ClaimState.abandoned, f"{claim.holder} has gone")
    waits = state in (ClaimState.blocked, ClaimState.review)
    return _as_claim(entry, state, _what_for(claim) if waits else "")


def to_review(tx: Tx, entry: Entry) -> BoardClaim:
    verdict = claims.verdict_on(tx, Claim(entry))
    if verdict and verdict.updated_at >= entry.updated_at:
        claim = _as_claim(entry, ClaimState.rejected, f"See {verdict.key}")
    else:
        claim = _as_claim(entry, ClaimState.review)
    claim.review = entry.fields["review"]
    return claim


def finished(tx: Tx, within: Sequence[str]) -> list[BoardClaim]:
    return [
        _as_claim(entry, ClaimState.done)
        for entry in entries.last_tagged(tx, entry_tags.DONE, within, limits.BOARD_DONE)
        # A task's claim is also closed while nobody holds it.
        if not Claim(entry).is_of_task or entry.fields.get("owner")
        if not entry_tags.awaits_review(tx, Claim(entry))
    ]


def backlog(
    tx: Tx, seat_id: str, within: Sequence[str], page: Page
) -> tuple[list[BoardItem], Total]:
    """The first few, and how many there are in all."""
    limit = limits.BOARD_BACKLOG
    totals = tasks.totals(tx, within, (TaskState.ready, TaskState.waiting))
    stuck = tasks.stuck_and_blocked(tx, within, limit)
    first = tasks.page(tx, totals, "", tasks.START, limit) + stuck
    items = [
        BoardItem(
            channel=task.channel,
            task=task.id,
            title=_line(task.title),
            state="stuck" if task.stuck else str(task.state),
            owner=task.assignee or "",
        )
        for task in sorted(first, key=lambda task: task.place)
    ]
    plain = entries.tagged_for(tx, seat_id, entry_tags.OPEN_WORK, entries.START, limit)
    counted = (
        tasks.count_stuck_and_blocked(tx, within, page.most) if stuck else 0,
        entry_tags.count(tx, entry_tags.OPEN_WORK, within, page.most) if plain else 0,
    )
    shown = (items + [_as_item(it.entry) for it in plain])[:limit]
    return shown, Total(sum(totals.values()) + sum(counted), page.most in counted)


def _has_gone(tx: Tx, claim: Claim) -> bool:
    """An operator may have written an owner that is no seat."""
    if claim.is_of_task or seats.find(tx, claim.holder) is None:
        return False
    return not (
        seats.is_active(tx, claim.holder) and is_present(tx, claim.entry.channel, claim.holder)
    )


def _what_for(claim: Claim) -> str:
    whom = claim.needs_from or claim.blocked_on
    return f"{whom}: {claim.needs}" if whom and claim.needs else whom or claim.needs


def _as_claim(entry: Entry, state: ClaimState, why: str = "") -> BoardClaim:
    return BoardClaim(
        channel=entry.channel,
        task=Claim(entry).item,
        owner=str(entry.fields.get("owner", entry.updated_by) or ""),
        updated_by=entry.updated_by,
        updated_at=entry.updated_at,
        state=state,
        title=_line(entry.fields.get("title")),
        why=_line(why),
    )


def _as_item(entry: Entry) -> BoardItem:
    return BoardItem(
        channel=entry.channel,
        task=entry.key.removeprefix(work_items.PREFIX),
        title=_line(entry.fields.get("title")),
        state=_line(entry.fields.get("status")).lower(),
        owner=_line(entry.fields.get("owner")),
    )


def _line(value: object) -> str:
    return elide(one_line(str(value)), TEXT_CHARS) if value else ""
