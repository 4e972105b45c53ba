"""Schemathesis runs that are too long for the default tests."""

import shlex

import nox

from sessions import install

TESTS = ("pytest", "-m", "named", "-s", "tools/tests/test_conformance_fuzzing.py")


@nox.session
def fuzz(session: nox.Session) -> None:
    """100,000 fuzz cases or more on one hub, some stateful. `-- CASES SEED` for another run."""
    install(session)
    names = ("AGORA_TEST_FUZZ_CASES", "AGORA_TEST_FUZZ_SEED")
    session.run(*TESTS, "-k", "long_run", env=dict(zip(names, session.posargs, strict=False)))


@nox.session(tags=["ci"])
def schemathesis(session: nox.Session) -> None:
    """Stock `schemathesis run` with the published configuration. Its flags follow `--`."""
    install(session)
    flags = shlex.join(session.posargs or ["--max-examples=5", "--seed=4"])
    session.run(*TESTS, "-k", "stock_run", env={"AGORA_TEST_FUZZ_FLAGS": flags})
