"""`agora drive`."""

import contextlib
import math
import os
import re
import shutil
from pathlib import Path

from agora import config
from agora._paths import user_path
from agora.config import SeatRecord
from agora.errors import Error
from agora_cli.command import Command
from agora_cli.failures import Failure, UsageError
from agora_cli.harnesses import footprint, programs, rules
from agora_cli.harnesses.edits import Edits
from agora_cli.harnesses.harness import Harness, named
from agora_cli.harnesses.seat import Seat
from agora_cli.harnesses.turns import Options
from agora_cli.options import Choice, amount, flag, natural, option, repeated
from agora_cli.reception import pidfiles, sources, state, stopping, whose
from agora_cli.reception.driving.journal import Journal
from agora_cli.reception.driving.loop import Driver, Settings
from agora_cli.reception.driving.runner import Runner
from agora_cli.reception.hub import SeatHub
from agora_cli.reception.listener import DEBOUNCE_SECONDS, UPKEEP_SECONDS, Every, Listener

LONGEST_CHUNK_SECONDS = 3600
_DEFAULT_LOG = "<default>"
_SANDBOX_LEVELS = {"enabled": "write", "disabled": "all", "none": "all"}


class HarnessCommand(Command):
    """The options that say how a harness's turn is run."""

    agent = option("--as", "ID", "The seat (default: this folder's)")
    url = option("--url", "URL", "The hub (default: this folder's)")
    model = option("--model", "M", "The model")
    provider = option("--provider", "P", "The model's provider, for harnesses that have several")
    effort = option("--reasoning-effort", "LEVEL", "In the harness's own words")
    permissions = option(
        "--permissions",
        "LEVEL",
        "What a turn may do (default: write, if the harness has it)",
        kind=Choice("read", "write", "all"),
    )
    harness_args = repeated("--harness-arg", "KEY=VALUE", "Passed to the harness as --KEY VALUE")
    sandbox = option("--sandbox", "MODE", "", kind=Choice(*_SANDBOX_LEVELS))

    def options_for(self, harness: Harness) -> Options:
        level = _SANDBOX_LEVELS.get(self.sandbox or "")
        if level and self.permissions not in (None, level):
            raise Failure("--sandbox and --permissions disagree. Pass only --permissions.")
        extra = []
        for pair in self.harness_args:
            key, equals, value = pair.partition("=")
            if not (equals and re.fullmatch(r"-*\w[\w.-]*", key)):
                raise Failure(f"--harness-arg takes KEY=VALUE, not `{pair}`.")
            extra += [f"--{key.lstrip('-')}", value]
        level = self.permissions or level
        return harness.options(level, self.model, self.provider, self.effort, extra)


class Drive(HarnessCommand):
    """Run this folder's seat unattended: wait for a message, run one harness turn, and repeat.

    Waiting calls no model. A turn that does not get through to the hub is tried again after 60 s,
    doubling to 900 s.
    """

    long_running = True

    harness = option("--harness --framework", "NAME", "Needed if several are wired here")
    max_wait = option(
        "--max-wait", "S", "The longest idle pass", kind=amount, default=Settings.max_wait
    )
    debounce = option(
        "--debounce", "S", "Gather a burst into one turn", kind=amount, default=DEBOUNCE_SECONDS
    )
    turn_budget = option(
        "--turn-budget", "N", "Reception turns an hour", kind=natural, default=Settings.turn_budget
    )
    broadcast_budget = option(
        "--broadcast-turn-budget",
        "N",
        "Turns an hour for messages to a whole room",
        kind=natural,
        default=Settings.broadcast_budget,
    )
    work_budget = option(
        "--work-budget", "N", "Work chunks an hour", kind=natural, default=Settings.work_budget
    )
    reception_timeout = option(
        "--reception-timeout",
        "S",
        "The limit of one reception turn",
        kind=amount,
        default=Settings.reception_timeout,
    )
    work_timeout = option(
        "--work-timeout", "S", "The limit of one chunk", kind=amount, default=Settings.work_timeout
    )
    session_rotate = option(
        "--session-rotate",
        "N",
        "Turns in one harness session; 0 for no limit",
        kind=natural,
        default=Settings.session_rotate,
    )
    initiative = flag("--initiative", "After 15 idle minutes, give the seat one turn to find work")
    force = flag("--force", "Start although an interactive listener is armed")
    turn_log = option(
        "--turn-log", "PATH", "Append each turn's events (default: in the home)", bare=_DEFAULT_LOG
    )
    once = flag("--once", "Run one turn now; exit 0 if it passed")
    max_turns = option("--max-turns", "N", "Exit after this many turns and chunks", kind=natural)
    headless = flag("--headless", "")

    def main(self, harness: str | None = None) -> int:
        settings = self._settings()
        record = footprint.wired(Path.cwd())
        chosen = self._chosen(harness, record)
        options = self.options_for(chosen)
        seat = whose.driven_seat(self.agent, self.url, record)
        if not shutil.which(chosen.program):
            raise Failure(f"`{chosen.program}` is not on PATH. To get it: {chosen.install}.")
        runner = Runner(seat, chosen, options, Journal(seat, self._log_path(seat)))
        stopping.on_signals()
        try:
            with contextlib.ExitStack() as cleanup:
                self._take_the_seat(runner, cleanup)
                code = self._drive(runner, settings)
        except stopping.Stopped as stopped:
            runner.journal.say("event=stopped", reason="signal")
            return stopped.exit_code
        runner.journal.say("event=stopped", reason="once" if self.once else "max-turns")
        return code

    def _settings(self) -> Settings:
        if not (0 < self.work_timeout <= LONGEST_CHUNK_SECONDS):
            raise Failure(f"--work-timeout must be above 0 and at most {LONGEST_CHUNK_SECONDS}.")
        if not (self.max_wait and self.reception_timeout):
            raise Failure("--max-wait and --reception-timeout must be above 0.")
        return Settings(
            max_wait=self.max_wait,
            turn_budget=self.turn_budget,
            broadcast_budget=self.broadcast_budget,
            work_budget=self.work_budget,
            reception_timeout=self.reception_timeout,
            work_timeout=self.work_timeout,
            session_rotate=self.session_rotate,
            initiative=self.initiative,
        )

    def _chosen(self, operand: str | None, record: SeatRecord | None) -> Harness:
        if operand and self.harness not in (None, operand):
            raise UsageError(f"both {operand} and --harness {self.harness} are named.")
        wired = record.harnesses if record else ()
        only = wired[0] if len(wired) == 1 else record and record.default_drive_harness
        name = operand or self.harness or only
        if not name and wired:
            raise Failure(f"Several harnesses are wired here. Pass --harness: {', '.join(wired)}.")
        if not name or named(name).name not in wired:
            raise Failure(
                f"{Path.cwd()} is not wired for {name or 'any harness'}. "
                f"Run `agora setup ID --harness {name or 'NAME'}` here first."
            )
        return named(name)

    def _log_path(self, seat: Seat) -> Path | None:
        if self.turn_log == _DEFAULT_LOG:
            return seat.file("drive", "turns.jsonl")
        return user_path(self.turn_log).absolute() if self.turn_log else None

    def _take_the_seat(self, runner: Runner, cleanup: contextlib.ExitStack) -> None:
        seat = runner.seat
        driving, listening = (
            kind(seat.home, seat.id) for kind in (pidfiles.of_driver, pidfiles.of_listener)
        )
        cleanup.callback(driving.release)
        if not driving.take():
            raise Failure(f"Process {driving.holder()} already drives {seat.id}. Stop it first.")
        heard = state.listener(seat.id)
        if heard.startswith("armed") and not self.force:
            raise Failure(
                f"Process {listening.holder()} listens for {seat.id} in an interactive session, so "
                "both would answer. Close that session, or pass --force."
            )
        if heard != "-" and (listening.age() or 0) < state.FRESH_SECONDS:
            runner.journal.warn(
                "recent-listener", "An interactive session may still use this seat."
            )
        cleanup.callback(listening.release)
        listening.take()
        runner.chores.extend(Every(UPKEEP_SECONDS, it.keep) for it in (driving, listening))

    def _drive(self, runner: Runner, settings: Settings) -> int:
        seat = runner.seat
        mcp_sdk = programs.check_mcp_server()
        hub = keyed_hub(seat)
        source = sources.open_source(seat, hub)
        listener = Listener(seat, hub, source, important_only=True, debounce=self.debounce)
        listener.chores += runner.chores
        if not self.once:
            listener.forget_debts()
            source.wait_until_ready(0)
            listener.note_place()
            listener.save()
        self._say_ready(runner, mcp_sdk)
        _refresh_mission(runner, hub)
        driver = Driver(runner, hub, listener, settings)
        if self.once:
            return 0 if driver.run_once() else 1
        while driver.turns < (self.max_turns or math.inf):
            driver.step()
        return 0

    def _say_ready(self, runner: Runner, mcp_sdk: str) -> None:
        seat, harness, options, journal = (
            runner.seat,
            runner.harness,
            runner.options,
            runner.journal,
        )
        journal.say(
            "event=ready status=ok",
            harness=harness.name,
            hub=seat.url,
            mcp="required",
            mcp_sdk=mcp_sdk,
            mcp_command=seat.mcp_program,
            permissions=options.permissions,
            model=options.model or "harness-default",
            provider=options.provider,
            reasoning_effort=options.effort,
            work_budget=f"{self.work_budget}/h",
        )
        if harness.takes_provider and not options.model:
            journal.warn("no-model", f"{harness.name}'s default may be too weak. Pass --model.")
        if harness.takes_provider and options.effort:
            journal.warn("advisory-knob", "The provider may ignore --reasoning-effort.")
        if not harness.takes_seat:
            journal.warn("identity-scope", f"{harness.name}'s own server decides the seat.")
        if (log := self._log_path(seat)) and log.is_relative_to(seat.workspace):
            journal.warn("turn-log-in-workspace", f"The model can read and commit {log}.")


def keyed_hub(seat: Seat) -> SeatHub:
    """With the key that the turn's MCP server will find, which is never the environment's."""
    os.environ.pop("AGORA_API_KEY", None)
    return SeatHub(seat.url, seat.id, config.seat_key(seat.url, seat.id, about=seat.about), 10)


def _refresh_mission(runner: Runner, hub: SeatHub) -> None:
    record = footprint.wired(runner.seat.workspace)
    try:
        mission = hub.whoami().mission
        edits = Edits(runner.seat.workspace)
        if record and record.agent_id == hub.agent_id:
            rules.set_mission(edits, runner.harness, mission)
        status = "updated" if edits.save() else "unchanged"
    except (Error, Failure) as error:
        runner.journal.say("event=mission", status="skipped", detail=str(error))
        return
    runner.journal.say("event=mission", status=status)
    if not mission.strip():
        runner.journal.warn("no-mission", "The seat has no mission. Give it one: `agora mission`.")
