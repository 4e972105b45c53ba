"""`agora-mcp` as a program."""

import asyncio
import json
import subprocess
from pathlib import Path

import agora
from agora import config
from agora_mcp import _stdio
from reference import tools as reference
from testkit.hub import wait_until
from testkit.mcp_clients import AGORA_MCP, connect, on_stdio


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


def test_with_no_seat_the_handshake_completes_and_stdout_is_only_json_rpc(tmp_path):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([AGORA_MCP], cwd=tmp_path, **pipes) as server:

        def ask(method, params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"]

        assert ask("initialize", hello)["serverInfo"]["version"] == agora.__version__
        result = ask("tools/call", {"name": "whoami"})
        assert result["isError"] and "agora setup" in result["content"][0]["text"]
        assert ask("resources/list", {})["resources"] == ask("prompts/list", {})["prompts"] == []
        assert server.communicate()[0] == ""
    assert server.returncode == 0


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
    assert _stdio._whereabouts() == (config.DEFAULT_URL, "ana")
    config.cache_key("http://hub.example", "ana", "key")
    assert _stdio._whereabouts() == ("http://hub.example", "ana")
    monkeypatch.setenv("AGORA_AGENT_ID", "ben")
    assert _stdio._whereabouts() == (config.DEFAULT_URL, "ben")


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
