"""The package, as a stranger would install it."""

import tempfile
from pathlib import Path

import nox

from sessions import ROOT, install

OLDEST_PYTHON = "3.11"
SHIPPED = (
    *("agora/py.typed", "agora/protocol/texts/hub-rules.md", "agora_generated/openapi.json"),
    *("agora_generated/spec/rules/basics.md", "agora_conformance/vectors/README.md"),
    *("agora_generated/asyncapi.json", "agora_server/transport/reference/templates/base.html"),
    "agora_conformance/fuzz_config/schemathesis.toml",
)


@nox.session(python=OLDEST_PYTHON, tags=["ci"])
def package(session: nox.Session) -> None:
    """Each tag equals its version, and the quick start runs from the wheel and from a git URL."""
    install(session, "build")
    session.run("pytest", "-q", "-m", "named", "tools/tests/test_release_tags.py")
    with tempfile.TemporaryDirectory() as scratch:
        # The wheel is built from the sdist, so this proves both.
        session.run("python", "-m", "build", "--outdir", scratch, silent=True)
        (wheel,) = Path(scratch).glob("*.whl")
        for name, source in ("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}"):
            _try_fresh_install(session, Path(scratch, name), source)


def _try_fresh_install(session: nox.Session, environment: Path, source: str) -> None:
    session.run("python", "-m", "venv", str(environment))
    pip = str(environment / "bin/pip")
    session.run(pip, "install", "-q", "-c", "constraints.txt", source, external=True)
    (installed,) = environment.glob("lib/*/site-packages")
    if missing := [file for file in SHIPPED if not (installed / file).is_file()]:
        session.error(f"The package lacks {', '.join(missing)}.")
    variables = {"AGORA_TEST_BIN": str(environment / "bin")}
    session.run("pytest", "-q", "cli/tests/test_quick_start.py", env=variables)
