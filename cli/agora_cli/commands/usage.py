"""`agora usage`."""

import time

from agora.spend import cost_of, figure, grouped, summary, tokens_of
from agora_cli.commands.base import StaffVerb
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.inputs import moment
from agora_cli.core.options import Choice, option
from agora_generated.calls import identity, usage
from agora_generated.models.usage import Spend, UsageReport, UsageRow

_COLUMNS = ("turns", "time", "input", "cache read", "cache write", "output", "tokens", "cost")


class Usage(StaffVerb):
    """Add up what driven turns took: time, tokens by kind, and cost where the harness gives one.

    A figure that no turn gave is `unknown`, and one that some turns lack ends with +. The last
    column is what went on turns that moved nothing. A seat that is no operator sees only its own.
    """

    since = option("--since", "WHEN", "Such as 24h, today or 2027-01-31", kind=moment)
    by = option(
        "--by", "KIND", "What a row adds up", kind=Choice("seat", "task", "day"), default="seat"
    )
    team = option("--team", "CHANNEL", "Only the seats that are in this channel")

    def main(self) -> None:
        self.require("usage")
        offset = time.localtime().tm_gmtoff
        if not self.acts_as_seat or self.send(identity.whoami()).operator:
            call = usage.get_usage(by=self.by, since=self.since, utc_offset=offset, team=self.team)
        elif self.team:
            raise Failure("Only an operator can add up a team. Leave out --team to see your own.")
        else:
            call = usage.get_own_usage(by=self.by, since=self.since, utc_offset=offset)
        self.show(self.send(call), _show)


def _show(report: UsageReport) -> None:
    spent, since = report.spent, f" since {output.date(report.since)}" if report.since else ""
    if not spent.turns:
        output.say(f"no driven turn is recorded{since}")
        return
    rows = [(_name(row), *_cells(row.spent, row.unmoved)) for row in report.rows]
    total = (output.bold("total"), *_cells(spent, report.unmoved))
    output.table((report.by, *_COLUMNS, "moved nothing"), [*rows, total])
    notes = [f"Turns that ended{since}."] if since else []
    for what, turns in ("tokens", spent.turns_without_tokens), ("cost", spent.turns_without_cost):
        if turns:
            of_all = f"{turns:,} of {output.count(spent.turns, 'turn')}"
            notes.append(f"The harness gave no {what} for {of_all}.")
    if notes:
        output.say(output.dim(" ".join(notes)))


def _name(row: UsageRow) -> str:
    return "/".join(filter(None, (row.channel, row.key))) or "(no task)"


def _cells(spend: Spend, unmoved: Spend) -> list[str | None]:
    tokens = spend.tokens
    kinds = tokens.input, tokens.cache_read, tokens.cache_write, tokens.output
    return [
        grouped(spend.turns),
        output.span(spend.seconds),
        *(figure(count, spend.turns_without_tokens, grouped) for count in kinds),
        tokens_of(spend),
        cost_of(spend),
        summary(unmoved) if unmoved.turns else None,
    ]
