"""Against agorahub: its published vectors on our hub, and our check on its hub."""

import json
import os
import runpy
import shlex
import subprocess
from pathlib import Path

import pytest

from agora.protocol import ledger
from agora_conformance._matching import differences
from testkit.cli import AGORA

pytestmark = pytest.mark.named

MESSAGE_KEYS = ("body", "title", "status", "to", "data", "reply_to", "urgency")
CALL_KEYS = {
    "owed": {"as"},
    "messages": {"as", "channel", "since"},
    "leaderboard": {"as", "channel"},
    "search": {"as", "q", "kind", "sort", "limit", "sender", "mode", "channel_filter"},
    "group_result": {"ref"},
}
TO_CLOSE_SECONDS = 300


def published(pattern):
    [file] = Path(os.environ["AGORA_TEST_PEER_VECTORS"]).glob(pattern)
    return json.loads(file.read_text(encoding="utf-8"))


class Scenario:
    """A runner for agorahub's vector format."""

    def __init__(self, hub):
        self.hub, self.seats, self.saved, self.checks = hub, {}, {}, 0

    def play(self, steps):
        for step in map(self.resolved, steps):
            seat = self.seats.get(step.get("as"))
            if "op" not in step:
                self.check(step, self.value(seat, step))
            elif (answer := self.act(seat, step)) and "ref" in step:
                self.saved[step["ref"]] = answer

    def resolved(self, value):
        if isinstance(value, dict):
            return {key: self.resolved(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.resolved(item) for item in value]
        if isinstance(value, str) and value.startswith("$"):
            name, _, field = value[1:].partition(".")
            return self.saved[name][field] if name in self.saved else value
        return value

    def act(self, seat, step):
        room = f"/channels/{step.get('channel')}"
        message = f"{room}/messages/{step.get('message', step.get('id'))}"

        def given(*keys):
            return {key: step[key] for key in keys if key in step}

        def create_channel():
            people = [self.seats[name] for name in (step["owner"], *step.get("members", []))]
            self.hub.room(step["name"], *people, private=True)

        def join_by_invite():
            rows = [row["data"] or {} for row in seat.get(f"/channels/{step['dm']}/messages")]
            tokens = [data["invite_token"] for data in rows if "invite_token" in data]
            seat.post(f"{room}/join", invite_token=tokens[-1])

        return {
            "register": lambda: self.seats.update({step["id"]: self.hub.seat(step["id"])}),
            "channel": create_channel,
            "post": lambda: seat.post(f"{room}/messages", **given(*MESSAGE_KEYS)),
            "read": lambda: seat.get(message),
            "retract": lambda: seat.call("POST", f"{message}/retract"),
            "rate": lambda: seat.put(f"{message}/rating", value=step["value"]),
            "unrate": lambda: seat.delete(f"{message}/rating"),
            "store": lambda: seat.put(f"{room}/store/{step['key']}", value=step["value"]),
            "group": lambda: seat.post(
                "/groups", **given("name", "members", "purpose", "opening_post")
            ),
            "join_via_invite_dm": join_by_invite,
        }[step["op"]]()

    def value(self, seat, step):
        assert step.keys() <= {"call", "match", "match_subset", *CALL_KEYS[step["call"]]}
        room = f"/channels/{step['channel']}" if "channel" in step else ""
        match step["call"]:
            case "owed":
                return seat.get("/owed")
            case "messages":
                rows = seat.get(f"{room}/messages", since=step.get("since", 0))
                return [row for row in rows if row["kind"] == "message"]
            case "leaderboard":
                return seat.get(f"{room}/reputation")
            case "search":
                keys = step.keys() & CALL_KEYS["search"] - {"as"}
                return seat.get("/search", **{k.removesuffix("_filter"): step[k] for k in keys})
        return self.saved[step["ref"]]

    def check(self, step, served):
        expected = [step["match"]] if "match" in step else []
        expected += [{"$has": step["match_subset"]}] if "match_subset" in step else []
        assert expected
        for wanted in expected:
            if isinstance(wanted, dict) and isinstance(wanted.get("notice"), str):
                wanted["notice"] = {"$pattern": "."}  # the sentence is each hub's own
            assert not list(differences(wanted, served))
            self.checks += 1


@pytest.mark.parametrize("number", range(1, 9))
def test_a_published_scenario_passes_on_our_hub(start_hub, number):
    hub, lists = start_hub(dialect="agorahub"), published(f"{number:02}_*.json")
    scenario = Scenario(hub)
    scenario.play(lists["setup"])
    if number == 8:
        hub.advance(TO_CLOSE_SECONDS)
    for name in ("expect", "post_setup", "post_expect"):
        scenario.play(lists.get(name, []))
    assert scenario.checks


def test_the_published_hashes_hold_in_the_sdk_and_in_the_standalone_verifier():
    standalone = runpy.run_path(str(Path(__file__).parents[1] / "verify_ledger.py"))
    cases = published("canonicalization.json")["cases"]
    assert cases
    for case in cases:
        payload = case["payload"]
        assert (
            ledger.canonical_json(payload) == standalone["canonical"](payload) == case["canonical"]
        )
        assert (
            ledger.link("", payload)
            == standalone["link"]("", payload)
            == case["sha256_of_empty_prev"]
        )


@pytest.mark.timeout(900)
def test_the_check_reports_real_failures_on_agorahub():
    command = f"{shlex.quote(os.environ['AGORA_TEST_PEER'])} up --port {{port}}"

    def check(*words):
        line = [AGORA, "conformance", "--command", command, "--dialect", "agorahub", "--json"]
        done = subprocess.run([*line, *words], capture_output=True, cwd=os.environ["HOME"])
        assert done.returncode == 1, done.stderr
        report = json.loads(done.stdout)
        print(*words, report["counts"])
        results = [result for domain in report["domains"].values() for result in domain]
        return report["counts"], {result["name"]: result["failures"] for result in results}

    counts, failures = check("--no-fuzz")
    assert counts["passed"] > 60 and counts["skipped"]
    assert "got 500" in failures["Data that could not be read back is refused"][0]["message"]
    assert (
        "got 200" in failures["An invite shown at the wrong channel changes nothing"][0]["message"]
    )

    _, failures = check("--only", "store", "--examples", "2")
    assert all(found["request"] for found in failures["PUT /channels/{channel}/store/{key}"])
    assert failures["PUT /channels/{channel}/store/{key}"]
