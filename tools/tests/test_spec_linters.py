"""Redocly and Spectral, with their stock rules, on the documents that a hub serves."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs/generating-an-sdk.md").read_text(encoding="utf-8")
DOCUMENTS = ("openapi.json", "asyncapi.json")
OFFLINE = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


@pytest.mark.named
def test_the_linters_find_no_error_and_only_the_warnings_that_the_guide_explains(hub, tmp_path):
    def report(*command):
        environment = os.environ | OFFLINE
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr
        return json.loads(done.stdout)

    (tmp_path / ".spectral.yaml").write_text("extends: ['spectral:oas', 'spectral:asyncapi']")
    warnings = set()
    for name in DOCUMENTS:
        (tmp_path / name).write_bytes(hub.anonymous.send("GET", f"/{name}").content)
        found = report("redocly", "lint", name, "--format=json", "--max-problems=10000")
        warnings |= {problem["ruleId"] for problem in found["problems"]}
    found = report("spectral", "lint", *DOCUMENTS, "--format=json", "--quiet")
    warnings |= {problem["code"] for problem in found}
    rows = re.findall(r"^\| (.*?) \|", GUIDE.partition("| Warning |")[2], re.M)
    assert warnings == set(re.findall(r"`(.*?)`", " ".join(rows)))
