"""`agora conformance`, on hubs that are sound and on hubs that are broken on purpose."""

import asyncio
import dataclasses
import json
import shlex
import socket
from xml.etree import ElementTree

import psutil
import pytest

from agora_server.core.settings import DIALECTS
from testkit import hub as hub_module
from testkit.cli import AGORA, agora, start_agora
from testkit.hub import wait_until

pytest_plugins = ["testkit.tls"]


def conformance(hub, *words, code):
    key = {"AGORA_ADMIN_KEY": hub.admin_key}
    return agora("conformance", "--url", hub.url, *words, code=code, env=key)


def results(ran, outcome):
    return [
        it for domain in ran.json["domains"].values() for it in domain if it["outcome"] == outcome
    ]


@pytest.fixture
def altered_hub(start_hub, monkeypatch):
    """A hub whose JSON answers on some paths pass through `change(status, answer)`."""

    def start(path_end, change):
        def alter(app, _):
            async def altered(scope, receive, send):
                events = []

                async def hold(event):
                    events.append(event)

                if scope["type"] != "http" or not scope["path"].endswith(path_end):
                    await app(scope, receive, send)
                    return
                await app(scope, receive, hold)
                body = b"".join(event.get("body", b"") for event in events)
                status, answer = change(events[0]["status"], json.loads(body))
                headers = [(b"content-type", b"application/json")]
                await send({"type": "http.response.start", "status": status, "headers": headers})
                await send({"type": "http.response.body", "body": json.dumps(answer).encode()})

            return altered

        monkeypatch.setattr(hub_module, "checked", alter)
        return start_hub()

    return start


def test_a_hub_started_by_command_passes_and_the_users_home_is_untouched(home, tmp_path):
    command = f"{shlex.quote(AGORA)} up --port {{port}} --db {{home}}/hub.db"
    ran = agora("conformance", "--command", command, "--no-fuzz", "--junit", tmp_path / "j.xml")
    assert "this check writes to http://127.0.0.1:" in ran.err
    assert "passes: " in ran.out
    suites = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert suites.get("failures") == "0"
    assert int(suites.get("tests")) == len(suites.findall("testsuite/testcase")) > 80
    assert not list(home.iterdir())


def retold(**fields):
    return lambda status, answer: (status, answer | fields if status == 200 else answer)


def reworded_ledger(status, ledger):
    ledger["turns"][0]["body"] += " "
    return status, ledger


BROKEN_RULES = {
    "outsiders read a channel": (
        *("/members", lambda status, answer: (200, []) if status == 403 else (status, answer)),
        *("channels", "Only members read or post"),
    ),
    "nothing is owed": ("/owed", retold(to_answer=[]), "attention", "An ask stays owed"),
    "a stale write wins": (
        *("/store/port", lambda status, answer: (200 if status == 409 else status, answer)),
        *("store", "A write with a stale version loses"),
    ),
    "the ledger is reworded": ("/ledger", reworded_ledger, "messages", "The ledger's hashes"),
    "retraction keeps the words": (
        *("/retract", retold(body="Wrong room")),
        *("messages", "A retracted message is a tombstone"),
    ),
}


@pytest.mark.parametrize("rule", BROKEN_RULES)
def test_a_broken_rule_is_caught_with_the_request_that_shows_it(altered_hub, rule):
    path_end, change, domain, vector = BROKEN_RULES[rule]
    ran = conformance(
        altered_hub(path_end, change), "--no-fuzz", "--json", "--only", domain, code=1
    )
    [[found]] = [it["failures"] for it in results(ran, "failed") if it["name"].startswith(vector)]
    assert found["request"].startswith("curl -X ")
    assert path_end in found["request"]
    assert results(ran, "passed")


def test_a_dialect_rule_switched_off_inside_the_hub_is_caught(start_hub, monkeypatch):
    lax = dataclasses.replace(DIALECTS["agora"], blocked_needs_an_ask=False)
    monkeypatch.setitem(DIALECTS, "agora", lax)
    ran = conformance(start_hub(), "--no-fuzz", "--only", "messages", code=1)
    assert ran.out.count("FAILED") == 1
    assert "FAILED messages, vector: A blocked post needs an ask" in ran.out


def test_fuzzing_catches_what_no_vector_tries_and_reports_hold_no_key(altered_hub, tmp_path):
    def crash(status, answer):
        return (500, {"detail": f"\x1b[2J{hub.admin_key}"}) if status == 422 else (status, answer)

    hub = altered_hub("/presence", crash)
    words = ("--only", "presence", "--examples", 1, "--json", "--junit", tmp_path / "j.xml")
    ran = conformance(hub, *words, code=1)
    assert {it["kind"] for it in results(ran, "failed")} == {"fuzz"}
    [failed] = [it for it in results(ran, "failed") if it["name"] == "PUT /presence"]
    assert "Bearer $SEAT_KEY" in failed["failures"][0]["request"]
    junit = (tmp_path / "j.xml").read_text()
    assert ElementTree.fromstring(junit).find(".//failure").text.startswith("curl -X ")
    assert hub.admin_key not in ran.out + junit


def test_extensions_that_the_hub_lacks_are_skipped(altered_hub):
    hub = altered_hub("/healthz", retold(extensions=[]))
    ran = conformance(hub, "--no-fuzz", "--json", "--only", "service", code=0)
    assert {it["skipped"] for it in results(ran, "skipped")} >= {
        "the hub lacks the extension epoch",
        "the hub lacks the extension idempotency",
    }
    assert results(ran, "passed")


def test_a_hub_with_seats_is_left_alone_unless_told_otherwise(hub, ana):
    assert "--allow-existing-seats" in conformance(hub, "--no-fuzz", code=3).err
    assert len(hub.admin.get("/admin/missions")) == 1
    conformance(hub, "--no-fuzz", "--only", "presence", "--allow-existing-seats", code=0)


async def test_requests_sockets_and_fuzzing_trust_the_named_ca(hub, tls_port, certificate):
    async def check(trusted, code):
        words = ("--url", f"https://localhost:{tls_port}", "--only", "presence", "--json")
        env = {"AGORA_ADMIN_KEY": hub.admin_key, "SSL_CERT_FILE": str(trusted)}
        return await asyncio.to_thread(
            agora, "conformance", *words, "--examples", 1, code=code, env=env
        )

    assert "PEM file" in (await check(certificate.with_name("gone.pem"), 3)).err
    assert {it["kind"] for it in results(await check(certificate, 0), "passed")} == {
        "vector",
        "fuzz",
    }


def test_a_wrong_key_or_a_dead_port_stops_the_run_with_the_remedy(hub):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        for url in (hub.url, f"http://127.0.0.1:{held.getsockname()[1]}"):
            ran = agora("conformance", "--url", url, "--admin-key", "wrong", code=3)
            assert "Check that an agora/0.4 hub runs at this URL, with this admin key" in ran.err


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ((), 2, "either --url URL or --command LINE"),
        (("--command", "hub {port}", "--only", "mesages"), 2, "not one of the domains"),
        (("--command", "hub"), 3, "needs {port}"),
        (("--command", "no-such-hub {port}"), 3, "Cannot run"),
        (("--command", "sh -c 'echo no room on {port}; exit 7'"), 3, "exited with 7"),
    ],
)
def test_a_bad_command_line_is_explained(words, code, said):
    assert said in agora("conformance", *words, code=code).err


def test_a_started_command_is_ended_with_the_check(tmp_path):
    pid_file = tmp_path / "pid"
    pid_file.touch()
    command = f"sh -c 'echo $$ > {pid_file}; exec sleep 600' {{port}}"
    with start_agora("conformance", "--command", command) as running:
        child = psutil.Process(int(wait_until(pid_file.read_text)))
        running.terminate()
    assert not child.is_running()
