"""The official MCP conformance suite."""

import os
from pathlib import Path

import nox

from sessions import NODE_22, NPM_OPTIONS, from_conda, install

SUITE = "@modelcontextprotocol/conformance@0.1.16"


@nox.session(tags=["ci"])
def mcp_conformance(session: nox.Session) -> None:
    """/mcp passes each scenario that applies to it. Needs micromamba, for Node 22."""
    install(session)
    folder = Path(session.virtualenv.location, "suite")
    node = from_conda(session, NODE_22, folder / "node")
    path = os.pathsep.join([str(folder / "node_modules/.bin"), str(node), os.environ["PATH"]])
    options = (*NPM_OPTIONS, "--prefix", str(folder))
    session.run(str(node / "npm"), "install", *options, SUITE, env={"PATH": path}, external=True)
    test = "mcp/tests/test_mcp_conformance.py"
    session.run("pytest", "-m", "named", test, env={"AGORA_TEST_MCP_PATH": path})
