"""Wake latency: from sending an ask to the wake line of a listener that has no debounce.

    python -m bench.wake PATH_OF_AGORA [--asks N]

The hub and the listener both come from that executable, which may be any implementation's.
"""

import argparse
import contextlib
import json
import os
import random
import secrets
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from bench.hub import free_port

SOURCES = ("file", "ws")
LIMIT_SECONDS = 600


def measure(agora: str, asks: int = 30) -> dict[str, list[float]]:
    """The seconds that each ask took, for each source."""
    port = free_port()
    url, admin_key = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home, httpx.Client(base_url=url, trust_env=False) as http:
        env = {"PATH": os.defpath, "HOME": home, "AGORA_HOME": home, "AGORA_ADMIN_KEY": admin_key}
        up = [agora, "up", "--port", str(port), "--rate-per-minute", "1000000"]
        with _running(up, env, subprocess.DEVNULL) as hub:
            _await_hub(hub, http)
            keys = {
                seat: _post(http, admin_key, "/agents", {"id": seat})["api_key"]
                for seat in ("asker", *SOURCES)
            }
            cached = {f"{url}::{seat}": key for seat, key in keys.items()}
            Path(home, "keys.json").write_text(json.dumps(cached))
            listen = [agora, "listen", "--url", url, "--debounce", "0", "--important-only"]
            times = {}
            for source in SOURCES:
                command = [*listen, "--as", source, "--source", source]
                with _running(command, env, subprocess.PIPE) as listener:
                    times[source] = _time_asks(listener, http, keys["asker"], source, asks)
            return times


def _time_asks(
    listener: "subprocess.Popen[str]", http: httpx.Client, key: str, seat: str, asks: int
) -> list[float]:
    _await_line(listener, "AGORA_LISTEN armed")
    pauses, times = random.Random(0), []
    ask = {"body": "Is it ready?", "status": "open", "to": [seat]}
    for _ in range(asks):
        time.sleep(pauses.uniform(0.1, 0.6))  # out of step with any polling
        sent = time.perf_counter()
        seq = _post(http, key, f"/dms/{seat}/messages", ask)["seq"]
        _await_line(listener, f"#{seq} ")
        times.append(time.perf_counter() - sent)
    return times


@contextlib.contextmanager
def _running(argv: list[str], env: dict[str, str], out: int) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(
        argv, env=env, cwd=env["HOME"], stdout=out, stderr=subprocess.DEVNULL, text=True
    ) as process:
        limit = threading.Timer(LIMIT_SECONDS, process.kill)
        limit.start()
        try:
            yield process
        finally:
            limit.cancel()
            process.terminate()


def _await_hub(hub: "subprocess.Popen[str]", http: httpx.Client) -> None:
    while hub.poll() is None:
        with contextlib.suppress(httpx.TransportError):
            http.get("/healthz")
            return
        time.sleep(0.05)
    raise SystemExit("The hub did not start.")


def _await_line(listener: "subprocess.Popen[str]", words: str) -> None:
    if not any(words in line for line in listener.stdout or ()):
        raise SystemExit(f"The listener ended without printing `{words}`.")


def _post(http: httpx.Client, key: str, path: str, body: object) -> Any:
    headers = {"Authorization": f"Bearer {key}"}
    return http.post(path, json=body, headers=headers).raise_for_status().json()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agora", type=Path)
    parser.add_argument("--asks", type=int, default=30)
    arguments = parser.parse_args()
    for source, times in measure(str(arguments.agora.absolute()), arguments.asks).items():
        median, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"{source:4} median {median:6.1f} ms   worst {worst:6.1f} ms   ({len(times)} asks)")


if __name__ == "__main__":
    main()
