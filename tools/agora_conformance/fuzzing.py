"""Runs Schemathesis as a process, and reads its findings."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from agora_conformance import _fuzz_plan
from agora_conformance._frame_fuzzing import fuzz_frames
from agora_conformance._fuzz_plan import Pass
from agora_conformance._spec import Json, Operation
from agora_conformance.report import Result, curl, failure
from agora_conformance.target import CannotCheck, Target

PHASES = ("examples", "coverage", "fuzzing", "stateful")


@dataclass(frozen=True)
class Fuzzing:
    examples: int
    """Random cases for each operation."""
    seed: int
    phases: tuple[str, ...] = PHASES


def fuzz(
    target: Target,
    chosen: list[Operation],
    extensions: Collection[str],
    effort: Fuzzing,
    progress: Callable[[str], None],
    *,
    frames: bool = False,
) -> Iterator[Result]:
    results = {
        op.label: Result(op.domain, "fuzz", op.label, skipped=_fuzz_plan.NEVER.get(op.label))
        for op in chosen
    }
    allowed = [op for op in chosen if op.label not in _fuzz_plan.NEVER]
    try:
        if frames:
            progress("fuzzing the socket's frames")
            yield from fuzz_frames(target, extensions, effort.examples, effort.seed)
        for one in _fuzz_plan.passes(target, allowed, extensions):
            progress(f"fuzzing {len(one.operations)} operations")
            findings = _Findings(results, one, target.admin_key)
            for event in _events(target, one, effort):
                findings.read(event)
    except CannotCheck as error:
        # What was found so far still counts; it may be the very thing that ended the hub.
        yield Result("service", "fuzz", "The run", [failure(str(error), "", target.admin_key)])
    finally:
        with suppress(CannotCheck):
            target.call(target.admin_key, "DELETE", "/admin/pause")
    for result in results.values():
        # The stateful phase alone reaches only the operations that it can link.
        if result.outcome == "passed" and not result.cases and effort.phases != ("stateful",):
            result.failures.append(failure("no case was run", "", target.admin_key))
        yield result


def _events(target: Target, one: Pass, effort: Fuzzing) -> Iterator[Json]:
    with tempfile.TemporaryDirectory(prefix="agora-fuzz-") as scratch:
        Path(scratch, "openapi.json").write_text(json.dumps(one.document), encoding="utf-8")
        Path(scratch, "schemathesis.toml").write_text(tomlkit.dumps(one.config), encoding="utf-8")
        shutil.copy(_fuzz_plan.PUBLISHED / one.config["hooks"], scratch)
        events = Path(scratch, "events.ndjson")
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "--config-file=schemathesis.toml"),
            *("run", "openapi.json", f"--url={target.url}", "--no-color"),
            *(f"--seed={effort.seed}", f"--max-examples={effort.examples}"),
            *(f"--phases={','.join(effort.phases)}", "--suppress-health-check=all"),
            *(f"--include-name={operation.label}" for operation in one.operations),
            f"--report-ndjson-path={events}",
        ]
        if target.tls and (trusted := os.environ.get("SSL_CERT_FILE")):
            command.append(f"--tls-verify={Path(trusted).absolute()}")
        environment = os.environ | {"no_proxy": "*", "PYTHONUTF8": "1"}
        done = subprocess.run(
            command, cwd=scratch, env=environment, capture_output=True, errors="replace"
        )
        if done.returncode not in (0, 1) or not events.exists():
            raise CannotCheck(f"Schemathesis stopped:\n{(done.stdout + done.stderr)[-2000:]}")
        with events.open(encoding="utf-8") as lines:
            yield from map(json.loads, lines)


class _Findings:
    """Counts each operation's cases, and keeps the shortest request for each way that it fails."""

    def __init__(self, results: dict[str, Result], one: Pass, admin_key: str) -> None:
        self._results, self._admin_key = results, admin_key
        self._key_names = {
            f"Bearer {auth['bearer']}": scheme.replace("Key", "_KEY").upper()
            for scheme, auth in one.config["auth"]["openapi"].items()
        }
        self._places: dict[tuple[str, str], int] = {}

    def read(self, event: Json) -> None:
        match event:
            case {"ScenarioFinished": {"recorder": recorder}}:
                for case_id, exchange in recorder.get("interactions", {}).items():
                    self._read_case(recorder, case_id, exchange)
            case {"NonFatalError": {"label": label, "value": {"type": kind, "message": message}}}:
                if label not in self._results:
                    self._results[label] = Result("service", "fuzz", label)
                self._keep(label, kind, f"{kind}: {message}", "")
            case {"FatalError": error}:
                raise CannotCheck(f"Schemathesis stopped: {error}")

    def _read_case(self, recorder: Json, case_id: str, exchange: Json) -> None:
        case = recorder["cases"][case_id]["value"]
        # A stateful scenario spans operations; a probe with a wrong method is its scenario's.
        label = recorder["label"]
        if label not in self._results:
            label = f"{case['method']} {case['path']}"
        response = exchange.get("response") or {}
        self._results[label].cases += 1
        self._results[label].accepted += response.get("status_code") == 200
        for check in recorder.get("checks", {}).get(case_id, []):
            if found := check.get("failure_info", {}).get("failure"):
                cause = found["message"].strip().split("\n\n")[0]
                answer = _bytes(response.get("content"))[:300].decode(errors="replace")
                message = f"{found['title']} ({check['name']}): {cause}"
                message += f"\ngot {response.get('status_code')} {answer}"
                self._keep(label, found["title"], message, self._curl(exchange["request"]))

    def _keep(self, label: str, title: str, message: str, request: str) -> None:
        failures, found = self._results[label].failures, failure(message, request, self._admin_key)
        place = self._places.setdefault((label, title), len(failures))
        if place == len(failures):
            failures.append(found)
        elif len(found.request) < len(failures[place].request):
            failures[place] = found

    def _curl(self, request: Json) -> str:
        headers = {name: values[0] for name, values in request["headers"].items()}
        bearer = headers.get("Authorization")
        key = bearer and self._key_names.get(bearer, "UNKNOWN_KEY")
        return curl(request["method"], request["uri"], key, headers, _bytes(request.get("body")))


def _bytes(encoded: Json) -> bytes:
    return b64decode(encoded["$base64"]) if encoded else b""
