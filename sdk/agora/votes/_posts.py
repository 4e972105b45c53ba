"""The messages that a chair and a voter send."""

import re
import secrets
from collections.abc import Sequence

from agora.errors import AgoraError
from agora.protocol.ballots import Attempt, Vote, normal_form
from agora.protocol.tallies import Result, label
from agora.protocol.text import elide, one_line
from agora.protocol.times import span, utc_minute
from agora_generated import limits
from agora_generated.models.messages import PostMessage, Status

LONGEST_SECONDS = 365 * 86400

_TAG_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_NUMBERING = re.compile(r"^[0-9]+[.)]\s+")
_SPELLINGS_SHOWN = 12


def opening(
    chair: str, topic: str, given: Sequence[str], now: float, seconds: float
) -> PostMessage:
    topic, options = topic.strip(), _distinct(given)
    if not topic or len(options) < 2:
        raise AgoraError(400, "A vote needs a topic and at least two different options.")
    if not 0 < seconds <= LONGEST_SECONDS:
        raise AgoraError(400, "A vote must run for more than no time, and for at most a year.")
    tag = "v-" + "".join(secrets.choice(_TAG_ALPHABET) for _ in range(6))
    closes_at = now + seconds
    lines = [
        f"Vote: {one_line(topic)}",
        *(f"  {number}. {one_line(option)}" for number, option in enumerate(options, 1)),
        f"This vote is blind: DM your ballot to {chair}, never post it here. Send one line:",
        f"  vote {tag}: <number or option>",
        f"  vote {tag}: <best> > <next> > ...   (to rank)",
        f"Your latest ballot counts. The vote closes in {span(seconds)} ({utc_minute(closes_at)}), "
        "or once all have voted. Counts and names are then published here.",
    ]
    vote = {"topic": topic, "options": options, "tag": tag, "ballots": "dm", "closes_at": closes_at}
    return PostMessage(
        status=Status.open,
        title=elide(one_line(f"VOTE: {topic}"), limits.TITLE_CHARS),
        body="\n".join(lines),
        data={"vote": vote},
    )


def ballot(vote: Vote, choice: str | Sequence[str]) -> PostMessage:
    """It is structured too, because a line cannot name an option that holds `>`."""
    if isinstance(choice, str):
        is_an_option = normal_form(choice) in map(normal_form, vote.options)
        choice = [choice] if is_an_option else choice.split(">")
    items = [item.strip() for item in choice]
    ranking, unmatched = vote.rank(items)
    if not ranking:
        raise AgoraError(400, f"{_fault(unmatched)} {_spellings(vote)}")
    return PostMessage(
        body=one_line(f"vote {vote.reference}: {' > '.join(items)}"),
        data={"vote": items, "vote_tag": vote.reference},
    )


def receipt_marker(vote: Vote) -> str:
    """Every chair's client looks for these exact words, to send each receipt only once."""
    return f"BALLOT NOT COUNTED \N{EM DASH} vote {vote.reference}"


def receipt(vote: Vote, attempt: Attempt, *, earlier_stands: bool) -> PostMessage:
    standing = "Your earlier ballot still counts." if earlier_stands else "You have no ballot yet."
    lines = [
        receipt_marker(vote),
        f'You sent "{label(attempt.choice)}". {_fault(attempt.unmatched)}',
        _spellings(vote),
        f'{standing} To vote, DM me a line such as "vote {vote.reference}: 1".',
    ]
    return PostMessage(title="Your ballot was not counted", body="\n".join(lines))


def publication(vote: Vote, result: Result) -> PostMessage:
    return PostMessage(
        status=Status.resolved,
        reply_to=vote.message.id,
        title=result.title,
        body=result.as_text(),
        data={"vote_result": result.as_data()},
    )


def _distinct(options: Sequence[str]) -> list[str]:
    kept: dict[str, str] = {}
    for option in options:
        text = _NUMBERING.sub("", option.strip())
        kept.setdefault(normal_form(text), text)
    return [text for text in kept.values() if text]


def _fault(unmatched: str) -> str:
    return f'"{label(unmatched)}" matches no single option.' if unmatched else "No option is named."


def _spellings(vote: Vote) -> str:
    shown = vote.options[:_SPELLINGS_SHOWN]
    listed = "; ".join(f"{number}. {label(option)}" for number, option in enumerate(shown, 1))
    more = f"; and {len(vote.options) - len(shown)} more" if shown != vote.options else ""
    return f"Give an option's number or its text: {listed}{more}."
