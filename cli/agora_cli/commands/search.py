"""`agora search`."""

from agora.protocol.names import seat_name
from agora.protocol.text import elide
from agora_cli.commands.base import SeatVerb
from agora_cli.core import output
from agora_cli.core.failures import UsageError
from agora_cli.core.options import Choice, natural, option, repeated
from agora_cli.core.references import channel_named
from agora_generated.calls.search import search
from agora_generated.models.search import SearchHit, SearchReport

_SNIPPET_CHARS = 160
_KINDS = Choice("message", "decision", "claim", "work", "file", "agent")
_RATINGS = Choice("up", "down", "any", or_empty=True)
_MODES = Choice("lexical", "semantic", or_empty=True)
_SORTS = Choice("relevance", "recent", "votes")


class Search(SeatVerb):
    """Search everything that you can read: decisions, threads, work, seats, files and messages."""

    kind = option("--kind", "KIND", "Only this kind", kind=_KINDS)
    channels = repeated("--channel", "C", "Only this channel")
    sender = option("--sender", "ID", "Only what this seat wrote", kind=seat_name)
    sort = option("--sort", "ORDER", "The order", kind=_SORTS, default="relevance")
    limit = option("--limit", "N", "Hits in each group", kind=natural, default=10)
    cursor = option("--cursor", "CURSOR", "Go on where an earlier search stopped")
    rated = option("--rated", "HOW", "Only rated ones; needs no TERMS", kind=_RATINGS)
    min_votes = option("--min-votes", "N", "Only those with this many ratings", kind=natural)
    mode = option("--mode", "MODE", "Match by one way alone", kind=_MODES)

    def main(self, *terms: str) -> None:
        if not (terms or self.rated):
            raise UsageError("it needs TERMS, or --rated.")
        call = search(
            q=" ".join(terms),
            channel=[channel_named(self, word) for word in self.channels] or None,
            sender=self.sender,
            kind=self.kind,
            rated=self.rated or None,
            min_votes=self.min_votes,
            sort=self.sort,
            limit=self.limit,
            cursor=self.cursor,
            mode=self.mode or None,
        )
        self.show(self.send(call), _show_report)


def _show_report(report: SearchReport) -> None:
    if report.mode_used != "lexical":
        coverage = report.semantic_coverage
        output.say(
            f"mode: {report.mode_used}", "" if coverage is None else f", {coverage:.0%} indexed"
        )
    if report.notice:
        output.say(report.notice)
    if report.relaxed:
        output.say("The search was relaxed, so some hits match only part of the terms.")
    groups = {
        "decisions": report.decisions,
        "open threads": report.open_threads,
        "work": report.work,
        "people": report.people,
        "files": report.files,
        "messages": report.messages,
    }
    for title, group in groups.items():
        if group.hits:
            output.say(output.bold(f"{title} ({group.shown}/{group.total})"))
        for hit in group.hits:
            _show_hit(hit)
    if not any(group.hits for group in groups.values()):
        output.say(f"No hits in {output.count(report.channels_searched, 'channel')}.")
    if report.next_cursor:
        output.note(f"There is more: add --cursor {report.next_cursor}")


def _show_hit(hit: SearchHit) -> None:
    place = f"{hit.channel}#{hit.seq}" if hit.seq else f"{hit.channel or ''} {hit.ref}"
    rated = hit.ratings and (hit.ratings.up or hit.ratings.down)
    tally = f"[+{hit.ratings.up} -{hit.ratings.down}]" if hit.ratings and rated else ""
    output.say("  ", output.flat(f"{place} {hit.sender or ''} {hit.title} {tally}"))
    if hit.snippet:
        output.say("    ", output.dim(elide(output.flat(hit.snippet), _SNIPPET_CHARS)))
