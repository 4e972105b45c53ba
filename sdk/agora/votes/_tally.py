"""What one seat may know of a vote at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from agora.protocol.ballots import Vote
from agora.protocol.tallies import Ballots, Count, Result, first_choices, label, standings
from agora.protocol.times import span

_BLIND = "This vote is blind: only its chair sees the ballots until the result is published."


@dataclass(frozen=True)
class Tally:
    """A closed vote has a `result`. A running one has a `count`, but only for its chair."""

    vote: Vote
    at: float
    count: Count | None = None
    public_voters: tuple[str, ...] = ()
    """Those who gave their ballot away in the channel."""
    result: Result | None = None
    published_seq: int | None = None
    just_published: bool = False
    """This very call published the result."""

    @property
    def closed(self) -> bool:
        return self.result is not None

    def as_dict(self) -> dict[str, Any]:
        """The answer of the `tally_vote` and `close_vote` tools."""
        if self.result is not None:
            result = self.result.as_data()
            news = _publication(result) if self.just_published else {}
            counts = _counts(self.result.options, self.result.ballots)
            closed = {"closed": True, "published_seq": self.published_seq, "counts": counts}
            return {**closed, **news, "result": result}
        running = {"closed": False, "chair": self.vote.chair, "closes_at": self.vote.closes_at}
        return running | (_progress(self.count) if self.count else {"blind": True, "note": _BLIND})

    def as_text(self) -> str:
        """Lines for people. They quote members' words."""
        vote, count = self.vote, self.count
        if self.result is not None:
            place = f"{vote.message.channel}#{self.published_seq}"
            return f"{self.result.as_text()}\nPublished as {place}."
        lines = [f"Vote {label(vote.reference)}, chaired by {vote.chair}: {label(vote.topic)}"]
        lines += standings(vote.options, count.ballots, len(count.rejected)) if count else [_BLIND]
        groups = {
            "Voted in public": self.public_voters,
            "Waiting for": count.waiting if count else (),
            "Commented without voting": count.commenters if count else (),
            "Latest ballot unreadable": sorted(count.unreadable) if count else (),
        }
        lines += [f"{name}: {', '.join(seats)}." for name, seats in groups.items() if seats]
        return "\n".join([*lines, self._time_left()])

    def _time_left(self) -> str:
        if self.vote.closes_at is None:
            return "It has no deadline."
        left = self.vote.closes_at - self.at
        return f"It closes in {span(left)}." if left > 0 else "Its deadline has passed."


def _publication(result: dict[str, Any]) -> dict[str, Any]:
    figures = {name: value for name, value in result.items() if name.startswith("ballots")}
    rejected = {"rejected_ballots": result["rejected"]} if "rejected" in result else {}
    return {"reason": result["closed"], **figures, **rejected}


def _counts(options: Sequence[str], ballots: Ballots) -> dict[str, int]:
    firsts = zip(options, first_choices(options, ballots), strict=True)
    return {option: len(voters) for option, voters in firsts}


def _progress(count: Count) -> dict[str, Any]:
    return {
        "counts": _counts(count.vote.options, count.ballots),
        "ballots": {voter: list(ranking) for voter, ranking in count.ballots.items()},
        "waiting": count.waiting,
        "rejected_ballots": len(count.rejected),
        "rejected_detail": [
            {"voter": voter, "item": label(attempt.unmatched)}
            for voter, attempt in sorted(count.unreadable.items())
        ],
        **count.counters(),
        "commenters": count.commenters,
    }
