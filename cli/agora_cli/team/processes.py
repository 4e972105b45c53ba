"""The processes that a team leaves running: its supervisor, and the hub if it had to start one."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from agora import config
from agora_cli.core.failures import Failure
from agora_cli.driving import reaper
from agora_cli.harnesses import programs
from agora_cli.hosting.ports import hub_version_at
from agora_cli.reception import state_files
from agora_cli.team.folder import TeamFolder, teams

HUB_START_SECONDS = 60
END_SECONDS = 60
_LOOK_SECONDS = 0.05


def detach(module: str, *words: str, errors: Path) -> "subprocess.Popen[bytes]":
    """-P and the folder keep whatever a turn can write to off the import path."""
    errors.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with errors.open("wb") as file:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module, *words],
            cwd=errors.parent,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            start_new_session=True,
        )


def ensure_hub() -> bool:
    """True if it had to be started. Afterwards `config.hub_url` names it."""
    url, saved = config.hub_url(), config.load_config()
    is_ours = saved.get("db_path") and config.same_hub(url, str(saved.get("url")))
    address = urlsplit(url)
    is_local = address.scheme == "http" and address.hostname == "127.0.0.1" and not address.path
    is_new_home = not saved.get("url") and is_local
    # Whatever has the port is not a new home's hub, and `agora up` will say so.
    if (not is_new_home or config.find_admin_key(url)) and hub_version_at(url):
        return False
    if not (is_ours or is_new_home):
        raise Failure(f"No hub answers at {url}. Start it, or leave that address unset.")
    log = teams() / "hub.log"
    port = ["--port", str(address.port)] if is_new_home else []
    hub = detach("agora_cli", "up", *port, errors=log)
    said = partial(state_files.read_text, log)
    identity = {"pid": hub.pid, "started": psutil.Process(hub.pid).create_time()}
    if not wait_for(
        lambda: hub.poll() is not None or "is ready" in said(),
        HUB_START_SECONDS,
    ):
        hub.kill()
    if hub.poll() == 0:
        return False  # another team was quicker
    if "is ready" not in said():
        raise Failure(f"The hub did not start. {programs.last_line(said())}")
    state_files.write_object(teams() / "hub.json", identity)
    return True


def has_own_hub() -> bool:
    """Whether a team started the hub, alive or not."""
    return (teams() / "hub.json").exists()


def own_hub() -> psutil.Process | None:
    saved = state_files.read_object(teams() / "hub.json")
    with contextlib.suppress(psutil.Error, KeyError):
        hub = psutil.Process(saved["pid"])
        if abs(hub.create_time() - saved["started"]) < 2 and reaper.is_alive(hub):
            return hub
    return None


def release_hub() -> bool:
    """Stops the hub if a team started it and none is up. True if it did."""
    if any(it.supervisor.holder() for it in TeamFolder.every()):
        return False
    if hub := own_hub():
        end(hub.pid)
    disown_hub()
    return hub is not None


def disown_hub() -> None:
    (teams() / "hub.json").unlink(missing_ok=True)


def end(pid: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for signal_it in (process.terminate, process.kill):
            signal_it()
            if wait_for(lambda: not reaper.is_alive(process), END_SECONDS):
                return


def outlast_turns(folder: TeamFolder) -> None:
    """The turns of a supervisor that was killed end by themselves, and may write until then."""
    left = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            is_reaper = any(
                Path(it).name == Path(reaper.__file__).name for it in process.cmdline()[:3]
            )
            if is_reaper and Path(process.cwd()).is_relative_to(folder.path):
                left.append(process)
    wait_for(lambda: not any(map(reaper.is_alive, left)), 3 * reaper.GRACE_SECONDS)


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_LOOK_SECONDS)
    return True
