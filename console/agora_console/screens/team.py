"""The team: how each seat stands, the brake, missions and moderation."""

from collections import defaultdict
from dataclasses import dataclass

from agora.backlog import HELD_STATES, all_tasks
from agora.errors import AgoraError
from agora.protocol.names import HUB
from agora_console.core.answers import GoTo, Page
from agora_console.core.visit import Visit, if_allowed
from agora_generated.models.browsing import SeatSummary
from agora_generated.models.holds import Hold
from agora_generated.models.moderation import Block
from agora_generated.models.tasks import Task
from agora_generated.models.usage import TurnRecord

PAGE, TURNS = 100, 25
_LATEST_TURNS = 200
_PRESENCES = {"working": "working", "idle": "listening", "active": "seen lately"}


@dataclass(frozen=True)
class Standing:
    seat: SeatSummary
    tasks: list[Task]
    holds: list[Hold]
    block: Block | None

    @property
    def state(self) -> str:
        """A seat that is held may still be ending its turn, and is then working."""
        if self.block:
            return "kicked" if self.block.expires_at else "banned"
        if self.holds and self.seat.presence != "working":
            return self.holds[0].kind.replace("-", " ")
        return _PRESENCES.get(self.seat.presence, "offline")

    @property
    def can_be_started(self) -> bool:
        return any(hold.kind in ("stopped", "looping") for hold in self.holds)


def everyone(visit: Visit) -> Page:
    offset, standings = visit.given.number("offset") or 0, _standings(visit)
    turns: list[TurnRecord] = visit.hub.list_turns(limit=_LATEST_TURNS) if visit.me.operator else []
    return Page(
        "team",
        "Team",
        standings=standings[offset : offset + PAGE],
        total=len(standings),
        offset=offset,
        page_size=PAGE,
        last_turns={turn.seat: turn for turn in reversed(turns)},
        retired=visit.hub.list_retired() if visit.me.operator else [],
    )


def one(visit: Visit, seat_id: str) -> Page:
    standing = next((it for it in _standings(visit) if it.seat.id == seat_id), None)
    if standing is None:
        raise AgoraError(404, "You share no channel with such a seat. It may have been retired.")
    turns = None
    with if_allowed():
        turns = visit.hub.list_turns(seat_id, before=visit.given.number("before"), limit=TURNS)
    blocks = [it for it in visit.hub.list_blocks() if it.agent_id == seat_id]
    return Page("seat", seat_id, it=standing, turns=turns, page_size=TURNS, blocks=blocks)


def _standings(visit: Visit) -> list[Standing]:
    hub, held = visit.hub, defaultdict(list)
    for task in all_tasks(hub.send, states=HELD_STATES).tasks:
        held[task.holder].append(task)
    holds = {it.seat: it.holds for it in hub.list_holds()} if visit.me.operator else {}
    blocks = {it.agent_id: it for it in hub.list_blocks(HUB)}
    return [
        Standing(seat, held[seat.id], holds.get(seat.id, []), blocks.get(seat.id))
        for seat in visit.seats
    ]


def stop(visit: Visit) -> None:
    visit.hub.stop_seat(visit.given.word("seat"), reason=visit.given.word("reason"))


def start(visit: Visit) -> None:
    visit.hub.start_seat(visit.given.word("seat"))


def pause(visit: Visit) -> None:
    visit.hub.pause_hub(reason=visit.given.word("reason"), now=bool(visit.given.word("now")))


def resume(visit: Visit) -> None:
    visit.hub.resume_hub()


def set_mission(visit: Visit) -> None:
    visit.hub.set_mission(visit.given.word("seat"), visit.given.text("mission"))


def block(visit: Visit) -> None:
    given, hub = visit.given, visit.hub
    seat, seconds, reason = given.word("seat"), given.number("seconds"), given.word("reason")
    hub.block_in_channel(given.needed("scope", "a place"), seat, seconds=seconds, reason=reason)


def unblock(visit: Visit) -> None:
    visit.hub.unblock_in_channel(visit.given.word("scope"), visit.given.word("seat"))


def retire(visit: Visit) -> GoTo:
    visit.hub.retire_agent(visit.given.word("seat"), visit.given.word("reason"))
    return GoTo("team")


def unretire(visit: Visit) -> None:
    visit.hub.unretire_agent(visit.given.word("seat"))
