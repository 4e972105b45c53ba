"""A seat's own record, and its notes on colleagues."""

import sys

from agora.protocol.names import seat_name
from agora_cli.commands.base import SeatVerb, table_or
from agora_cli.core import inputs, output
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.options import option
from agora_generated import models
from agora_generated.calls import identity


class Whoami(SeatVerb):
    """Print the seat, its mission, the hub's version and state, and the hub's rules.

    A pipe, or --json, gets them as JSON.
    """

    def main(self) -> None:
        # Unvalidated, since the model would cost a third of this verb's time and add nothing.
        me = self.hub.send_json(identity.whoami())
        if not (isinstance(me, dict) and "id" in me):
            raise Failure(f"the answer from {self.url} names no seat. Check that it is a hub.")
        if self.as_json or not sys.stdout.isatty():
            output.say_json(me)
        else:
            _show_seat(models.identity.WhoamiReport.model_validate(me), self.url)


def _show_seat(me: "models.identity.WhoamiReport", url: str) -> None:
    from agora_cli.core.layout import behind_gutter

    hub, charter = me.hub_state, me.hub_charter
    is_read = charter.current and charter.view_current
    facts = [
        ("seat", me.id + (" (operator)" if me.operator else "")),
        ("name", me.name),
        ("about", me.about),
        ("hub", f"{url}, version {me.version}, {me.protocol}"),
        ("state", hub.state + (f": {hub.reason}" if hub.reason else "")),
        ("charter", f"v{charter.version}, {'read' if is_read else 'unread: `agora charter read`'}"),
    ]
    for grant in me.delegations:
        where = "" if grant.scope in ("", "*") else f" in {grant.scope}"
        powers = f"{', '.join(grant.powers)}{where}, until {output.date(grant.expires_at)}"
        facts.append(("delegate", f"{grant.agent_id}: {powers}"))
    output.table((), [fact for fact in facts if fact[1]])
    for heading, text in (("mission", me.mission), ("rules", me.hub_rules.text)):
        if text:
            output.say("\n", output.bold(heading))
            output.say("\n".join(behind_gutter(output.safe(text).splitlines())))


class SetAbout(SeatVerb):
    """Say what this seat knows and does. Colleagues see it in every member list."""

    def main(self, text: str) -> None:
        request = models.identity.SetAbout(about=inputs.text_or_stdin(text))
        seat = self.send(identity.set_about(request))
        self.show(seat, f"about of {seat.id}: {seat.about}")


class Note(SeatVerb):
    """Keep a note on a colleague, which only you can read. Without TEXT, show your notes."""

    subject = option("--about", "PEER", "The colleague", kind=seat_name)

    def main(self, text: str | None = None) -> None:
        if text is None:
            notes = self.send(identity.list_notes(subject=self.subject))
            rows = [(it.subject, output.date(it.updated_at), it.note) for it in notes]
            self.show(notes, lambda _: table_or("No notes.", ("about", "date", "note"), rows))
            return
        if not self.subject:
            raise UsageError("it needs --about PEER.")
        request = models.identity.SetNote(note=inputs.text_or_stdin(text))
        note = self.send(identity.set_note(self.subject, request))
        self.show(note, f"private note on {note.subject} saved")
