"""The hub on a real PostgreSQL server, which each command gets anew, on loopback."""

import nox

from sessions import install, replay_command, tool

OWN_TESTS = (
    *(f"server/tests/test_postgres_{it}.py" for it in ("schema", "processes", "crashes")),
    "cli/tests/test_postgres_verbs.py",
)
SEARCH_TESTS = tuple(f"server/tests/test_search_{it}.py" for it in ("words", "index"))
EXPECT_NOTIFY_FILES = ("views/019.json", "views/020.json")
"""The recordings in which the doctor says that notify files are on."""


@nox.session(tags=["ci"])
def postgres(session: nox.Session) -> None:
    """Two processes, crashes and moves. `-- all` adds the hub's tests, fuzzing and recordings."""
    install(session)
    if session.posargs != ["all"]:
        _beside_a_server(session, "pytest", "-m", "", *OWN_TESTS, *SEARCH_TESTS, *session.posargs)
        return
    session.env.update(AGORA_TEST_KILLS="30", AGORA_TEST_ALL="1")
    _beside_a_server(session, "pytest", "-m", "named", *OWN_TESTS)
    hubs_tests = ("server/tests", "tools/tests/test_conformance_vectors.py")
    _beside_a_server(session, "pytest", "-n", "auto", *hubs_tests)
    _beside_a_server(session, *replay_command(session, "{agora}", *EXPECT_NOTIFY_FILES))


def _beside_a_server(session: nox.Session, *command: str) -> None:
    tool(session, "testkit.postgres", *command)
