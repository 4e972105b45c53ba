"""The commands for charters, moderation and delegation."""

import re
import shlex
from typing import NamedTuple

from agora.paths import user_path
from agora.protocol.names import HUB, seat_name
from agora_cli.chat import blocks, markdown, places
from agora_cli.chat.session import Misuse, Session
from agora_cli.commands.blocks import KICK_SECONDS, impose_block, term
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.inputs import duration
from agora_generated.calls import channels, charters, moderation
from agora_generated.models.moderation import ImposeBlock, SetPause

_SWITCH = re.compile(r"(?:^|\s)--(time|target)[= ]\s*(\S+)")


class _Order(NamedTuple):
    seat: str
    channel: str | None
    """None is the whole hub."""
    seconds: float | None
    reason: str


def charter(session: Session, text: str) -> None:
    action, rest = places.first_word(text)
    if action not in ("set", "history", "receipts"):
        _read_charter(session, _scope(session, text))
        return
    word, file = places.first_word(rest)
    channel = _scope(session, word)
    words = [action, f"--channel={channel}"] if channel else [action]
    if action == "set":
        if channel:
            _require_author(session, channel)
        words.append(str(user_path(file).absolute()) if file else "--edit")
    elif file:
        raise Misuse
    elif action == "receipts" and not channel:
        raise Failure("name a room, as in /charter receipts here.")
    session.run_verb("charter", *words)


def kick(session: Session, text: str) -> None:
    _block(session, _order(session, text), KICK_SECONDS)


def ban(session: Session, text: str) -> None:
    _block(session, _order(session, text), None)


def unban(session: Session, text: str) -> None:
    order = _order(session, text)
    where = f"--channel={order.channel}" if order.channel else "--hub"
    session.run_verb("unban", where, "--", order.seat)


def delegate(session: Session, text: str) -> None:
    try:
        words = shlex.split(text)
    except ValueError:
        raise Failure("a quotation mark is not closed. Close it.") from None
    if words[1:] == ["--revoke"]:
        words.reverse()
    has_admin_key = bool(session.command.login.admin_key())
    session.run_verb("delegate", *words or ["--list"], as_admin=has_admin_key)


def _scope(session: Session, word: str) -> str | None:
    """A channel, or None for the hub."""
    if word in ("", HUB):
        return None
    return session.here() if word in ("here", ".") else places.joined_channel(session, word)


def _read_charter(session: Session, channel: str | None) -> None:
    if channel is None:
        hub = session.send(charters.read_hub_charter())
        _show_charter(f"hub charter v{hub.version}", hub.text)
        if hub.sliced:
            blocks.hint("This is your role's part. `agora charter` shows all of it.")
        return
    room = session.send(charters.read_channel_charter(channel))
    if room.hub.text:
        _show_charter(f"hub charter v{room.hub.version}, which holds here too", room.hub.text)
    _show_charter(f"charter of {session.name_of(channel)} v{room.version}", room.content)


def pause(session: Session, text: str) -> None:
    session.send(moderation.pause_hub(SetPause(reason=text)))
    blocks.hint("the hub is paused · /resume lifts it")


def resume(session: Session, _: str) -> None:
    session.send(moderation.resume_hub())
    blocks.hint("the hub takes writes again")


def _show_charter(heading: str, text: str) -> None:
    blocks.line(output.bold(heading))
    markdown.show(markdown.reflowed(text))


def _require_author(session: Session, channel: str) -> None:
    """The hub would refuse too, but only after the editing."""
    members = session.send(channels.describe_channel(channel)).members
    owners = [it.agent_id for it in members if it.role == "owner"]
    if not (session.operator or session.me in owners):
        raise Failure(f"ask the owner of {session.name_of(channel)} or an operator to change it.")


def _order(session: Session, text: str) -> _Order:
    given = dict(_SWITCH.findall(text))
    seat, reason = places.first_word(_SWITCH.sub("", text))
    target = given.get("target", "channel")
    has_unknown_switch = any(word.startswith("--") and word[2:] for word in [seat, *reason.split()])
    if not seat or has_unknown_switch or target not in ("channel", HUB):
        raise Misuse
    seconds = duration(given["time"]) if "time" in given else None
    return _Order(seat_name(seat), None if target == HUB else session.here(), seconds, reason)


def _block(session: Session, order: _Order, usual_seconds: float | None) -> None:
    seat, channel = order.seat, order.channel
    request = ImposeBlock(agent=seat, seconds=order.seconds or usual_seconds, reason=order.reason)
    until = term(impose_block(session.command, channel, request))
    place, undo = (session.name_of(channel), "") if channel else ("the hub", " --target hub")
    blocks.hint(f"{seat} is kept out of {place} {until} · /unban {seat}{undo} lifts it")
