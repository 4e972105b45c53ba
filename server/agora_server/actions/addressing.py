"""Works out whom a post is for, from its `to`, its mentions and its asks."""

from dataclasses import dataclass, field

from agora.protocol.mentions import mentions_in
from agora.protocol.names import dm_peer
from agora.protocol.text import did_you_mean
from agora_generated import limits
from agora_generated.models.messages import Ask, PostMessage
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import members, seats
from agora_server.records.channels import Channel


@dataclass
class Addressing:
    to: list[str]
    asks: list[Ask] | None
    strangers: list[str] = field(default_factory=list)
    """Mentioned, but not members."""
    crowded_out: list[str] = field(default_factory=list)
    """Mentioned in an ask that already names as many seats as it may."""


def resolve(tx: Tx, sender: str, channel: Channel, request: PostMessage) -> Addressing:
    if channel.is_dm:
        return Addressing(request.to or [dm_peer(channel.name, sender)], request.asks)
    addressing = Addressing(list(request.to), None)
    if request.asks is None and "@" not in request.body:
        return addressing

    def newly_mentioned(text: str, listed: list[str]) -> list[str]:
        mentions = [m for m in mentions_in(text) if m.name != sender and m.name not in listed]
        present = set(members.ids(tx, channel.name)) if mentions else set()
        addressing.strangers += [
            mention.name
            for mention in mentions
            if mention.name not in present
            and (not mention.like_a_path or seats.is_active(tx, mention.name))
        ]
        return [mention.name for mention in mentions if mention.name in present]

    def with_mentions(ask: Ask) -> Ask:
        mentioned = newly_mentioned(ask.text, ask.to)
        room_left = max(limits.ASK_ADDRESSEES - len(ask.to), 0)
        addressing.crowded_out += mentioned[room_left:]
        return ask.model_copy(update={"to": ask.to + mentioned[:room_left]})

    addressing.to += newly_mentioned(request.body, request.to)
    if request.asks is not None:
        addressing.asks = [with_mentions(ask) for ask in request.asks]
    return addressing


def check_members(tx: Tx, channel: Channel, to: list[str]) -> None:
    if absent := [
        seat for seat in dict.fromkeys(to) if not members.is_member(tx, channel.name, seat)
    ]:
        raise Refusal(
            Code.unknown_addressee,
            f"{', '.join(map(repr, absent[:5]))} is not a member of {channel.name!r}. "
            "Check the id, invite the seat, or send it a DM."
            + did_you_mean(absent[0], members.ids(tx, channel.name)),
        )
