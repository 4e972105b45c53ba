"""The lines that a wake prints: fixed words and short names, and any more inside a fence."""

from __future__ import annotations

import re
import time
from typing import TYPE_CHECKING

from agora.fence import Fence, neutralise
from agora.protocol.names import DM_PREFIX, is_dm
from agora.protocol.text import elide
from agora_cli.core import output
from agora_cli.reception import debts
from agora_cli.reception.listener import Wake

if TYPE_CHECKING:
    from agora_generated.models.attention import OwedReport

_FLAGS = ("to-me", "reply-to-me", "open", "blocked", "unassigned", "critical", "escalated", "dm")
_CHANNELS_SHOWN = 6
_UNSAFE = re.compile(r"[^A-Za-z0-9._:-]")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_BARE_WORDS, _BARE_CHARS = 2, 24
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_ULID = re.compile(f"[{_CROCKFORD}]{{26}}")


def emit(*words: str, **fields: object) -> None:
    """One line for programs. A field that is None is left out."""
    pairs = [f"{name}={value}" for name, value in fields.items() if value is not None]
    # In one write, or the lines of two drivers in one process could run together.
    print(" ".join([*words, *pairs]) + "\n", end="", flush=True)


def identifier(name: str) -> str:
    return _UNSAFE.sub("?", name)[:64]


def quoted(text: str, limit: int) -> str:
    """Text on one line, unable to pose as a line of ours or a fence."""
    plain = neutralise(output.flat(re.sub(r"[\x00-\x1f\x7f]", " ", text)))
    return '"' + elide(plain.replace('"', "'"), limit) + '"'


def emit_wake(agent_id: str, wake: Wake, *, preview: bool = False) -> None:
    owing = {"oldest": _top_debt(wake.owed), "owed": debts.count(wake.owed) or None}
    title = next((it.title for it in wake.arrivals if preview and it.title.strip()), None)
    # The markers are fields of their own, so that a program still reads the fields between them.
    fence = Fence() if title or _has_wordy_name(wake) else None
    quote, end = (fence.opening("data"), fence.closing) if fence else (None, None)
    if not wake.arrivals:
        emit("AGORA_WAKE", f"agent={agent_id}", "n=0", "backlog", quote=quote, **owing, end=end)
        return
    shown, more = _channels(wake)
    flags = [flag for flag in _FLAGS if any(flag in it.flags for it in wake.arrivals)]
    emit(
        "AGORA_WAKE",
        agent=agent_id,
        n=len(wake.arrivals),
        quote=quote,
        channels=",".join(shown),
        more=more or None,
        age=_age(wake),
        flags=",".join(flags) or None,
        preview=quoted(title, 80) if title else None,
        **owing,
        end=end,
    )


def digest(wake: Wake) -> str:
    """What the model is told on a wake, on one line."""
    fence, is_wordy = Fence(), _has_wordy_name(wake)

    def named(names: str) -> str:
        return fence.span("names", names) if is_wordy else names

    parts = ["AGORA:", fence.preamble if is_wordy or wake.notices else ""]
    if top := _top_debt(wake.owed):
        parts.append(f"Your most pressing debt is {named(top)}.")
    if wake.arrivals:
        shown, more = _channels(wake)
        rest = f" and {more} more" if more else ""
        count = output.count(len(wake.arrivals), "new message")
        parts.append(f"{count} in {named(', '.join(shown))}{rest}.")
    parts.append(
        "Call check_inbox. Do or claim what is asked of you, use the answers to your asks, "
        "reply where you owe one, then ack. An ack settles nothing."
    )
    if wake.owed and wake.owed.charters:
        scopes = ", ".join(identifier(row.scope) for row in wake.owed.charters[:3])
        parts.append(f"Charters to read (read_charter): {named(scopes)}.")
    parts.append(_standing(wake))
    notices = [quoted(it.preview or it.title, 400) for it in wake.notices]
    parts += [fence.span("notice", f"Hub notice: {notice}") for notice in notices]
    return " ".join(filter(None, parts))


def _has_wordy_name(wake: Wake) -> bool:
    """Whether a name that the wake may print is long enough to be a sentence."""
    names = {it.channel for it in wake.arrivals}
    if owed := wake.owed:
        names |= {name for it in owed.to_answer for name in (it.channel, it.sender)}
        names |= {name for it in owed.to_consume for name in (it.channel, it.answered_by)}
        names |= {it.scope for it in owed.charters}
    return any(
        len(part) > _BARE_CHARS or len(_WORD.findall(part)) > _BARE_WORDS
        for name in names
        for part in (name.removeprefix(DM_PREFIX).split("--") if is_dm(name) else [name])
    )


def _standing(wake: Wake) -> str:
    if wake.owed and debts.count(wake.owed):
        return f"To answer: {len(wake.owed.to_answer)}. To consume: {len(wake.owed.to_consume)}."
    if any(it.is_operators_request for it in wake.arrivals):
        return "An operator has set a task: offer one part if you can, and agree on a plan first."
    return "You owe nothing, so ack and stay silent." if wake.owed else ""


def _channels(wake: Wake) -> tuple[list[str], int]:
    heads = dict(sorted((it.channel, it.seq) for it in wake.arrivals))
    named = [f"{identifier(channel)}#{seq}" for channel, seq in heads.items()]
    return named[:_CHANNELS_SHOWN], len(named[_CHANNELS_SHOWN:])


def _age(wake: Wake) -> str | None:
    oldest = min((it.id for it in wake.arrivals if _ULID.fullmatch(it.id)), default=None)
    if oldest is None:
        return None
    # A ULID opens with its time.
    milliseconds = sum(_CROCKFORD.index(it) << 5 * (9 - at) for at, it in enumerate(oldest[:10]))
    return f"{max(time.time() - milliseconds / 1000, 0):.1f}s"


def _top_debt(report: OwedReport | None) -> str | None:
    """Escalated first, then oldest."""
    if report is None or not debts.count(report):
        return None
    asks = [
        (not it.escalated, it.created_at, it.channel, it.seq, kind)
        for it in report.to_answer
        for kind in ["names-you" if it.asks_naming_you else f"from-{it.sender}"]
    ]
    answers = [
        (True, it.answer_created_at, it.channel, it.answer_seq, f"consume-{it.answered_by}")
        for it in report.to_consume
    ]
    _, since, channel, seq, kind = min(asks + answers)
    minutes = max(report.computed_at - since, 0) / 60
    age = f"{minutes:.1f}m" if minutes < 60 else f"{minutes / 60:.1f}h"
    return f"{identifier(channel)}#{seq},{age},{identifier(kind)}"
