"""Our clients on agorahub's hub, its clients on ours, and an import of its database."""

import nox

from sessions import install, peer


@nox.session(tags=["ci"])
def interop(session: nox.Session) -> None:
    """Verbs, MCP tools and an SDK program work both ways, and an import changes no answer."""
    places = {"AGORA_TEST_PEER": peer(session)}
    install(session)
    tests = (
        "cli/tests/test_interop.py",
        "cli/tests/test_import_from_agorahub.py",
        "mcp/tests/test_mcp_interop.py",
    )
    session.run("pytest", "-m", "named", "-n", "2", *tests, *session.posargs, env=places)
