"""The hub's summaries of what is going on."""

from collections.abc import Sequence

from agora import render
from agora.protocol.text import elide
from agora_cli.commands.base import SeatVerb, TeamVerb
from agora_cli.core import layout, output
from agora_cli.core.options import required
from agora_cli.core.references import channel_named
from agora_generated.calls import views
from agora_generated.models import views as wire

_PROPOSALS_SHOWN = 15
_BAR_CHARS = 30
_VALUE_CHARS = 200
_STATES = {
    "active": "in progress",
    "blocked": "blocked",
    "review": "in review",
    "rejected": "rejected",
    "abandoned": "abandoned",
    "done": "done lately",
}


class Board(TeamVerb):
    """Show what waits for you, and what is to do, in progress, blocked, in review and done."""

    def main(self) -> None:
        self.show(self.send(views.get_board()), _show_board)


class Desk(TeamVerb):
    """Show everything that waits for an operator, with the one action that frees each."""

    def main(self) -> None:
        self.show(self.send(views.get_desk()), _show_desk)


class Stats(SeatVerb):
    """Show whether anything is happening: messages by the minute, and who sent them."""

    def main(self) -> None:
        self.show(self.send(views.get_activity()), _show_activity)


class Digest(SeatVerb):
    """Fold a channel into its open questions, settled threads and recorded decisions."""

    channel = required("--channel", "C", "The channel")

    def main(self) -> None:
        digest = self.send(views.channel_digest(channel_named(self, self.channel)))
        self.show(digest, render.digest(digest, layout=layout.for_stdout()))


class Work(SeatVerb):
    """Show the claims, decisions and messages that cite a work item, such as api-12."""

    def main(self, item_id: str) -> None:
        self.show(self.send(views.get_work(item_id)), _show_trail)


def _section(title: str, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        output.say("\n", output.bold(title))
        output.table((), [("", *row) for row in rows])


def _show_board(board: wire.Board) -> None:
    counts, to_do = board.counts, output.figure(board.counts, "backlog")
    if board.paused:
        output.say(output.bad("The hub is PAUSED."))
    claims = [*board.in_progress, *board.finished]
    groups = {
        title: [_claim(it) for it in claims if (it.state or "active") == state]
        for state, title in _STATES.items()
    }
    for it in board.pending_review:
        groups[_STATES[it.state or "review"]].append(_claim(it))
    done = groups.pop("done lately")
    tally = [f"{len(rows)} {title}" for title, rows in groups.items() if rows or "in " in title]
    output.say(
        f"board of {board.viewer}: {counts.pending_on_me} pending on you, {counts.queue} queued, "
        f"{counts.proposals} proposed, {to_do} to do, {', '.join(tally)}, "
        f"{counts.done_total} decided"
    )
    _section("pending on you", [_question(it) for it in board.pending_on_me])
    _section("queue", [_queued(it) for it in board.queue])
    proposals = board.proposals[:_PROPOSALS_SHOWN]
    _section(f"proposals ({len(proposals)} of {counts.proposals})", [*map(_question, proposals)])
    _section(
        f"to do ({len(board.backlog)} of {to_do})",
        [(it.channel, it.task, it.state, it.owner, it.title) for it in board.backlog],
    )
    for title, rows in groups.items():
        _section(title, rows)
    _section("done lately", done)
    _section(
        f"decided ({counts.done_shown} of {counts.done_total})",
        [(it.channel, it.key, f"v{it.version}", it.updated_by) for it in board.done],
    )


def _claim(row: wire.BoardClaim) -> Sequence[object]:
    return row.channel, row.task, row.owner, row.title, row.why or row.review or ""


def _question(row: wire.BoardQuestion) -> Sequence[object]:
    age = output.span(row.age_minutes * 60)
    return (
        f"{row.channel}#{row.seq}",
        row.sender,
        output.bad(f"{age} ESCALATED") if row.escalated else age,
        f"asks {','.join(row.pending_asks)}" if row.pending_asks else "",
        row.q,
    )


def _queued(row: wire.BoardQueued) -> Sequence[object]:
    options = row.get("options")
    terms = {
        "tier": row.get("tier"),
        "options": " | ".join(map(str, options)) if isinstance(options, list) else options,
        "default": row.get("default"),
    }
    stated = "; ".join(f"{name}: {value}" for name, value in terms.items() if value)
    return row.channel, row.key, row.q, stated


def _show_desk(desk: wire.Desk) -> None:
    output.say(f"desk: {desk.counts.rows} waiting, {desk.counts.satisfied} satisfied")
    _section("waiting", [_desk_row(it) for it in desk.rows])
    _section("satisfied, and can be closed", [_desk_row(it) for it in desk.satisfied])


def _desk_row(row: wire.DeskRow) -> Sequence[object]:
    place = f"{row.channel}#{row.seq}" if row.seq else f"{row.channel} {row.key}"
    waits = f"{row.who_waits} waits for {row.operator}"
    return place, output.span(row.age_minutes * 60), waits, row.what, row.one_action


def _show_activity(activity: wire.Activity) -> None:
    output.say(output.bold(activity.verdict))
    rates, totals = activity.rate_per_minute, activity.totals
    _show_slots("by the minute", activity.per_minute, totals.last_10m, rates.last_10m)
    _show_slots("by ten minutes", activity.per_bucket, totals.last_60m, rates.last_60m)
    senders = ", ".join(activity.active_seats) or "none that you share a channel with"
    output.say(f"\n{output.count(activity.active_seat_count, 'active sender')}: {senders}")
    if activity.quiet_for_seconds is not None:
        output.say(f"silent for {activity.quiet_for_seconds // 60:.0f} min")


def _show_slots(
    title: str, slots: list[wire.ActivitySlot], total: wire.ActivityTally, rate: float
) -> None:
    scale = _BAR_CHARS / max([_BAR_CHARS, *(slot.total for slot in slots)])
    rows = [(it.label, it.total, it.public, it.dm, "#" * round(it.total * scale)) for it in slots]
    output.say("")
    output.table(
        (title, "total", "public", "dm", ""),
        [*rows, ("in all", total.total, total.public, total.dm, f"{rate:g} a minute")],
    )


def _show_trail(trail: wire.WorkTrail) -> None:
    output.say(
        f"{trail.item_id}: {output.count(len(trail.claims), 'claim')}, "
        f"{output.count(len(trail.decisions), 'decision')}, "
        f"{output.count(len(trail.messages), 'message')}"
    )
    parts = {"item": trail.work_rows, "claims": trail.claims, "decisions": trail.decisions}
    for title, entries in parts.items():
        _section(title, [_entry(it) for it in entries])
    _section(
        "messages",
        [(f"{it.channel}#{it.seq}", it.sender, it.status, it.title) for it in trail.messages],
    )


def _entry(entry: wire.WorkEntry) -> Sequence[object]:
    value = elide(output.as_json(entry.value, indent=None), _VALUE_CHARS)
    return entry.channel, entry.key or "", f"v{entry.version}", entry.updated_by, value
