"""Clients in five languages, made by stock generators from the document that a hub serves."""

import os
from pathlib import Path

import nox

from sessions import NPM_OPTIONS, from_conda, install

LINTERS = ("@redocly/cli@2.83.0", "@stoplight/spectral-cli@6.16.3")
DEBIAN = {
    "go": ("golang-gopkg-validator.v2-dev", "golang-github-gorilla-websocket-dev"),
    "java": ("libhttpclient5-java", "libjakarta-annotation-api-java"),
    "rust": ("librust-reqwest-dev", "librust-serde-derive-dev", "librust-serde-repr-dev"),
}


@nox.session
@nox.parametrize(
    "languages",
    [
        nox.param(("python", "typescript", "go"), id="python-typescript-go", tags=["ci"]),
        nox.param(("java", "rust"), id="java-rust"),
    ],
)
def generators(session: nox.Session, languages: tuple[str, ...]) -> None:
    """Generate each client as the guide says, and run its tour. Needs Debian, Java and Node."""
    needed = [package for language in languages for package in DEBIAN.get(language, ())]
    if not all(Path("/usr/share/doc", package).exists() for package in needed):
        session.error(f"First run: apt-get install {' '.join(needed)}")
    install(session, "openapi-generator-cli")
    go = Path(session.virtualenv.location, "go")
    if "go" in languages:
        from_conda(session, "go-nocgo=1.26", go)
    tests = ["tools/tests/test_generated_clients.py"]
    linters = Path(session.virtualenv.location, "linters")
    if "typescript" in languages:
        # Outside the test, whose scratch home would hide the user's npm settings and cache.
        with session.chdir("examples/typescript"):
            session.run("npm", "ci", *NPM_OPTIONS, external=True)
        session.run(
            "npm", "install", *NPM_OPTIONS, "--prefix", str(linters), *LINTERS, external=True
        )
        tests.append("tools/tests/test_spec_linters.py")
    programs = (session.bin, go / "bin", linters / "node_modules/.bin", os.environ["PATH"])
    environment = {
        "PATH": os.pathsep.join(map(str, programs)),
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
    }
    chosen = ("-m", "named", "-k", " or ".join([*languages, "linters"]))
    session.run("pytest", *chosen, *tests, *session.posargs, env=environment)
