"""`agora console` and `agora notify`, against a real hub and a receiver on loopback."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from agora_cli.notifying.notifier import Notifier
from testkit.cli import agora, agora_here, sign_in, start_agora
from testkit.hub import PATIENCE_SECONDS, wait_until
from testkit.team_files import HEAD, seat

pytest_plugins = ["testkit.reception_fixtures", "testkit.team_fixtures"]


@pytest.fixture
def phone():
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if not server.is_down:
                server.got.append(body)
            self.send_response(500 if server.is_down else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.got, server.is_down = [], False
        server.url = f"json://user:hunter2@127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


def ask(seat, title):
    return seat.say("room", "Private words", title=title, status="open", to=["boss"])


def test_console_prints_a_link_and_opens_it(hub, boss, tmp_path):
    sign_in(hub, boss)
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    link = agora("console", "--as", "boss", "--for", "2h", env={"BROWSER": str(browser)}).out
    assert opened.read_text() == link and link.startswith(f"{hub.url}/console/sign-in#")
    session = hub.anonymous.post("/sessions", token=link.strip().partition("#")[2])["session"]
    assert session["expires_at"] - session["created_at"] == pytest.approx(7200)
    far = agora_here("console", "--as", "boss", "--no-open", "--at", "https://example.com/agora/")
    assert far.out.startswith("https://example.com/agora/console/sign-in#")
    assert "ended 1 session" in agora_here("console", "--as", "boss", "--sign-out").out
    assert "90d" in agora_here("console", "--as", "boss", "--for", "91d", code=2).err


def test_each_thing_is_sent_once_in_a_batch_unless_it_was_settled(hub, boss, ana, phone, home):
    hub.room("room", boss, ana)
    sign_in(hub, boss)
    agora("notify", phone.url, "--as", "boss", "--save", "--at", "https://example.com/agora")
    assert (home / "notify-boss.local.json").stat().st_mode & 0o077 == 0
    said = []

    def look():
        notifier = Notifier(hub.url, "boss", said.append)  # a new one, as after a restart
        notifier.look()
        notifier.close()
        return len(phone.got)

    ask(ana, "Which port? @everyone <!here>")
    ana.put("/channels/room/store/gate:a", value={"status": "asked", "owner": "boss", "q": "Go?"})
    settled = ask(ana, "Never mind")
    hub.advance(170)
    assert look() == 0
    ana.say("room", "Found it", status="resolved", reply_to=settled["id"])
    late = ask(ana, "One more")
    hub.advance(20)
    phone.is_down = True
    assert look() == 0 and "cannot notify" in said[0] and "hunter2" not in said[0]
    phone.is_down = False
    assert [look(), look()] == [1, 1]
    batch = phone.got[0]["message"]
    assert phone.got[0]["title"] == "Agora: 2 things need you" and "Go?" in batch
    assert "ana: Which port?" in batch and batch.endswith("https://example.com/agora/console/")
    assert not re.search("Never mind|One more|Private words|@everyone|<!here", batch)
    hub.advance(3600)
    assert [look(), look()] == [2, 2]
    assert phone.got[1]["message"].endswith(f"/console/channels/room/threads/{late['seq']}")
    assert ana.get("/presence/boss")["state"] == "offline"
    agora_here("notify", "--as", "boss", "--off")
    ask(ana, "Unheard")
    hub.advance(3600)
    assert look() == 2


def test_a_row_that_is_rewritten_is_sent_once_and_a_new_question_again(hub, boss, ana, phone):
    hub.room("room", boss, ana)
    sign_in(hub, boss)
    assert (
        "several" in agora_here("notify", f"{phone.url},{phone.url}2", "--as", "boss", code=1).err
    )
    agora_here("notify", phone.url, "--as", "boss", "--save")
    notifier = Notifier(hub.url, "boss", print)
    parked = {"owner": "ana", "status": "blocked", "blocked_on": "operator", "needs": "A key"}
    gate = {"status": "asked", "owner": "boss"}
    rows = [("claim:a", parked)] * 5 + [("gate:a", gate | {"q": it}) for it in "AABB"]
    for key, value in rows:
        ana.put(f"/channels/room/store/{key}", value=value)
        hub.advance(120)
        notifier.look()
    notifier.close()
    assert [it["message"].splitlines()[0] for it in phone.got] == ["ana: A key", "ana: A", "ana: B"]


def test_notify_runs_by_itself_and_only_once(hub, boss, ana, phone):
    hub.room("room", boss, ana)
    sign_in(hub, boss)
    assert "needs a URL" in agora_here("notify", "--as", "boss", code=2).err
    wrong = agora_here("notify", "nowhere://hunter2", "--as", "boss", code=1).err
    assert "ntfy://" in wrong and "hunter2" not in wrong
    agora_here("notify", "-", "--as", "boss", "--test", "--after", "1s", stdin=phone.url + "\n")
    assert phone.got.pop()["title"] == "Agora: a test"
    with start_agora("notify", "--as", "boss") as running:
        try:
            assert "for 1 s" in running.stdout.readline()
            assert f"process {running.pid}" in agora_here("notify", "--as", "boss").out
            ask(ana, "Which port?")
            assert "Which port?" in wait_until(lambda: phone.got)[0]["message"]
        finally:
            running.terminate()
        assert running.wait(PATIENCE_SECONDS) == 0


def test_a_team_notifies_its_operator_and_shows_each_patch(shop, scripted, phone):
    shop.up(HEAD + seat("ana"))
    shop.agora("notify", phone.url, "--save", "--after", "1s")
    task = shop.add("Name", "write name.txt: Shop", reviewer="boss")
    assert f"Review {task}" in wait_until(lambda: phone.got, 120)[0]["message"]
    row = f"/channels/ship/store/change:{task}"
    wait_until(lambda: shop.boss.send("GET", row).is_success)
    assert "+Shop" in shop.boss.get(row)["value"]["patch"]
