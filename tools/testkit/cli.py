"""Runs the real `agora` program as a process, in the test's scratch home."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from agora_cli.dispatch import dispatch
from testkit.hub import PATIENCE_SECONDS

AGORA = str(Path(sys.executable).with_name("agora"))


@dataclass(frozen=True)
class Ran:
    code: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def json(self):
        return json.loads(self.raw)


def agora(*words, code=0, stdin=b"", env=None, cwd=None):
    """Runs it to its end, which must have that exit code (None: any) and no traceback."""
    done = subprocess.run(
        [AGORA, *map(str, words)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        cwd=cwd or os.environ["HOME"],
        timeout=PATIENCE_SECONDS,
    )
    ran = Ran(done.returncode, done.stdout, done.stderr.decode())
    assert "Traceback" not in ran.err, ran.err
    assert code in (None, ran.code), ran
    return ran


def agora_here(*words, code=0, stdin=b""):
    """As `agora`, but within this process, which is far cheaper. For a verb's further cases."""
    given = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with (
        mock.patch.multiple(sys, stdin=io.TextIOWrapper(given), stdout=out, stderr=err),
        contextlib.chdir(os.environ["HOME"]),
    ):
        ended = dispatch([str(word) for word in words])
    out.flush()
    ran = Ran(ended, out.buffer.getvalue(), err.getvalue())
    assert code in (None, ran.code), ran
    return ran


def on_terminal(*words, typed="", env=None):
    """The exit code and all that was shown, with a pseudo-terminal as all three streams."""
    ours, theirs = os.openpty()
    process = start_agora(*words, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, typed.encode())
    shown = b""
    with contextlib.suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 65536):
            shown += chunk
    os.close(ours)
    return process.wait(PATIENCE_SECONDS), shown.decode()


def start_agora(*words, env=None, cwd=None, **options):
    """A running process with text pipes. The caller ends it."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [AGORA, *map(str, words)],
        env=os.environ | (env or {}),
        cwd=cwd or os.environ["HOME"],
        text=True,
        **pipes | options,
    )


def sign_in(hub, *seats, admin=True):
    """Fills the scratch home as `agora up` and `agora seed-key` would have."""
    home = Path(os.environ["AGORA_HOME"])
    config = {"url": hub.url} | ({"admin_key": hub.admin_key} if admin else {})
    (home / "config.json").write_text(json.dumps(config))
    (home / "keys.json").write_text(json.dumps({f"{hub.url}::{it.id}": it.key for it in seats}))
