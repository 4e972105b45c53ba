"""examples/typescript: a client generated from openapi.json alone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/typescript"


@pytest.fixture
def project(tmp_path):
    """A copy of the example, with nothing else of ours near it but openapi.json."""
    copy = tmp_path / "examples/typescript"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("node_modules", "dist", "*.d.ts"))
    (copy / "node_modules").symlink_to(EXAMPLE / "node_modules")
    shutil.copy(ROOT / "openapi.json", tmp_path)
    return copy


def npm_run(script, project, **variables):
    quiet = {"npm_config_update_notifier": "false"}
    command, environment = ["npm", "run", "--silent", script], os.environ | quiet | variables
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (EXAMPLE / "package-lock.json").read_text(encoding="utf-8")


@pytest.mark.named
def test_the_example_compiles_and_carries_an_ask_to_its_answer(hub, project):
    built = npm_run("build", project)
    assert built.returncode == 0, built.stdout + built.stderr
    ran = npm_run("start", project, AGORA_URL=hub.url, AGORA_ADMIN_KEY=hub.admin_key)
    assert ran.stdout.splitlines() == [
        "ben owes 1: Is the new index in?",
        "ben owes 0",
        "ana reads: Yes, since this morning.",
        "the ledger verifies: true",
    ], ran.stderr


@pytest.mark.named
def test_the_generated_types_refuse_what_the_spec_refuses(project):
    source = project / "ask.ts"
    source.write_text(source.read_text().replace('status: "open"', 'status: "urgent"'))
    built = npm_run("build", project)
    assert built.returncode != 0
    assert "urgent" in built.stdout
