"""A view's work, counted in SQLite's own steps, must not follow the settled history."""

from agora_generated.models.messages import Status
from agora_server.identity import seats
from agora_server.messages import log
from agora_server.messages.log import Draft
from agora_server.oversight import api as oversight
from agora_server.store import entries
from agora_server.views import api as views
from agora_server.views.pulse import FOLD_ROWS
from agora_server.watchdog.wiring import WIRING
from testkit.shared_state import delegate

READS = {
    "digest": lambda tx: views.channel_digest(tx, seats.get(tx, "ben"), channel="room"),
    "board": lambda tx: views.get_board(tx, seats.get(tx, "ben")),
    "desk": lambda tx: views.get_desk(tx, seats.get(tx, "boss")),
    "work": lambda tx: views.get_work(tx, seats.get(tx, "ben"), item_id="pkg-1"),
    "activity": lambda tx: views.get_activity(tx, seats.get(tx, "ben")),
    "status": oversight.get_admin_status,
    "doctor": lambda tx: oversight.get_doctor(tx, agent=""),
    "supervise": lambda tx: oversight.supervise(tx, seats.get(tx, "ben")),
} | {sweep.name: sweep.run for sweep in WIRING.sweeps}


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


def steps(tx, read):
    counted = []
    tx.connection.set_progress_handler(lambda: counted.append(1), 1)
    read(tx)
    tx.connection.set_progress_handler(None, 1)
    return len(counted)


def test_no_view_or_watchdog_rule_works_harder_on_a_longer_history(hub, ana, ben, boss, room):
    hub.room("other", ana, ben)
    boss.post("/channels/room/join")
    delegate(hub, ben, "reporting")
    boss.say(room, "Do it", status="open")
    costs = []
    for numbers in (range(FOLD_ROWS), range(FOLD_ROWS, 10 * FOLD_ROWS)):
        hub.transact(lambda tx, numbers=numbers: settle(tx, numbers))
        for seat in (ana, ben, boss):
            seat.ack_all()
        costs.append(hub.transact(lambda tx: {name: steps(tx, r) for name, r in READS.items()}))
    short, long = costs
    assert all(short.values())
    assert {name: (short[name], n) for name, n in long.items() if n > 1.2 * short[name]} == {}
