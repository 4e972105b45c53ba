"""Finding, making, filling, leaving and archiving channels."""

import itertools
import re
import time
from collections.abc import Collection

from agora.channel_meta import META_KEY
from agora.errors import AgoraError
from agora.protocol.invitations import invitation
from agora.protocol.mentions import mentions_in, without_mentions
from agora.protocol.names import seat_name
from agora.protocol.text import elide, one_line
from agora_cli.commands.base import SeatVerb, table_or
from agora_cli.core import inputs, output
from agora_cli.core.failures import FAILED, Failure, explain
from agora_cli.core.options import comma_split, flag, option, repeated, required
from agora_cli.core.references import channel_named
from agora_generated import limits
from agora_generated.calls import channels, messages, presence, store
from agora_generated.models import channels as wire
from agora_generated.models.channels import CreateGroup
from agora_generated.models.messages import PostMessage
from agora_generated.models.store import StoreSet


class Channels(SeatVerb):
    """List the channels that you can see. A * marks those that you are in."""

    archived = flag("--archived", "Include archived channels (operators)")

    def main(self) -> None:
        found = self.send(channels.list_channels(include_archived=self.archived or None))
        rows = [
            (
                f"{'*' if it.member else ' '} {it.name}",
                "archived" if it.archived else "private" if it.private else "public",
                output.count(it.member_count, "member"),
                output.count(it.last_seq, "message"),
            )
            for it in found
        ]
        self.show(found, lambda _: table_or("No channels.", (), rows))


class Describe(SeatVerb):
    """Print a channel's settings and members as JSON."""

    channel = required("--channel", "C", "The channel")

    def main(self) -> None:
        output.say_json(self.send(channels.describe_channel(channel_named(self, self.channel))))


class Who(SeatVerb):
    """Show the presence of the seats that share a channel with you."""

    def main(self) -> None:
        seats = self.send(presence.list_presence())
        rows = [
            (it.agent_id, it.state, f"{(time.time() - it.updated_at) // 60:.0f}m ago")
            if it.updated_at
            else (it.agent_id, it.state, "never seen")
            for it in seats
        ]
        self.show(seats, lambda _: table_or("Nobody shares a channel with you.", (), rows))


class _Inviting(SeatVerb):
    def invite_all(self, channel: wire.Channel, seats: list[str], why: str) -> wire.Group:
        """One seat that cannot be invited does not stop the rest."""
        result = wire.Group(
            channel=channel.name, created=channel, invited=[], failed=[], opening_seq=None
        )
        for seat in map(seat_name, comma_split(seats)):
            try:
                self._invite(channel, seat, why)
            except AgoraError as error:
                result.failed.append(wire.FailedInvite(agent=seat, error=str(explain(error))))
            else:
                result.invited.append(seat)
        return result

    def _invite(self, channel: wire.Channel, seat: str, why: str) -> None:
        minting = channels.create_invite(channel.name, wire.CreateInvite(agent_id=seat))
        token = self.send(minting).invite_token if channel.private else None
        self.send(messages.send_dm(seat, invitation(channel.name, token)))
        if why:
            title = elide(f"Why {channel.name} needs you", limits.TITLE_CHARS)
            self.send(messages.send_dm(seat, PostMessage(title=title, body=why)))

    def report(self, result: wire.Group, *headline: str) -> int:
        lines = [*headline, *(f"invited {seat} to {result.channel}" for seat in result.invited)]
        self.show(result, "\n".join(lines) or "nobody was invited")
        for failure in result.failed:
            output.note(f"could not invite {failure.agent}: {failure.error}")
        return FAILED if result.failed else 0


class CreateChannel(_Inviting):
    """Create a channel that you own. Each invited seat gets a DM that says how to join."""

    public = flag("--public", "Let any seat join; a channel is private otherwise")
    purpose = option("--purpose --about", "TEXT", "What the channel is for", default="")
    invitees = repeated("--invite", "ID", "A seat to invite")

    def main(self, name: str) -> int:
        if len(self.purpose) > limits.ABOUT_CHARS:
            raise Failure(f"--purpose takes {limits.ABOUT_CHARS} characters at most. Shorten it.")
        request = wire.CreateChannel(
            name=name.removeprefix("#"), private=not self.public, purpose=self.purpose
        )
        channel = self.send(channels.create_channel(request))
        if self.purpose:  # a hub without the extension has ignored it
            meta = StoreSet(value={"purpose": self.purpose})
            self.send(store.store_set(channel.name, META_KEY, meta))
        visibility = "private" if channel.private else "public"
        headline = f"created {channel.name} ({visibility}), owned by {channel.created_by}"
        return self.report(self.invite_all(channel, self.invitees, ""), headline)


class Add(_Inviting):
    """Invite seats to a channel. Each gets a DM that says how to join."""

    why = option("--why", "TEXT", "Why they are needed, sent as a second DM", default="")

    def main(self, channel: str, seat: str, *more: str) -> int:
        info = self.send(channels.describe_channel(channel_named(self, channel)))
        return self.report(self.invite_all(info.channel, [seat, *more], self.why))


class Group(_Inviting):
    """Open a private channel on a topic, invite the seats mentioned, and put the topic to them."""

    operands = ("TEXT... @SEAT...",)

    def main(self, *words: str) -> int:
        line = " ".join(map(inputs.text_or_stdin, words))
        group_request(line, ())  # refuses a line without mentions before the hub is asked
        request = group_request(line, [it.name for it in self.send(channels.list_channels())])
        group = self.send(channels.create_group(request))
        return self.report(group, f"created {group.channel} (private)")


class Leave(SeatVerb):
    """Leave a channel. Its history stays, and you can be invited again."""

    channel = required("--channel", "C", "The channel")

    def main(self) -> None:
        left = self.send(channels.leave_channel(channel_named(self, self.channel)))
        self.show(left, f"left {left.channel}")


class ArchiveChannel(SeatVerb):
    """Archive a channel: its members are removed, it is no longer listed, its history stays."""

    channel = required("--channel", "C", "The channel")
    undo = flag("--undo", "Reopen it (operators); members have to join again")

    def main(self) -> None:
        name = channel_named(self, self.channel)
        if self.undo:
            reopened = self.send(channels.unarchive_channel(name))
            self.show(reopened, f"{name} is open; its members have to join again")
            return
        archived = self.send(channels.archive_channel(name))
        removed = output.count(len(archived.evicted), "member")
        self.show(archived, f"{name} is archived with its history; {removed} removed")


_NAME_CHARS = 40


def group_request(line: str, taken: Collection[str]) -> CreateGroup:
    """`taken` holds the names of the channels that the seat can see."""
    members = [mention.name for mention in mentions_in(line)]
    if not members:
        raise Failure("a group needs members. Mention them, as in `fix the build @ana @ben`.")
    topic = " ".join(without_mentions(line).split()).strip(" ,;:-")
    stem = re.sub(r"[^a-z0-9_.-]+", "-", topic.lower()).strip("-.")[:_NAME_CHARS].strip("-.")
    stem = stem or "group"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    topic = topic or f"A group with {', '.join(members)}"
    return CreateGroup(
        name=next(name for name in names if name not in taken),
        members=members,
        purpose=elide(one_line(topic), limits.ABOUT_CHARS),
        opening_post=topic,
        private=True,
    )
