"""Nor must an operation's work follow what is left unsettled. No clock is used."""

import contextlib
import importlib
import sys
import time

from agora_generated.models.messages import PostMessage
from agora_generated.models.reputation import CastRating
from agora_generated.models.store import StoreSet
from agora_generated.models.tasks import NewTask, TaskImport
from agora_generated.server import ROUTES
from agora_server.actions.tasks.choosing import LOOKED_AT
from agora_server.api import messages, reputation, store, tasks
from agora_server.attention import inbox
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Page
from agora_server.core.settings import Settings
from agora_server.offline.transactions import Offline
from agora_server.reactions import SWEEPS, WATCHDOG_SECONDS
from agora_server.records import log, seats
from agora_server.records.traffic import FOLD_ROWS
from bench.neglected_hub import BIG, DELEGATE, OPERATOR, READER, ROOMS, seed

SIZES = (100, 1000)
MOST_GROWTH = 1.5
LIMIT = 1
"""So that every list, and every count, is longer than a page on the small hub too."""

ROOM = ROOMS[0]
CALLERS = dict.fromkeys(["supervise", "supervise_channel", "get_desk", "get_status"], DELEGATE)
# The inbox waits, so its own function is called. The noise of a window costs what that holds.
NOT_BY_ROUTE = {"check_inbox", "check_inbox_page", "get_noise"}
WITHOUT_PAGES = {
    "read_timeline": {"limit": LIMIT, "only_open": True},
    "list_messages": {"limit": LIMIT},
    "list_tasks": {"limit": LIMIT},
    "list_turns": {"limit": LIMIT},
    "my_tasks": {},
    "whoami": {},
    "get_activity": {},
    "get_presence": {},
}


def by_route(tx, route, **query):
    handler = getattr(importlib.import_module(f"agora_server.api.{route.domain}"), route.operation)
    seat = seats.get(tx, CALLERS.get(route.operation, READER))
    known = {"channel": BIG, "target": READER, "item_id": "pkg-1", "agent_id": OPERATOR}
    known["message_id"] = log.find_by_seq(tx, BIG, 1).id
    given = {name: value for name, value in known.items() if f"{{{name}}}" in route.path}
    arguments = vars(route.parameters(**given | query)) if route.parameters else {}
    if route.paged:
        del arguments["limit"], arguments["after"]
        arguments["page"] = Page(LIMIT)
    return lambda: handler(tx, *[seat] * (route.access == "seat"), **arguments)


def operations(tx):
    found = {
        route.operation: by_route(tx, route, **WITHOUT_PAGES.get(route.operation, {}))
        for route in ROUTES
        if (route.paged or route.operation in WITHOUT_PAGES) and route.operation not in NOT_BY_ROUTE
    }
    (usage,) = (route for route in ROUTES if route.operation == "get_usage")
    reader = seats.get(tx, READER)

    def read_inbox():
        viewer, page = Viewer(tx, READER), Page(LIMIT)
        inbox.with_places(viewer, inbox.inbox(viewer, page), page)

    def sweep(wanted):
        tx.now += WATCHDOG_SECONDS
        tx.memory.presence.saw_listener(READER, tx.now)
        for it in filter(wanted, SWEEPS):
            it.run(tx)

    def post(**fields):
        return messages.post_message(tx, reader, channel=ROOM, body=PostMessage(**fields))

    def put(key, value):
        store.store_set(tx, reader, channel=BIG, key=key, body=StoreSet(value=value))

    def rate():
        theirs = log.append(tx, ROOM, log.Draft(DELEGATE))
        rating = CastRating(value=1)
        reputation.rate_message(tx, reader, channel=ROOM, message_id=theirs.id, body=rating)

    return found | {
        "usage by task": by_route(tx, usage, by="task"),
        "inbox": read_inbox,
        "watchdog": lambda: sweep(lambda it: it.every_seconds == WATCHDOG_SECONDS),
        "other sweeps": lambda: sweep(lambda it: it.every_seconds != WATCHDOG_SECONDS),
        # These write, so they come last.
        "post": lambda: [post(body="Hello") for _ in range(FOLD_ROWS)],
        "ask": lambda: post(status="open", to=[DELEGATE]),
        "claim": lambda: put("claim:mine", {"owner": READER}),
        "decide": lambda: put("decision:mine", "Yes"),
        "rate": rate,
    }


def work(tx, operation):
    """SQLite's steps, and Python's calls."""
    steps, calls = [], []
    tx.connection.set_progress_handler(lambda: steps.append(1), 1)
    operation()
    tx.connection.set_progress_handler(None, 1)
    sys.setprofile(lambda _frame, event, _: event == "call" and calls.append(1))
    operation()
    sys.setprofile(None)
    return len(steps), len(calls)


def costs_at(database, size):
    seed(database, size)
    now = time.time()
    settings = Settings(database, admin_key="", version="", posts_per_minute=1e9)
    with contextlib.closing(Offline(settings, lambda: now)) as hub:
        for _ in range(2):  # the second pass meets the alerts of the first
            with hub.transaction() as tx:
                for sweep in SWEEPS:
                    while sweep.run(tx) or sweep.has_more(tx):
                        pass
            now += WATCHDOG_SECONDS
        with hub.transaction() as tx:
            tx.memory.presence.saw_listener(READER, now)
            for room in ROOMS:  # choosing a task looks at this many, where there are as many
                body = TaskImport(tasks=[NewTask(title="More")] * LOOKED_AT)
                tasks.import_tasks(tx, seats.get(tx, OPERATOR), channel=room, body=body)
            costs = {}
            for name, operation in operations(tx).items():
                tx.writes = not name.endswith("leaderboard")  # only a read keeps its ranking
                for _ in range(4):  # until the watchdog has said that the reader lurks
                    operation()
                costs[name] = work(tx, operation)
            return costs


def test_no_first_page_write_or_quiet_pass_works_harder_at_ten_times_the_neglect(tmp_path):
    small, large = (costs_at(tmp_path / f"{size}.db", size) for size in SIZES)
    assert len(small) > 50 and all(calls for _, calls in small.values())
    steep = {
        name: (small[name], large[name])
        for name in small
        if any(b > MOST_GROWTH * a for a, b in zip(small[name], large[name], strict=True))
    }
    assert not steep, "\n".join(map(str, steep.items()))
