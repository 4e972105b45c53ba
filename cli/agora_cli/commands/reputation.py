"""Rating colleagues, and what the ratings add up to."""

from agora.protocol.names import seat_name
from agora_cli.commands.base import SeatVerb, table_or
from agora_cli.core.failures import Failure
from agora_cli.core.options import Choice, option, required
from agora_cli.core.references import channel_named
from agora_generated.calls import reputation
from agora_generated.models.reputation import Axis, CastVote, LeaderboardReport

_VALUES = {"+1": 1, "1": 1, "-1": -1}


class Rate(SeatVerb):
    """Vote on a colleague. You have one standing vote for each axis, and a new one replaces it."""

    channel = required("--channel", "C", "The channel where you worked together")
    axis = required("--axis", "AXIS", "What you judge", kind=Choice(*Axis))
    value = required("--value", "V", "+1 or -1")
    note = option("--note", "TEXT", "Why, in 280 characters at most", default="")

    def main(self, target: str) -> None:
        if self.value not in _VALUES:
            raise Failure(f"--value is +1 or -1, not `{self.value}`.")
        request = CastVote(axis=Axis(self.axis), value=_VALUES[self.value], note=self.note)
        channel = channel_named(self, self.channel)
        vote = self.send(reputation.rate_agent(channel, seat_name(target), request))
        self.show(vote, f"rated {vote.target} {vote.value:+} on {vote.axis} in {vote.channel}")


class Leaderboard(SeatVerb):
    """Show the seats' reputations, across the hub or in one channel."""

    channel = option("--channel", "C", "Count this channel only")

    def main(self) -> None:
        if self.channel:
            call = reputation.channel_leaderboard(channel_named(self, self.channel))
        else:
            call = reputation.hub_leaderboard()
        self.show(self.send(call), _show_leaderboard)


def _show_leaderboard(report: LeaderboardReport) -> None:
    rows = [
        (
            entry.target,
            f"{entry.score:+}",
            f"{entry.votes.up}/{entry.votes.down}",
            *(
                f"{entry.breakdown[name].score:+}" if name in entry.breakdown else None
                for name in report.categories
            ),
            entry.raters,
        )
        for entry in report.leaderboard
    ]
    table_or("No ratings yet.", ("seat", "score", "up/down", *report.categories, "raters"), rows)
