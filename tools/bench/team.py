"""Time `agora team up` for five seats, and weigh twenty idle ones. Exits 1 past a bound."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from bench.figures import exit_if_out_of_bounds, rounded, table
from bench.hub import AGORA, free_port

SETTLE_SECONDS, IDLE_SECONDS = 10, 120
_CODEX = '#!/bin/sh\ncase "$*" in *AGORA_AGENT_ID*) echo >> "$HOME/turns";; esac\n'


@contextmanager
def team_of(seats: int) -> Iterator[tuple[float, Path]]:
    """The seconds that it took from nothing, hub included, and its home."""
    with tempfile.TemporaryDirectory(prefix="agora-bench-") as scratch:
        home, root = Path(scratch), Path(scratch, "ship")
        url = f"http://127.0.0.1:{free_port()}"
        env = {"HOME": scratch, "PATH": f"{scratch}{os.pathsep}{os.defpath}", "AGORA_URL": url}

        def run(*command: str) -> None:
            subprocess.run(command, cwd=root, env=env, check=True, stdout=subprocess.DEVNULL)

        root.mkdir()
        (home / "codex").write_text(_CODEX)
        (home / "codex").chmod(0o755)
        tables = "".join(f'[seats.s{n}]\nharness = "codex"\n' for n in range(seats))
        (root / "agora.toml").write_text(f'channel = "ship"\noperator = "boss"\n{tables}')
        run("git", "init", "--initial-branch=main")
        run("git", "add", ".")
        run("git", "-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-m", "Start")
        began = time.perf_counter()
        try:
            run(AGORA, "team", "up", "--detach")
            took = time.perf_counter() - began
            states = json.loads((home / ".agora/teams/ship/states.json").read_text())
            if sum(state[0] == "idle" for state in states.values()) != seats + 1:
                sys.exit(f"Not every seat is up: {states}")
            yield took, home
        finally:
            run(AGORA, "team", "down")


def _processes(home: Path) -> list[psutil.Process]:
    """The supervisor and the hub."""
    found = psutil.process_iter(["cwd"])
    return [it for it in found if Path(it.info["cwd"] or "/").is_relative_to(home)]


def _cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(it.cpu_times()[:4]) for it in processes)


def main() -> None:
    with team_of(5) as (seconds, _):
        figures = [("Five seats up, seconds", seconds, 15)]
    with team_of(20) as (_, home):
        time.sleep(SETTLE_SECONDS)
        processes = _processes(home)
        before = _cpu(processes)
        time.sleep(IDLE_SECONDS)
        share = 100 * (_cpu(processes) - before) / IDLE_SECONDS
        memory = sum(it.memory_info().rss for it in processes) / 2**20
        figures += [("Twenty idle seats, % of a core", share, 5), ("Their memory, MB", memory, 500)]
        if (home / "turns").exists():
            sys.exit("An idle seat ran a turn.")
    print(table(["Work", "Figure", "Bound"], [[a, rounded(b), str(c)] for a, b, c in figures]))
    exit_if_out_of_bounds(work for work, figure, bound in figures if figure > bound)


if __name__ == "__main__":
    main()
