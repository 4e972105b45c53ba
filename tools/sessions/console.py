"""The console in a real browser."""

import nox

from sessions import NPM_OPTIONS, install


@nox.session(tags=["ci"])
def console(session: nox.Session) -> None:
    """The script passes `tsc`, and Chromium does every action. Needs Node, Chromium and nginx."""
    install(session)
    with session.chdir("console"):
        session.run("npm", "ci", *NPM_OPTIONS, external=True)
        session.run("npm", "run", "check", external=True)
    session.run("pytest", "-m", "named", "console/tests", *session.posargs)
