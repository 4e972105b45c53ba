"""The probes of `agora harness-check`. The detail of one that fails names the remedy."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from agora.errors import Error
from agora_cli.core.failures import Failure
from agora_cli.driving import abilities, prompts
from agora_cli.driving.journal import Journal
from agora_cli.driving.runner import Job, Runner
from agora_cli.driving.session import Session
from agora_cli.driving.startup import keyed_hub
from agora_cli.harnesses import programs
from agora_cli.harnesses.harness import Greeting, Harness
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.harnesses.turns import Invocation, Options, Turn
from agora_cli.reception import pidfiles

HELP_SECONDS, LIVE_SECONDS = 20, 300

Status = Literal["PASS", "WARN", "FAIL", "SKIP"]

_LONG_FLAG = re.compile(r"--[a-zA-Z][\w-]*")


@dataclass(frozen=True)
class Probe:
    id: str
    capability: str
    status: Status
    detail: str
    limitation: str | None


class _Finding(NamedTuple):
    status: Status
    detail: str
    limitation: str | None = None


@dataclass
class Probes:
    seat: LocalSeat
    harness: Harness
    options: Options
    _greeting: Greeting | None = field(default=None, init=False)

    def run(self, *, live: bool, commits: bool = False) -> list[Probe]:
        turn = _attempt(self._live_turn) if live else _Finding("SKIP", "Pass --live to run one.")
        findings = {
            "binary": _attempt(self._binary),
            "single-turn": _attempt(self._single_turn),
            "agora-runtime": _attempt(self._runtime),
            "tool-reach": _attempt(self._tool_reach),
            "identity": _attempt(self._identity),
            "evidence": self._evidence(turn.status),
            "continuity": _attempt(self._continuity),
            "knobs": _attempt(self._knobs),
            "live-turn": turn,
        }
        can = abilities.of_turn(self.seat, self.harness, self.options, commits=commits)
        for name, it in can._asdict().items():
            lacking = _Finding("WARN", it.detail, f"{name}={it.answer}")
            findings[name] = lacking if it.is_lacking else _Finding("PASS", it.detail)
        numbered = enumerate(findings.items(), 1)
        return [Probe(f"C{number}", name, *finding) for number, (name, finding) in numbered]

    def require_flags(self) -> None:
        """Fails unless the installed program can run a turn. It calls no model."""
        if (finding := self._single_turn()).status == "FAIL":
            raise Failure(finding.detail)

    def _binary(self) -> _Finding:
        program = self.harness.program
        if path := shutil.which(program):
            return _Finding("PASS", path)
        return _Finding("FAIL", f"`{program}` is not on PATH. To get it: {self.harness.install}.")

    def _single_turn(self) -> _Finding:
        if not shutil.which(self.harness.program):
            return _Finding("SKIP", "There is no program to ask.")
        self._greeting = self.harness.greet(self.seat, self.options)
        if self._greeting:
            return _Finding("PASS", self._greeting.detail)
        command = [self.harness.program, *self.harness.help_arguments]
        result = programs.run(command, HELP_SECONDS)
        remedy = f"Get a newer one: {self.harness.install}."
        if result.returncode:
            cause = programs.last_line(result.stderr)
            return _Finding("FAIL", f"`{' '.join(command)}` failed: {cause}. {remedy}")
        listed = set(_LONG_FLAG.findall(result.stdout + result.stderr))
        if not listed:
            return _Finding("WARN", "Its help lists no flags to compare with. Try --live.")
        argv = self._invocation(replace(self.options, extra=()), "earlier").argv
        if missing := [word for word in argv if _LONG_FLAG.fullmatch(word) and word not in listed]:
            return _Finding("FAIL", f"This version has no {', '.join(missing)}. {remedy}")
        return _Finding("PASS", "It has every flag that a turn uses.")

    def _runtime(self) -> _Finding:
        return _Finding("PASS", f"agora-mcp starts, on mcp {programs.check_mcp_server()}.")

    def _tool_reach(self) -> _Finding:
        if self.seat.mcp_program in self._binding():
            return _Finding("PASS", f"A turn is given {self.seat.mcp_program}.")
        remedy = "Give its own server Agora's tools."
        return _Finding("WARN", f"Agora cannot hand it tools. {remedy}", "tool-reach=unverified")

    def _identity(self) -> _Finding:
        binding = self._binding()
        if programs.without_keys(binding) != binding:
            return _Finding("FAIL", "A key would be passed to it. Take it out of the arguments.")
        if re.search(rf"AGORA_AGENT_ID\W+{re.escape(self.seat.id)}\W", binding):
            return _Finding("PASS", f"A turn acts as {self.seat.id}, and is passed no key.")
        detail = "Its own server decides the seat. Run one server for each."
        return _Finding("WARN", detail, "identity=process-scoped")

    def _evidence(self, live: Status) -> _Finding:
        if not self.harness.reports_tools:
            detail = "Turns are judged by their exit code and by what stays owed."
            return _Finding("WARN", detail, "evidence=exit-code-only")
        if live == "PASS":
            return _Finding("PASS", "Its events named the tool call.")
        return _Finding("WARN", "Its events should name tool calls. Only --live proves it.")

    def _continuity(self) -> _Finding:
        asks_to = self._invocation(self.options, "earlier") != self._invocation(self.options)
        if asks_to and (self._greeting is None or self._greeting.resumes):
            return _Finding("PASS", "A turn can resume the last one's conversation.")
        return _Finding("WARN", "Every turn starts afresh.", "continuity=none")

    def _knobs(self) -> _Finding:
        harness, base = self.harness, replace(self.options, model="one/model", extra=())
        changes = {"--model": replace(base, model="other/model")}
        changes["--harness-arg"] = replace(base, extra=("--key", "value"))
        if harness.takes_provider:
            changes["--provider"] = replace(base, provider="other")
        if harness.efforts:
            changes["--reasoning-effort"] = replace(base, effort="other")
        for level in harness.levels.keys() - {base.permissions}:
            changes[f"--permissions {level}"] = replace(base, permissions=level)
        plain = self._invocation(base)
        if idle := [name for name, it in changes.items() if self._invocation(it) == plain]:
            return _Finding("FAIL", f"{', '.join(idle)} changes nothing. Mend the adapter.")
        if warning := harness.model_warning(self.seat, self.options):
            return _Finding("WARN", warning)
        return _Finding(
            "PASS", f"These reach it: {', '.join(sorted(changes))}. Others are refused."
        )

    def _live_turn(self) -> _Finding:
        seat = self.seat
        keyed_hub(seat).whoami()
        # While this is held, the workspace's hooks start no listener for the turn to wait on. But
        # it would also end the listener of a session that is open.
        driving = pidfiles.of_driver(seat)
        if not pidfiles.of_listener(seat).holder():
            driving.take()
        try:
            session = Session(seat, self.harness, "check", rotate_after=1)
            runner = Runner(seat, self.harness, self.options, Journal(seat, quiet=True))
            outcome = runner.run(Job("check", prompts.PROBE, session, LIVE_SECONDS, "whoami"))
        finally:
            driving.release()
        remedy = f"Check that `{self.harness.program}` is logged in and has the model (--model)."
        if "whoami" in outcome.transcript.succeeded:
            return _Finding("PASS", "The model called whoami.")
        if fault := outcome.fault:
            return _Finding("FAIL", f"{fault.stage}/{fault.reason}: {fault.detail} {remedy}")
        if not self.harness.takes_seat:
            return _Finding("WARN", "The turn ended, but it prints no proof of a tool call.")
        return _Finding("FAIL", f"The turn shows no call of whoami. {remedy}")

    def _invocation(self, options: Options, session: str | None = None) -> Invocation:
        files = self.seat.file("drive", "check")
        turn = Turn(self.seat, options, prompts.PROBE, LIVE_SECONDS, session, files, "fresh", "-")
        return self.harness.invocation(turn)

    def _binding(self) -> str:
        """All that a turn is given: arguments, variables, files, and what setup writes."""
        invocation = self._invocation(self.options)
        server = self.harness.server(self.seat)
        given = [*invocation.argv, *invocation.env.values(), *invocation.files.values()]
        return "\n".join(map(str, [*given, server and server.value]))


def _attempt(probe: Callable[[], _Finding]) -> _Finding:
    try:
        return probe()
    except (Failure, Error) as error:
        return _Finding("FAIL", str(error))
