"""`agora-mcp` as a program."""

import asyncio
import json
import subprocess
from pathlib import Path

import agora
from agora import config
from agora_mcp import stdio
from reference import tools as reference
from testkit.hub import wait_until
from testkit.mcp_clients import AGORA_MCP, HELLO, connect, on_stdio, raw_stdio
from testkit.relay import LOSE, relaying


def run(*arguments):
    return subprocess.run([AGORA_MCP, *arguments], capture_output=True, text=True, check=False)


def test_the_flags_need_no_hub():
    report = json.loads(run("--self-check").stdout)
    assert (report["component"], report["status"]) == ("agora-mcp", "ok")
    assert report["agora"] == agora.__version__ == run("--version").stdout.split()[1]
    assert "AGORA_MCP_PROFILE" in run("--help").stdout
    wrong = run("--profile", "tiny")
    assert wrong.returncode and "core" in wrong.stderr and not wrong.stdout


def test_the_folder_does_not_hide_the_mcp_package():
    assert not (Path(__file__).parents[1] / "__init__.py").exists()


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), reference.__doc__


def test_with_no_seat_the_handshake_completes_and_stdout_is_only_json_rpc():
    with raw_stdio() as ask:
        hello = ask("initialize", HELLO)["result"]
        assert hello["serverInfo"]["version"] == agora.__version__
        assert hello["capabilities"].keys() - {"experimental"} == {"tools"}
        result = ask("tools/call", {"name": "whoami"})["result"]
        assert result["isError"] and "agora setup" in result["content"][0]["text"]
        assert ask("resources/list", {})["result"]["resources"] == []
        assert ask("prompts/list", {})["result"]["prompts"] == []


async def test_the_profile_flag_wins_over_the_variable_and_a_slip_makes_no_seat(hub):
    config.update_config(url=hub.url, admin_key=hub.admin_key)
    config.cache_key(hub.url, "memory", hub.seat("memory").key)
    variables = {"AGORA_MCP_PROFILE": "all", "AGORA_AGENT_ID": "memroy"}
    async with on_stdio("--profile", "core", **variables) as seat:
        assert "`core` profile" in await seat.unknown("fs_list")
        assert "memory" in (await seat.refusal("whoami"))["detail"]


async def test_a_post_whose_answer_is_lost_lands_once_or_says_that_it_may_have(hub, ana, room):
    posts = f"/channels/{room}/messages"
    with relaying(hub) as relay:
        async with on_stdio(AGORA_URL=relay.url, AGORA_API_KEY=ana.key) as seat:
            relay.script[posts] = [LOSE]
            posted = await seat.post_message(channel=room, body="once")
            relay.script[posts] = [LOSE] * 10
            unsure = await seat.refusal("post_message", channel=room, body="unsure")
    rows = [row for row in ana.get(posts) if row["kind"] == "message"]
    assert [row["body"] for row in rows] == ["once", "unsure"]
    assert posted.json["id"] == rows[0]["id"]
    assert "may have taken effect" in unsure["action"]


async def test_the_inbox_says_when_the_hub_is_of_another_protocol_or_debts_are_unknown(hub, ana):
    with relaying(hub) as relay:
        relay.script["/healthz"] = [(200, {}, '{"protocol": "agora/9.0"}')]
        async with on_stdio(AGORA_URL=relay.url, AGORA_API_KEY=ana.key) as seat:
            assert (await seat.check_inbox()).startswith("AGORA_MCP_STALE")
            relay.script["/owed"] = [(500, {}, "")]
            assert "could not be" in await seat.check_inbox()


async def test_each_fault_of_the_start_is_explained_and_mends_without_a_restart(hub):
    async with on_stdio(AGORA_URL=hub.url, AGORA_AGENT_ID="dora", AGORA_ABOUT="new") as seat:
        assert "agora seed-key" in (await seat.refusal("whoami"))["detail"]
        hub.stop()
        config.update_config(url=hub.url, admin_key=hub.admin_key)
        assert "agora up" in (await seat.refusal("whoami"))["detail"]
        hub.start()
        assert (await seat.whoami()).json["about"] == "new"
        rotated = hub.admin.post("/admin/agents/dora/rotate-key")
        config.cache_key(hub.url, "dora", rotated["api_key"])
        assert (await seat.whoami()).json["id"] == "dora"


def test_a_folders_record_names_the_hub_only_if_the_home_knows_it(tmp_path, monkeypatch):
    record = tmp_path / "work" / config.SEAT_RECORD
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps({"agent_id": "ana", "url": "http://hub.example"}))
    monkeypatch.chdir(tmp_path / "work")
    assert stdio._login()[:2] == (config.DEFAULT_URL, "ana")
    config.cache_key("http://hub.example", "ana", "key")
    assert stdio._login()[:2] == ("http://hub.example", "ana")
    monkeypatch.setenv("AGORA_AGENT_ID", "ben")
    assert stdio._login()[:2] == (config.DEFAULT_URL, "ben")


async def test_a_chair_that_restarts_publishes_the_ballots_cast_while_it_was_away(ana, ben, room):
    async with connect("http", ana) as chair:
        opened = (await chair.open_vote(channel=room, topic="Day?", options=["Mon", "Fri"])).json
    ben.post("/dms/ana/messages", body=f"vote {opened['tag']}: 2")

    def result():
        rows = ben.get(f"/channels/{room}/messages", since=opened["vote"]["seq"])
        return rows and rows[0]

    async with connect("stdio", ana):
        published = await asyncio.to_thread(wait_until, result)
    assert published["sender"] == "ana"
    assert published["data"]["vote_result"]["ballots"] == {"ben": [1]}
