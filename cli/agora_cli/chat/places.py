"""Reads what a person types for a room or a message. `Session.reference` writes it."""

import re
from typing import NamedTuple

from agora.protocol.names import DM_PREFIX, is_dm
from agora.protocol.text import did_you_mean
from agora_cli import references
from agora_cli.chat.session import Misuse, Session
from agora_cli.failures import Failure
from agora_cli.options import comma_split

_MESSAGE = r"#?(?P<message>[\w-]+)(?::(?P<asks>.+))?"
_IN_THIS_ROOM = re.compile(_MESSAGE)
_ROOM_LAST = re.compile(r"#?(?P<message>[\w-]+)(?::(?P<asks>[^@]+))?@(?P<room>.+)")
_ROOM_THEN_SEQ = re.compile(r"(?P<room>.+)#(?P<message>[0-9]+)(?::(?P<asks>.+))?")
_ROOM_THEN_COLON = re.compile(rf"(?P<room>(?:dm:)?[^:]*[^:0-9][^:]*):{_MESSAGE}")
_MESSAGE_ID = re.compile(r"[0-9A-Z]{26}|v-[0-9a-z]{6}")
_SEQ = re.compile(r"[0-9]{1,15}")


class Target(NamedTuple):
    message: references.Reference
    asks: list[str]

    @property
    def channel(self) -> str:
        return self.message.channel


def channel_named(session: Session, word: str) -> str:
    """`ship` or `#ship`, and for a DM `@ben`, `dm:ben` or its full name."""
    if is_dm(word) and "--" not in word:
        word = "@" + word.removeprefix(DM_PREFIX)
    return references.channel_named(session.command, word)


def joined_channel(session: Session, word: str) -> str:
    """A name is tried as a channel of this seat first, and then as the seat at a DM's other end."""
    joined = [it.name for it in session.channels() if it.member]
    for name in (channel_named(session, word), session.dm_with(word)):
        if name in joined:
            return name
    near = did_you_mean(word, (session.name_of(name)[1:] for name in joined))
    raise Failure(f"you are in no room or DM `{word}`.{near or ' /channels lists them.'}")


def target(session: Session, word: str) -> Target:
    found = _ROOM_LAST.fullmatch(word) or _ROOM_THEN_SEQ.fullmatch(word)
    if not (found or word.partition(":")[0].removeprefix("#").isdecimal()):
        found = _ROOM_THEN_COLON.fullmatch(word)
    if found and not _MESSAGE_ID.fullmatch(found["room"]):
        channel = joined_channel(session, found["room"])
    elif found := _IN_THIS_ROOM.fullmatch(word):
        channel = session.here()
    else:
        raise Misuse
    name = found["message"]
    if _SEQ.fullmatch(name):
        message = references.Reference(channel, int(name), None)
    elif _MESSAGE_ID.fullmatch(name):
        message = references.Reference(channel, None, name)
    else:
        raise Failure(f"`{word}` names no message. Give its number, as in 12, 12:1 or 12@ship.")
    return Target(message, comma_split([found["asks"] or ""]))


def message_id(session: Session, found: Target) -> str:
    return references.message_id(session.command, found.message)


def first_word(text: str) -> tuple[str, str]:
    """The word, and the rest with its line breaks."""
    word, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return word, rest


def how_many(text: str, usual: int, most: int) -> int:
    if not text:
        return usual
    if not (_SEQ.fullmatch(text) and 1 <= int(text) <= most):
        raise Failure(f"give a number from 1 to {most}, not `{text}`.")
    return int(text)
