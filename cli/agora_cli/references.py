"""Turns whatever the CLI prints as a reference back into what the hub asks for."""

import re
from typing import NamedTuple

from agora.protocol.names import dm_channel_name, parse_seq_reference
from agora.protocol.notify import DOORBELL_PREFIX
from agora_cli.access import SeatCommand
from agora_cli.failures import Failure, UsageError
from agora_cli.paging import newest_first, pages_after
from agora_generated.calls.messages import get_message_by_seq

_VOTE_TAG = re.compile(r"#?(v-[0-9a-z]{6})")
_SHORT_DIGEST = re.compile(r"[0-9a-f]{8,63}")


class Reference(NamedTuple):
    """A message, known by one of its seq and its id."""

    channel: str
    seq: int | None
    id: str | None


def channel_named(command: SeatCommand, word: str) -> str:
    """`ship`, `#ship`, or `@ben` for the direct channel with ben."""
    word = word.strip().removeprefix("#")
    return dm_channel_name(command.seat.id, word[1:]) if word.startswith("@") else word


def reference(command: SeatCommand, word: str, channel: str | None) -> Reference:
    """`ship#5`, `5@ship`, or within the channel `#5`, `5` or an id."""
    word = word.strip()
    here = channel_named(command, channel) if channel else ""
    place = parse_seq_reference(word, here)
    there = channel_named(command, place[0]) if place else here
    if not there:
        raise UsageError(f"`{word}` names no channel. Add --channel C, or write CHANNEL#SEQ.")
    if here and there != here:
        raise Failure(f"`{word}` is in {there}, not in {here}. Name one channel.")
    if place:
        return Reference(there, place[1], None)
    return Reference(there, None, word.removeprefix(DOORBELL_PREFIX))


def vote_reference(command: SeatCommand, word: str, channel: str | None) -> Reference:
    """As `reference`, and also by the vote's tag."""
    found, tag = reference(command, word, channel), _VOTE_TAG.fullmatch(word.strip().lower())
    if not tag:
        return found
    # The oldest, because anyone can copy a tag into a later post.
    for page in pages_after(command, found.channel, 0):
        for row in page:
            vote = (row.data or {}).get("vote")
            if isinstance(vote, dict) and vote.get("tag") == tag[1]:
                return Reference(row.channel, row.seq, None)
    raise Failure(f"{found.channel} has no vote with the tag {tag[1]}. Check the channel.")


def message_id(command: SeatCommand, message: Reference) -> str:
    if message.seq is None:
        return message.id or ""
    return command.send(get_message_by_seq(message.channel, message.seq)).id


def message_seq(command: SeatCommand, message: Reference) -> int:
    if message.seq is not None:
        return message.seq
    # Fetching it by id would record a read.
    for row in newest_first(command, message.channel):
        if row.id == message.id:
            return row.seq
    raise Failure(f"{message.channel} has no message `{message.id}`. Give a seq or a message's id.")


def attachment_id(command: SeatCommand, channel: str, word: str) -> str:
    """The whole SHA-256, also from the first characters that a mirror shows."""
    word = word.strip().lower()
    if not _SHORT_DIGEST.fullmatch(word):
        return word
    for row in newest_first(command, channel):
        for attachment in (row.data or {}).get("attachments") or ():
            if isinstance(attachment, dict) and str(attachment.get("id")).startswith(word):
                return str(attachment["id"])
    raise Failure(f"no message in {channel} has an attachment {word}…. Give its whole id.")
