"""Times every read of the protocol on a short history and on a long one."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files

from bench.client import Json, Seat, require
from bench.figures import Figures, Measure, median_ms
from bench.fleet import ROOM, Fleet
from bench.hub import scratch_hub
from bench.prose import VOCABULARY

SHORT, LONG = 500, 5000
ROUNDS = 15
PAGE_ROWS = 50
SECONDS_PER_READ = 3
"""A read that has taken this long in all is sampled just three times."""

_PATHS = json.loads((files("agora_generated") / "openapi.json").read_bytes())["paths"]
READS = [
    path
    for path, methods in _PATHS.items()
    if "get" in methods and not methods["get"].get("x-agora-extension")
]


@dataclass(frozen=True)
class ReadAt(Measure):
    messages: int = LONG


@dataclass(frozen=True)
class _Request:
    seat: Seat
    query: str = ""
    is_right: Callable[[Json], object] | None = None


async def reads(program: str) -> Figures:
    """The two hubs take turns, so that a change in the machine's load falls on both."""
    samples: dict[Measure, list[float]] = defaultdict(list)
    async with contextlib.AsyncExitStack() as stack:
        fleets = {}
        for size in SHORT, LONG:
            hub = await stack.enter_async_context(scratch_hub(program))
            await hub.start()
            fleets[size] = await Fleet.aged(hub, size)
        for turn in range(ROUNDS):
            for size, fleet in fleets.items():
                # A post comes first, so that no read is a mere repeat.
                latest = await fleet.say(ROOM, fleet.seats[1])
                for path, request in _requests(fleet, turn, latest):
                    taken = samples[ReadAt(path, messages=size)]
                    if len(taken) < 3 or sum(taken) < SECONDS_PER_READ:
                        taken.append(await _time(fleet, path, request))
    return {measure: median_ms(taken) for measure, taken in samples.items()}


async def _time(fleet: Fleet, path: str, request: _Request) -> float:
    reply = await fleet.hub.send(request.seat, "GET", path.format(**fleet.places) + request.query)
    if request.is_right:
        require(request.is_right(reply.json()), f"{path} answered {reply.body[:200]!r}")
    return reply.seconds


def _requests(fleet: Fleet, turn: int, latest: Json) -> Iterator[tuple[str, _Request]]:
    particular = _particular(fleet, turn, latest)
    for path in READS:
        is_for_admin = _PATHS[path]["get"]["x-agora-role"] in ("operator", "admin")
        plain = _Request(fleet.hub.admin if is_for_admin else fleet.reader)
        yield path, particular.get(path, plain)


def _particular(fleet: Fleet, turn: int, latest: Json) -> dict[str, _Request]:
    """The reads that need another caller or a query, or whose content is checked."""
    reader, questions = fleet.reader, fleet.questions
    mine, in_room = fleet.owed_by(reader), ids([q for q in questions if q["channel"] == ROOM])
    page = list(range(latest["seq"] - PAGE_ROWS + 1, latest["seq"] + 1))
    return {
        "/inbox": _Request(reader, "", lambda it: ids(it) >= {*mine, latest["id"]}),
        "/owed": _Request(reader, "", lambda it: ids(it["to_answer"]) == mine),
        "/board": _Request(reader, "", lambda it: ids(it["pending_on_me"]) == mine),
        "/desk": _Request(
            fleet.operator, "", lambda it: ids(it["rows"]) == fleet.owed_by(fleet.operator)
        ),
        "/channels/{channel}/digest": _Request(
            reader, "", lambda it: ids(it["open_questions"]) == in_room and it["decided"]
        ),
        "/channels/{channel}/messages": _Request(
            reader,
            f"?since={page[0] - 1}&limit={PAGE_ROWS}",
            lambda it: [row["seq"] for row in it] == page,
        ),
        "/search": _Request(
            fleet.seats[turn],  # each seat has a budget of searches
            f"?q={VOCABULARY[20 + turn]}+{VOCABULARY[60 + turn]}",
            lambda it: it["messages"]["hits"],
        ),
        "/admin/status": _Request(
            fleet.hub.admin,
            "",
            lambda it: sum(row["owed_answers"] for row in it["agents"]) == len(questions),
        ),
        "/status": _Request(fleet.operator),
        "/supervise": _Request(fleet.delegate),
        "/channels/{channel}/supervise": _Request(fleet.delegate),
    }


def ids(rows: Json) -> set[str]:
    return {row["id"] for row in rows}
