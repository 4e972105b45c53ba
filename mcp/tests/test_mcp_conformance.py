"""The official conformance suite on /mcp. `docs/mcp.md` lists the scenarios that do not apply."""

import json
import os
import re
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest

from agora_mcp.tools import catalogue
from testkit import hub as hub_module

pytestmark = pytest.mark.named

# The suite calls tools by names of its own. The second fails, since it gets no arguments.
STAND_INS = {"test_simple_text": "whoami", "test_error_handling": "read_message"}


@pytest.fixture
def url(start_hub, monkeypatch):
    """The suite cannot send a key, so each request gets one on its way in."""
    serve, offered, key = hub_module.HubServer, catalogue.offered, []

    def with_key(hub, app, *rest):
        async def signed(scope, receive, send):
            if scope["path"] == "/mcp":
                scope["headers"].append((b"authorization", f"Bearer {key[0]}".encode()))
            await app(scope, receive, send)

        return serve(hub, signed, *rest)

    def with_stand_ins(*args, **kwargs):
        tools = offered(*args, **kwargs)
        return tools | {name: tools[ours] for name, ours in STAND_INS.items()}

    monkeypatch.setattr(hub_module, "HubServer", with_key)
    monkeypatch.setattr(catalogue, "offered", with_stand_ins)
    hub = start_hub()
    key.append(hub.seat("ana").key)
    return f"{hub.url}/mcp"


def left_out():
    page = (Path(__file__).parents[2] / "docs/mcp.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Conformance")[2], re.M)
    return re.findall(r"`(.*?)`", "".join(rows))


def test_each_scenario_passes_or_is_listed_as_not_applying(url, tmp_path):
    subprocess.run(
        ["conformance", "server", "--url", url, "--suite", "all", "--output-dir", "results"],
        cwd=tmp_path,
        env={"PATH": os.environ["AGORA_TEST_MCP_PATH"], "HOME": str(tmp_path)},
    )
    statuses = {
        re.fullmatch(r"server-(.*)-\d{4}-\d\d-\d\dT.*", file.parent.name)[1]: {
            check["status"] for check in json.loads(file.read_text())
        }
        for file in tmp_path.glob("results/*/checks.json")
    }
    listed = left_out()
    applying = {
        name: found - {"INFO"}
        for name, found in statuses.items()
        if not any(fnmatch(name, pattern) for pattern in listed)
    }
    assert {"server-initialize", "tools-list", "tools-call-error"} <= applying.keys()
    assert {name: found for name, found in applying.items() if found != {"SUCCESS"}} == {}
