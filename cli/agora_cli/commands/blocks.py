"""Keeping a seat out of a channel or of the hub."""

from typing import ClassVar

from agora.protocol.names import seat_name
from agora_cli.commands.base import SeatVerb, table_or
from agora_cli.core import output
from agora_cli.core.access import SeatCommand
from agora_cli.core.failures import UsageError
from agora_cli.core.inputs import duration
from agora_cli.core.options import flag, option
from agora_cli.core.references import channel_named
from agora_generated.calls import moderation
from agora_generated.models.moderation import Block, ImposeBlock

KICK_SECONDS = 15 * 60


def impose_block(command: SeatCommand, channel: str | None, request: ImposeBlock) -> Block:
    """Without a channel, on the whole hub."""
    if channel:
        return command.send(moderation.block_in_channel(channel, request))
    return command.send(moderation.block_in_hub(request))


def term(block: Block) -> str:
    return f"until {output.date(block.expires_at)}" if block.expires_at else "for good"


class _Scoped(SeatVerb):
    channel = option("--channel", "C", "The channel")
    everywhere = flag("--hub", "The whole hub, in place of one channel")

    def scope(self) -> str | None:
        """The channel, or None for the hub."""
        if bool(self.channel) == self.everywhere:
            raise UsageError("it needs either --channel C or --hub.")
        return channel_named(self, self.channel) if self.channel else None


class _Blocking(_Scoped):
    usual_seconds: ClassVar[float | None] = None

    seconds = option("--time", "DURATION", "How long it lasts", kind=duration)
    reason = option("--reason", "TEXT", "What the seat is told", default="")

    def impose(self, agent: str) -> None:
        channel = self.scope()
        request = ImposeBlock(
            agent=seat_name(agent), seconds=self.seconds or self.usual_seconds, reason=self.reason
        )
        block = impose_block(self, channel, request)
        where = f"--channel {channel}" if channel else "--hub"
        self.show(
            block,
            f"{block.agent_id} is kept out of {channel or 'the hub'} {term(block)}\n"
            f"Lift it with: agora unban {block.agent_id} {where} --as {self.seat.id}",
        )


class Kick(_Blocking):
    """Remove a seat and keep it out for a while: 15m unless --time says otherwise.

    Operators and moderation delegates may, and so may a channel's owner in that channel.
    """

    usual_seconds = KICK_SECONDS

    def main(self, agent: str) -> None:
        self.impose(agent)


class Ban(_Blocking):
    """Remove a seat and keep it out until `agora unban`, or for --time.

    Operators and moderation delegates may, and so may a channel's owner in that channel.
    """

    listing = flag("--list", "List the kicks and bans in force")

    def main(self, agent: str | None = None) -> None:
        if bool(agent) == self.listing:
            raise UsageError("it needs either AGENT or --list.")
        if agent:
            self.impose(agent)
            return
        scope = (self.scope() or "hub") if self.channel or self.everywhere else None
        blocks = self.send(moderation.list_blocks(scope=scope))
        rows = [
            (it.agent_id, it.scope, output.date(it.expires_at), it.imposed_by, it.reason)
            for it in blocks
        ]
        header = ("seat", "out of", "until", "by", "reason")
        self.show(blocks, lambda _: table_or("No seat is kept out.", header, rows))


class Unban(_Scoped):
    """Lift a kick or a ban. The seat has to join the channel again."""

    def main(self, agent: str) -> None:
        channel, seat = self.scope(), seat_name(agent)
        result = self.send(
            moderation.unblock_in_channel(channel, seat)
            if channel
            else moderation.unblock_in_hub(seat)
        )
        outcome = "may come back to" if result.lifted else "was not kept out of"
        self.show(result, f"{seat} {outcome} {channel or 'the hub'}")
