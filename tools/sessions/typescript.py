"""A client in another language, made from openapi.json alone."""

import nox

from sessions import install


@nox.session(tags=["ci"])
def typescript(session: nox.Session) -> None:
    """The TypeScript example passes `tsc --strict` and carries an ask to its answer. Needs Node."""
    install(session)
    # Outside the test, whose scratch home would hide the user's npm settings and cache.
    with session.chdir("examples/typescript"):
        session.run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", external=True)
    session.run("pytest", "-m", "named", "tools/tests/test_conformance_typescript.py")
