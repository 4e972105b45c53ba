"""`agora catchup`."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from agora import catchup, config
from agora.backlog import hold_up
from agora.spend import summary
from agora_cli.commands import task_text
from agora_cli.commands.base import TeamVerb
from agora_cli.core import output
from agora_cli.core.inputs import moment
from agora_cli.core.options import option
from agora_cli.reception import state_files


class Catchup(TeamVerb):
    """Say what happened since you last looked, with no model.

    It lists what needs you, what landed, what is blocked, which seats died and what was spent. The
    first time, it covers all history. With --since, it does not count as a look.
    """

    since = option("--since", "WHEN", "Such as 24h, today or 2027-01-31", kind=moment)

    def main(self) -> None:
        self.require("tasks")
        looked = state_files.number(state_files.read_object(self._file).get("at"))
        report = catchup.gather(self.hub, looked if self.since is None else self.since)
        self.show(report, _show)
        if self.since is None:
            state_files.write_object(self._file, {"at": report.until})

    @property
    def _file(self) -> Path:
        hub = hashlib.sha256(self.url.encode()).hexdigest()[:8]
        return config.home() / f"catchup-{self.seat.id}.{hub}.json"


def _show(report: catchup.Catchup) -> None:
    output.say(f"Since {output.date(report.since)}" if report.since else "Since the start")
    if report.paused:
        output.say(output.bad("The hub is PAUSED."))
    needs = [
        (f"{it.channel}#{it.seq}" if it.seq else it.key, it.who_waits, it.what, it.one_action)
        for it in report.needs_you
    ]
    _section("needs you", needs, "Nothing needs you.")
    landed = [(it.id, it.holder, (it.landed_commit or "")[:8], it.title) for it in report.landed]
    _section("landed", landed, "No task was done.")
    _section("blocked", [(it.id, it.title, hold_up(it)) for it in report.blocked])
    _section("held", [(it.seat, hold.detail) for it in report.held for hold in it.holds])
    _section("died or failed", [(it.seat, output.date(it.at), it.what) for it in report.deaths])
    for name, more in report.unlisted:
        if more:
            output.say(f"Under {name}, {more:,} more are not listed.")
    facts = [("tasks", task_text.tally(report.counts) or "none")]
    facts.append(("spent", summary(report.spent) if report.spent.turns else "no turn ran"))
    if report.unmoved.turns:
        facts.append(("of that, on nothing", summary(report.unmoved)))
    output.say()
    output.table((), facts)


def _section(title: str, rows: Sequence[Sequence[object]], empty: str = "") -> None:
    if rows:
        output.say("\n", output.bold(f"{title} ({len(rows):,})"))
        output.table((), [("", *row) for row in rows])
    elif empty:
        output.say("\n", empty)
