"""The long Schemathesis run."""

import nox

from sessions import install


@nox.session
def fuzz(session: nox.Session) -> None:
    """At least 100,000 fuzz cases, stateful ones included. `-- CASES SEED` for another run."""
    install(session)
    names = ("AGORA_TEST_FUZZ_CASES", "AGORA_TEST_FUZZ_SEED")
    effort = dict(zip(names, session.posargs, strict=False))
    session.run(
        "pytest", "-m", "named", "-s", "tools/tests/test_conformance_fuzzing.py", env=effort
    )
