"""An operation's work must not follow the settled history. The database counts it, not a clock."""

import re
import sqlite3

import pytest

from agora_generated.models.attention import AckInbox
from agora_generated.models.messages import HistorySort, PostMessage, Status
from agora_server.actions import admission
from agora_server.api import attention, channels, messages, oversight, views
from agora_server.attention import owed
from agora_server.attention.inbox import inbox, window
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Page
from agora_server.reactions import SWEEPS, WATCHDOG_SECONDS
from agora_server.records import entries, log
from agora_server.records.log import Draft
from agora_server.records.traffic import FOLD_ROWS
from testkit import postgres
from testkit.shared_state import delegate

ASKS = [{"id": "1", "text": "Which port?", "to": ["ana"]}]

# These do not grow with the log, and some operations need every row of them.
SMALL = {"seats", "operators", "pauses", "blocks", "live_claims", "live_claims_in_order"}
COUNTED = {"counted"}  # what `tx.count` has let through


SLACK_ROWS = 50
"""PostgreSQL also counts dead rows, of which a few come and go."""


def post(tx, seat, **fields):
    return messages.post_message(tx, seat, channel="room", body=PostMessage(**fields))


def ask_and_answer(tx, ana, ben):
    question = post(tx, ben, status="open", asks=ASKS)
    answer = post(tx, ana, status="reply", reply_to=question.id, answers=["1"])
    post(tx, ben, status="resolved", reply_to=question.id, consumes=[answer.id])


@pytest.fixture
def hot(hub, ana, ben, boss, room):
    """What a fleet does all day. Each includes the look-up of its caller's key."""
    hub.room("other", ana, ben)
    boss.post("/channels/room/join")
    delegate(hub, ben, "reporting")
    boss.say(room, "Do it", status="open")
    ana.say(room, "May I?", status="open", to=["boss", "ben"])

    def by(caller, operation, **arguments):
        return lambda tx: operation(tx, admission.seat_of(tx, caller.key), **arguments)

    page = {"channel": room, "since": 20, "limit": 20, "sort": HistorySort.recency}
    return {
        # Enough of them to reach the work that is done by the batch.
        "post": lambda tx: [by(ana, post, body="Hello")(tx) for _ in range(FOLD_ROWS)],
        "answer": by(ana, lambda tx, me: ask_and_answer(tx, me, admission.seat_of(tx, ben.key))),
        "inbox": by(ben, lambda tx, me: inbox(Viewer(tx, me.id), Page())),
        "ack": by(ben, attention.ack_inbox, body=AckInbox(cursors={room: 10**6})),
        "owed": by(ben, attention.list_owed, reception=None, page=Page()),
        "board": by(ben, views.get_board, page=Page()),
        "desk": by(boss, views.get_desk, page=Page()),
        "digest": by(ben, views.channel_digest, channel=room, page=Page()),
        "history": by(ben, messages.list_messages, **page),
        "status": lambda tx: oversight.get_admin_status(tx, page=Page()),
    }, {
        "channels": by(ben, channels.list_channels, include_archived=False, page=Page()),
        "work": by(ben, views.get_work, item_id="pkg-1", page=Page()),
        "activity": by(ben, views.get_activity),
        "supervise": by(ben, oversight.supervise, page=Page()),
        "doctor": lambda tx: oversight.get_doctor(tx, agent="", page=Page()),
    } | {sweep.name: sweep.run for sweep in SWEEPS if sweep.every_seconds == WATCHDOG_SECONDS}


def settle(tx, numbers):
    for n in numbers:
        asked = Draft("ana", status=Status.open, to=["ben", "boss"], body=f"pkg-{n}")
        question = log.append(tx, "room", asked)
        log.append(tx, "room", Draft("ana", status=Status.resolved, parent=question))
        done = {"done": True, "review": "operator", "source_message_id": question.id}
        entries.put(tx, "room", f"claim:{n}", done, "ben")
        entries.put(tx, "room", f"queue:boss:{n}", {"q": "?", "decided": "yes"}, "boss")
        # Elsewhere, because a digest holds all of its channel's decisions.
        entries.put(tx, "other", f"decision:{n}", f"pkg-{n}", "ana")
        entries.put(tx, "room", f"claim:{n}", done | {"review": ""}, "ben")


def steps(tx, operation):
    if not tx.is_on_sqlite:
        rows_read = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
            WHERE relnamespace = 'agora'::regnamespace"""
        before = tx.value(rows_read)
        operation(tx)
        return tx.value(rows_read) - before + SLACK_ROWS
    counted = []
    tx.connection.set_progress_handler(lambda: counted.append(1), 1)
    operation(tx)
    tx.connection.set_progress_handler(None, 1)
    return len(counted)


def scanned(tx, operation):
    """The tables or indexes that its statements walk from end to end."""
    statements = set()
    tx.connection.set_trace_callback(statements.add)
    operation(tx)
    tx.connection.set_trace_callback(None)
    ours = [sql for sql in statements if not sql.startswith("--")]  # the rest are FTS5's own
    assert ours
    return {
        table_of(scan[1], sql)
        for sql in ours
        for *_, step in tx.all(f"EXPLAIN QUERY PLAN {sql.replace(' Inf', ' 1e999')}")
        if (scan := re.fullmatch(r"SCAN (?:TABLE )?(?:.* INDEX |\w+ AS )?(\w+)", step))
    }


def table_of(alias, sql):
    named = re.search(rf"(?:FROM|JOIN) (\w+) {alias}\b", sql)
    return named[1] if named else alias


def test_no_operation_or_watchdog_rule_works_harder_on_a_longer_history(hub, ana, ben, boss, hot):
    operations, costs = hot[0] | hot[1], []
    for numbers in (range(FOLD_ROWS), range(FOLD_ROWS, 10 * FOLD_ROWS)):
        hub.transact(lambda tx, numbers=numbers: settle(tx, numbers))
        for seat in (ana, ben, boss):
            seat.ack_all()
        if postgres.in_use:
            postgres.run(hub.settings.database.url, "VACUUM (INDEX_CLEANUP ON)")
        costs.append(hub.transact(lambda tx: {n: steps(tx, it) for n, it in operations.items()}))
    short, long = costs
    assert all(short.values())
    assert {name: (short[name], n) for name, n in long.items() if n > 1.2 * short[name]} == {}


@pytest.mark.sqlite
def test_no_hot_query_scans_a_table(hub, hot):
    hub.transact(lambda tx: settle(tx, range(FOLD_ROWS)))
    scans = hub.transact(
        lambda tx: {name: scanned(tx, it) - SMALL - COUNTED for name, it in hot[0].items()}
    )
    assert {name: tables for name, tables in scans.items() if tables} == {}


def replanned(tx, operation):
    """The tables of the statements that SQLite plans again at each run."""
    tables = []
    tx.connection.set_authorizer(lambda _, table, *__: tables.append(table) or sqlite3.SQLITE_OK)
    operation(tx)
    tables.clear()
    operation(tx)
    tx.connection.set_authorizer(None)
    return set(tables)


@pytest.mark.sqlite
def test_no_hot_query_is_planned_twice(hub, hot):
    hub.transact(lambda tx: settle(tx, range(FOLD_ROWS)))
    sql = "SELECT value FROM store WHERE channel = 'room' AND key >= ? AND key < ?"
    assert "store" in hub.transact(lambda tx: replanned(tx, lambda tx: tx.all(sql, "a", "b")))
    found = hub.transact(lambda tx: {name: replanned(tx, it) for name, it in hot[0].items()})
    assert {name: tables for name, tables in found.items() if tables} == {}


@pytest.mark.sqlite
def test_a_scan_would_be_noticed(hub):
    sql = "SELECT m.id FROM messages m WHERE m.sender = 'ana'"
    assert hub.transact(lambda tx: scanned(tx, lambda tx: tx.all(sql))) == {"messages"}


def test_neither_a_monologue_nor_fresh_debts_are_walked(hub, ana, ben, room):
    def ask(tx, times):
        for _ in range(times):
            log.append(tx, room, Draft("ana", status=Status.open, to=["ben"]))

    def look(tx):
        assert not window(Viewer(tx, "ana")) and not owed.has_overdue(Viewer(tx, "ben"))

    ana.ack_all()
    hub.transact(lambda tx: ask(tx, 1))
    assert ana.get("/inbox") == []
    before = hub.transact(lambda tx: steps(tx, look))
    hub.transact(lambda tx: ask(tx, 200))
    assert ana.get("/inbox") == []
    assert hub.transact(lambda tx: steps(tx, look)) <= 1.2 * before
    ben.say(room, "heard")
    assert [envelope["body"] for envelope in ana.get("/inbox")] == ["heard"]
