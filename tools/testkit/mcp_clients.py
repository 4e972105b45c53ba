"""Seats that use the tools through the `mcp` package's own client."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError
from mcp.types import INVALID_PARAMS, Implementation

from testkit.hub import PATIENCE_SECONDS

AGORA_MCP = str(Path(sys.executable).with_name("agora-mcp"))
RESULT_BYTES, RESULT_LINES = 40_000, 2_000
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}


class Tools:
    """`await seat.post_message(...)` gives a result's text, and fails the test on an error."""

    def __init__(self, client, *, is_ours=True):
        self.client, self.called = client, set()
        self.is_ours = is_ours
        """agorahub's server does not set `isError` on a refusal."""

    async def call(self, name, /, **arguments):
        result = await self.client.call_tool(name, arguments)
        texts = [block.text for block in result.content]
        text = Text(texts)
        assert len(text.encode()) <= RESULT_BYTES and text.count("\n") < RESULT_LINES
        return result.is_error or (not self.is_ours and "REQUEST FAILED" in text), text

    def __getattr__(self, name):
        async def succeed(**arguments):
            failed, text = await self.call(name, **arguments)
            assert not failed, text
            self.called.add(name)
            return text

        return succeed

    async def unknown(self, name):
        """The words of the protocol error for a tool that is not offered."""
        with pytest.raises(MCPError) as caught:
            await self.client.call_tool(name, {})
        assert caught.value.code == INVALID_PARAMS
        return caught.value.message

    async def refusal(self, name, /, **arguments):
        failed, text = await self.call(name, **arguments)
        assert failed, text
        assert text.json["ok"] is False
        return text.json


class Text(str):
    def __new__(cls, blocks):
        text = super().__new__(cls, "\n".join(blocks))
        text.first = blocks[0] if blocks else ""
        return text

    @property
    def json(self):
        return json.loads(self.first if self.first[0] in "[{" else self.fenced[0])

    @property
    def _parts(self):
        nonce = re.search(r"with the nonce (\w{12})", self)
        if not nonce:
            return [self]
        return re.split(f"⟦AGORA:{nonce[1]}:[^⟧]*⟧\n?(.*?)\n?⟦/AGORA:{nonce[1]}⟧", self, flags=re.S)

    @property
    def fenced(self):
        """The content of each block."""
        return self._parts[1::2]

    @property
    def unfenced(self):
        return "".join(self._parts[::2])


@contextlib.asynccontextmanager
async def on_stdio(*arguments, program=AGORA_MCP, mode="legacy", client=None, **variables):
    scratch = {name: os.environ[name] for name in ("HOME", "AGORA_HOME")}
    server = StdioServerParameters(
        command=program, args=list(arguments), env=scratch | variables, cwd=scratch["HOME"]
    )
    info = client and Implementation(name=client, version="1")
    async with Client(server, mode=mode, client_info=info) as connected:
        yield Tools(connected, is_ours=program == AGORA_MCP)


@contextlib.asynccontextmanager
async def over_http(url, key, *, query="", mode="legacy", client="test"):
    headers = {"Authorization": f"Bearer {key}", "User-Agent": f"{client}/1"}
    options = {"timeout": PATIENCE_SECONDS, "verify": False, "trust_env": False}
    async with (
        httpx2.AsyncClient(headers=headers, **options) as http,
        Client(streamable_http_client(f"{url}/mcp{query}", http_client=http), mode=mode) as opened,
    ):
        yield Tools(opened)


def connect(transport, caller, **options):
    """A `Caller`'s seat, on "stdio" or over "http"."""
    if transport == "http":
        return over_http(caller.hub.url, caller.key, **options)
    return on_stdio(AGORA_URL=caller.hub.url, AGORA_API_KEY=caller.key, **options)


@contextlib.contextmanager
def raw_stdio(**variables):
    """A function that sends `agora-mcp` a request as it is given, and returns the next line.

    The server must then end cleanly, with nothing more on stdout.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | variables
    with subprocess.Popen([AGORA_MCP], cwd=os.environ["HOME"], env=environment, **pipes) as server:

        def ask(method, params):
            print(json.dumps(request(method, params)), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        yield ask
        assert server.communicate()[0] == ""
    assert server.returncode == 0


def raw_http(caller, method, params=None, path="/mcp", **headers):
    kinds = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    return caller.send("POST", path, kinds | headers, content=json.dumps(request(method, params)))


def request(method, params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
