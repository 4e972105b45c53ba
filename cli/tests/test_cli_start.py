"""What the program imports, which is nearly all the time that a short verb takes."""

import json
import subprocess
import sys

from testkit.cli import sign_in

_LISTING = """
import atexit, json, sys
before = set(sys.modules)
def report():
    loaded = [name for name, module in sys.modules.items() if module and name not in before]
    print(json.dumps(loaded), file=sys.stderr)
atexit.register(report)
from agora_cli.main import main
main()
"""

WHOAMI = {
    "agora": "_urls errors paths protocol protocol.names protocol.text",
    "agora.config": "_files _keys _credentials _login _workspace",
    "agora.transport": "_attempts _pages _tls _transports _wire",
    "agora_generated": "calls calls.identity limits models runtime",
    "agora_cli": "dispatch main table",
    "agora_cli.core": "access command command_line failures inputs options output verb",
    "agora_cli.commands": "base identity",
}
LIBRARIES = {"plumbum", "httpx", "httpcore", "h11", "idna", "certifi", "anyio"}


def imported_by(*words):
    command = [sys.executable, "-c", _LISTING, *words]
    return set(json.loads(subprocess.run(command, capture_output=True, check=True).stderr))


def libraries(modules):
    packages = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    return {name for name in packages if not name.startswith(("agora", "_"))}


def test_whoami_imports_these_modules_and_no_others(hub, ana):
    sign_in(hub, ana)
    modules = imported_by("whoami", "--as", "ana")
    expected = set(WHOAMI)
    expected |= {f"{package}.{name}" for package in WHOAMI for name in WHOAMI[package].split()}
    assert {name for name in modules if name.startswith("agora")} == expected
    assert libraries(modules) <= LIBRARIES
    assert not modules & {"asyncio", "sqlite3", "httpx._main"}


def test_a_verb_that_reads_models_loads_only_its_own(hub, ana):
    sign_in(hub, ana)
    modules = imported_by("who", "--as", "ana")
    assert "agora_generated.models.presence" in modules
    assert not modules & {"asyncio", "rich", "agora_server", "agora_generated.models.views"}


def test_help_and_the_version_need_no_library():
    assert libraries(imported_by("--help") | imported_by("--version")) == set()
