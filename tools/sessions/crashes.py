"""More crashes than the default tests have time for."""

import nox

from sessions import install


@nox.session
def crashes(session: nox.Session) -> None:
    """Fifty rounds of kill -9 under concurrent, retried writes."""
    install(session)
    test = ("server/tests/test_durability.py", "-k", "kill_9")
    session.run("pytest", *test, env={"AGORA_TEST_KILLS": "50"})
