"""The README's quick start, as typed. `nox -s package` also runs it on fresh installs."""

import os
import re
import subprocess
import sys
from pathlib import Path

from testkit.console import Tab
from testkit.process import HubProcess

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
BIN = Path(os.environ.get("AGORA_TEST_BIN") or Path(sys.executable).parent)


def test_an_ask_is_pushed_outlives_an_ack_is_settled_by_a_reply_and_verifies(tmp_path):
    blocks = re.findall(r"```(?:sh|python)\n(.*?)```", README.partition("## Quick start")[2], re.S)
    create, listen, ask, answer = blocks
    options = {"cwd": tmp_path, "text": True, "env": os.environ | {"PATH": f"{BIN}:/usr/bin:/bin"}}

    def shell(script):
        done = subprocess.run(["bash", "-ec", script], capture_output=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with HubProcess(program=BIN / "agora", cwd=tmp_path):
        shell(create)
        (tmp_path / "ben.py").write_text(listen)
        with subprocess.Popen(["python", "ben.py"], stdout=subprocess.PIPE, **options) as ben:
            try:
                assert ben.stdout.readline() == "listening\n"
                assert "ANSWER design#4" in shell(ask)
                assert ben.stdout.readline() == "ana asks: Schema\n"
            finally:
                ben.kill()
        settled = shell(answer)
    assert "ANSWER" not in settled
    assert "You owe nothing." in settled
    assert "verified" in settled


def test_the_console_opens_as_its_manual_says(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/console.md").read_text(encoding="utf-8")
    script = "\n".join(re.findall(r"(?m)^\$ (.*)", manual)[:2])
    env = os.environ | {"PATH": f"{BIN}:/usr/bin:/bin", "BROWSER": "true"}
    with HubProcess(program=BIN / "agora", cwd=tmp_path) as hub:
        said = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, env=env, text=True)
        tab = Tab(said.split()[-1])
        assert "Nothing needs you" in tab.text()
        assert hub.http.get("/console/static/console.js").is_success
