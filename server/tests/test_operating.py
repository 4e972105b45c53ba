"""Probes, metrics, logs, and a stop that fails no call."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

from prometheus_client.parser import text_string_to_metric_families

from agora_server.core.refusal import Code, Refusal
from testkit.hub import Caller, wait_until
from testkit.process import HubProcess

ACCESS = {"check_readiness": "anyone", "get_metrics": "staff"}


def scrape(caller):
    text = caller.send("GET", "/metrics").raise_for_status().text
    samples = [it for family in text_string_to_metric_families(text) for it in family.samples]
    return {(it.name, *it.labels.values()): it.value for it in samples}


def away(_):
    raise Refusal(Code.storage_unavailable, "The database is away.")


def test_metrics_count_what_happened_and_name_nobody(hub):
    ana, ben = hub.seat("secret-ana"), hub.seat("secret-ben")
    room = hub.room("secret-room", ana, ben, private=True)
    for _ in range(3):
        asked = ana.say(room, "Ready?", status="open", to=[ben.id])
    ana.post(f"/channels/{room}/messages/{asked['id']}/retract")
    ana.send("POST", "/channels/secret-nowhere/messages", json={})
    ana.send("GET", "/secret-path")
    ana.post(f"/channels/{room}/tasks", title="secret-task")
    turn = {"cause": "work", "started_at": hub.now() - 9, "seconds": 5, "outcome": "ok"}
    ben.put("/turns/a", **turn, model="secret-model", tokens={"input": 70, "output": 5}, cost=0.25)
    with ben.socket():
        found = scrape(hub.admin)

    expected = {
        ("agora_requests_total", "post_message", "200"): 3,
        ("agora_requests_total", "post_message", "404"): 1,
        ("agora_request_seconds_count", "post_message"): 3,
        ("agora_sockets",): 1,
        ("agora_owed_asks",): len(ben.get("/owed")["to_answer"]),
        ("agora_open_questions",): 2,
        ("agora_tasks", "ready"): 1,
        ("agora_tasks", "done"): 0,
        ("agora_tokens_total", "input"): 70,
        ("agora_tokens_total", "output"): 5,
        ("agora_cost_dollars_total",): 0.25,
    }
    assert {name: found[name] for name in expected} == expected
    assert found["agora_owed_asks",] == 2
    assert found["agora_commit_seconds_count",] >= 10
    assert "secret" not in str(found)


def test_the_metrics_key_opens_nothing_else_and_works_in_an_outage(start_hub, refused, monkeypatch):
    hub = start_hub(metrics_key="for-prometheus")
    scraper = Caller(hub, "for-prometheus")
    assert scrape(scraper)["agora_database_up",] == 1
    for caller, path in (scraper, "/whoami"), (scraper, "/status"), (Caller(hub, "f"), "/metrics"):
        with refused("unknown_key"):
            caller.get(path)
    monkeypatch.setattr("agora_server.watchdog.metrics.of_database", away)
    assert scrape(scraper)["agora_database_up",] == 0


def test_it_is_ready_only_while_its_database_answers(hub, refused, monkeypatch):
    stalled = threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr("agora_server.records.pauses.current", away)
        assert hub.anonymous.send("GET", "/readyz").status_code == 503
        patch.setattr("agora_server.api.service.CONTENDED_SECONDS", 0.01)
        patch.setattr("agora_server.records.pauses.current", lambda _: stalled.wait())
        with refused("not_ready", "no answer"):
            hub.anonymous.get("/readyz")
        stalled.set()
    assert hub.anonymous.send("HEAD", "/readyz").status_code == 200


def test_sigterm_warns_the_balancer_and_finishes_what_has_begun():
    with HubProcess("--drain-seconds", 2, "--log-format", "json") as hub:
        ana, ben = hub.seat("ana"), hub.seat("ben")
        hub.room("room", ana)
        ben.ack_all()
        head = "POST /channels/room/messages HTTP/1.1\r\nContent-Length: 2\r\n"
        with (
            socket.create_connection(("127.0.0.1", hub.port)) as slow,
            ThreadPoolExecutor() as pool,
        ):
            slow.sendall(f"{head}Authorization: Bearer {ana.key}\r\n\r\n{{".encode())
            poll = pool.submit(ben.get, "/inbox", wait=50)
            wait_until(lambda: scrape(hub.admin)["agora_long_polls",])
            hub.process.terminate()
            wait_until(lambda: hub.anonymous.send("GET", "/readyz").status_code == 503)
            posted = ana.send("POST", "/channels/room/messages", json={})
            assert (posted.status_code, posted.headers["connection"]) == (200, "close")
            assert poll.result() == []
            wait_until(lambda: not is_listening(hub.port))
            slow.sendall(b"}")
            assert slow.recv(12) == b"HTTP/1.1 200"
        hub.process.wait()
    lines = [json.loads(line) for line in hub.log.read_text().splitlines()]
    assert [(it["level"], it["message"][:8]) for it in lines] == [
        ("info", "Agora is"),
        ("info", "Stopping"),
    ]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_request_that_crosses_the_stop_is_answered(hub, monkeypatch):
    monkeypatch.setattr("agora_server.transport.uvicorn_protocols.LAST_CALL_SECONDS", 60)
    with socket.create_connection(("127.0.0.1", hub.port)) as idle, ThreadPoolExecutor() as pool:
        wait_until(lambda: hub._server.server_state.connections)
        pool.submit(hub.stop)
        wait_until(lambda: not is_listening(hub.port))
        idle.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert idle.recv(12) == b"HTTP/1.1 200"
