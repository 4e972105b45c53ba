"""`python -m testkit.stored_home` makes the stored home of the newest format.

Run it when a format is added. The home of a released format is never made again.
"""

import contextlib
import json
import shutil
import sqlite3
import struct
import tempfile
from pathlib import Path
from unittest import mock

from agora_server.core.sqlite import FORMAT
from agora_server.search.meaning import models
from testkit import furnishing
from testkit.hub import RunningHub

HOMES = Path(__file__).parents[2] / "server" / "tests" / "stored_homes"
RETRIED = {"json": {"body": "Only once"}, "headers": {"Idempotency-Key": "stored"}}
IN_PIECES = b"An attachment in four pieces"
HOUR = 3600


def make(folder, scratch):
    hub = RunningHub(scratch)
    try:
        seats, secrets = furnishing.furnish(hub)
        _add_what_agorahub_lacks(hub, *seats[:2])
        _add_a_debt_past_its_reminders(hub, seats[1])
        _add_turns(hub, *seats[:2])
        _add_tasks(*seats[:2])
        hub.anonymous.post("/sessions", token=seats[0].post("/me/sign-in-links")["token"])
        with mock.patch("agora_server.records.blobs.PIECE_BYTES", 8):
            seats[0].send("POST", "/channels/ship/attachments", content=IN_PIECES)
        answers = furnishing.everything(hub, seats[1:2])
    finally:
        hub.stop()
    files = {
        "config.json": {"url": hub.url, "admin_key": hub.admin_key, "dialect": "agora"},
        "keys.json": {f"{hub.url}::{seat.id}": seat.key for seat in seats},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, indent=2) + "\n")
    expected = {"made_at": hub.now(), "secrets": secrets} | answers
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    with contextlib.closing(sqlite3.connect(hub.settings.database)) as database:
        # With small pages, since most tables hold a few rows.
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
    shutil.copy(hub.settings.database, folder)


def _add_what_agorahub_lacks(hub, ana, ben):
    """Keyed retries, the watchdog's records, traffic counts and vectors."""
    ana.send("POST", "/channels/ship/messages", **RETRIED).raise_for_status()
    ben.post("/dms/cleo/messages", body="Are you there?", status="open")
    for _ in range(3):
        hub.advance(HOUR)
        ben.get("/inbox")
    hub.advance(300)
    for number in range(8):
        ana.say("ship", f"Tick {number}")
    hub.transact(_keep_a_vector)


def _add_a_debt_past_its_reminders(hub, ben):
    ben.post("/channels", name="urgent", private=False)
    ben.put("/channels/urgent/store/channel:meta", value={"response_sla_minutes": 1})
    owing = hub.seat("slow")
    owing.post("/channels/urgent/join")
    ben.say("urgent", "Well?", status="open", to=["slow"])
    hub.advance(301)


def _add_turns(hub, ana, ben):
    hub.admin.put("/admin/budgets/teams/ship", tokens=1000, cost=5)
    turn = {"cause": "work", "started_at": hub.now() - 60, "seconds": 30, "outcome": "ok"}
    ben.put("/turns/first", **turn, channel="ship", task="hull", tokens={"input": 70}, moved=False)
    hub.admin.put(f"/admin/holds/{ana.id}", reason="Wrong hull")


def _add_tasks(ana, ben):
    """One in review, one that needs it, and one for which a seat was woken."""
    ana.post("/channels", name="backlog", private=False)
    ben.post("/channels/backlog/join")
    ana.put("/channels/backlog/task-settings", reviewer="ana", non_takers=["ana"])
    first = ana.post("/channels/backlog/tasks", title="Pick an engine", body="Small")["task"]["id"]
    ana.post("/channels/backlog/tasks", title="Index the log", needs=[first], paths=["log/**"])
    ben.post("/me/tasks/take", task_id=first)
    ben.post(f"/tasks/{first}/finish", summary="SQLite", commit="3f2a9c1")
    ana.post("/channels/backlog/tasks", title="Write the manual")


def _keep_a_vector(tx):
    """Of a model that is switched off, so that no hub calls its endpoint."""
    vector = struct.pack("<2f", 1, 0)
    model = models.adopt(tx, "http://embeddings.invalid", "tiny", vector)
    tx.run("INSERT INTO vectors VALUES (?, 1, ?)", model.id, vector)
    models.disable(tx)


if __name__ == "__main__":
    home = HOMES / f"format-{FORMAT}"
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        make(home, Path(temporary))
