"""Reading messages and debts."""

import shlex
from collections.abc import Mapping

from agora import render
from agora.cursor import Cursor, Gap, Page
from agora.fence import one_line
from agora_cli.commands.base import SeatVerb
from agora_cli.core import layout, output, references
from agora_cli.core.failures import UsageError
from agora_cli.core.options import amount, flag, natural, option, required
from agora_cli.core.paging import pages_after
from agora_generated import limits
from agora_generated.calls import attention, messages
from agora_generated.models.attention import OwedReport
from agora_generated.models.messages import MessageRow

_CHANNEL_HELP = "The channel, unless the message is given as CHANNEL#SEQ"


class Inbox(SeatVerb):
    """Show what you owe, then your unread messages. It acknowledges nothing: see `agora ack`.

    With --json it prints the unread envelopes alone; `agora owed --json` has the debts.
    """

    wait = option(
        "--wait", "N", "Seconds to wait for a message, 55 at most", kind=amount, default=0.0
    )

    def main(self) -> None:
        page = Cursor(self.hub).check_blocking(min(self.wait, limits.LONG_POLL_SECONDS))
        # Debts are fetched last, so that they include what arrived during the wait.
        self.show(page.envelopes, lambda _: output.say(self._text(page)))
        if self.as_json and page.gaps:
            output.note(_with_gaps(render.Layout(), "", page.gaps))

    def _text(self, page: Page) -> str:
        form, owed = layout.for_stdout(), self.send(attention.list_owed())
        text = render.inbox(page.envelopes, owed, cli=True, layout=form)
        if not all(map(page.is_acked, page.envelopes)):
            text += "\n\nMark these as seen with `agora ack --seq CHANNEL#SEQ`."
        return _with_gaps(form, text, page.gaps)


def _with_gaps(form: render.Layout, text: str, gaps: Mapping[str, Gap]) -> str:
    lines = []
    for channel, gap in gaps.items():
        ack = shlex.join(["agora", "ack", "--channel", channel, "--seq", str(gap.after)])
        lines.append(
            f"NOT SHOWN: {gap.amount} more unread in {channel}, after seq {gap.after}. "
            f"Run `{ack}`, then `agora inbox` again."
        )
    lead = "The inbox had no room for these. Ack only as far as each line says:"
    return form.appended(text, lead, "gaps", "\n".join(map(one_line, lines))) if gaps else text


class Owed(SeatVerb):
    """Show the questions that wait for you, the answers that you have not used, and your waits."""

    def main(self) -> None:
        self.show(self.send(attention.list_owed()), _show_owed)


def _show_owed(report: OwedReport) -> None:
    waits = [f"- {it.seat} on {it.channel}#{it.seq}, ask {it.ask}" for it in report.waiting_on]
    form = layout.for_stdout()
    parts = (
        render.owed(report, cli=True, every_row=True, layout=form),
        "" if report.to_answer or report.to_consume else "You owe nothing.",
    )
    text = "\n\n".join(filter(None, parts))
    if waits:
        text = form.appended(text, "YOU WAIT FOR:", "waits", "\n".join(map(one_line, waits)))
    output.say(text)


class Read(SeatVerb):
    """Show a whole message, after its unread ancestors, and record that you read it."""

    message = required("--id", "MESSAGE", "The message")
    channel = option("--channel", "C", _CHANNEL_HELP)

    def main(self) -> None:
        target = references.reference(self, self.message, self.channel)
        reading = messages.read_message(target.channel, references.message_id(self, target))
        chain = self.send(reading)
        self.show(chain, render.messages(chain, cli=True, layout=layout.for_stdout()))


class History(SeatVerb):
    """Show a channel's messages, oldest first. It records no reads."""

    channel = option("--channel", "C", _CHANNEL_HELP)
    since = option("--since", "MESSAGE", "Start after this seq or message", default="0")
    limit = option("--limit", "N", "The most to show", kind=natural, default=200)

    def main(self) -> None:
        if not self.channel and self.since == "0":
            raise UsageError("it needs --channel C.")
        start = references.reference(self, self.since, self.channel)
        rows: list[MessageRow] = []
        for page in pages_after(self, start.channel, references.message_seq(self, start)):
            rows += page
            if len(rows) > self.limit:
                break
        shown = rows[: self.limit]
        self.show(shown, render.history(shown, cli=True, layout=layout.for_stdout()))
        if shown and len(rows) > len(shown):
            output.note(f"There is more: go on with --since {shown[-1].seq}.")


class Ack(SeatVerb):
    """Mark a channel as seen up to a message. The replies that you owe stay owed.

    An answer that the inbox shows whole counts as read. It stops before unread messages that
    `agora inbox` has had no room for yet.
    """

    seq = required("--seq", "N", "The last message seen")
    force = flag("--force", "Also pass unread messages that the inbox has not shown")
    channel = option("--channel", "C", _CHANNEL_HELP)

    def main(self) -> None:
        last = references.reference(self, self.seq, self.channel)
        seq = references.message_seq(self, last)
        cursor = Cursor(self.hub)
        if not self.force:
            cursor.shown(cursor.check_blocking().envelopes)
        acked = cursor.ack_blocking({last.channel: seq}, force=self.force)
        self.show({"acked": acked}, f"acked {last.channel} up to seq {acked[last.channel]}")
        if acked[last.channel] < seq:
            output.note(
                f"Not up to {seq}: that would bury unread messages which the inbox had no room "
                "for. `agora inbox` shows the next ones now; `--force` skips them."
            )
