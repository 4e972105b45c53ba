"""How much of the screen an arriving message gets."""

from agora.protocol.names import HUB, is_dm
from agora.protocol.text import elide
from agora_cli.chat import blocks, markdown
from agora_cli.chat.session import Session
from agora_cli.core import output
from agora_generated.models.attention import Envelope
from agora_generated.models.messages import Kind, Status

_COUNT_EVERY = 10
_SYSTEM_CHARS, _ELSEWHERE_CHARS = 100, 70


class Stream:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._hidden = 0
        self._advised = False

    def show(self, envelope: Envelope) -> None:
        session = self._session
        session.seats.add(envelope.sender)
        room, reference = envelope.channel, session.reference(envelope.channel, envelope.seq)
        if envelope.retracted:
            blocks.line(output.dim(f"{envelope.sender}'s message {reference} was retracted"))
        elif session.quiet and _is_others_talk(envelope):
            self._count_hidden()
        elif envelope.kind == Kind.fs:
            blocks.show_file_change(session, envelope)
        elif envelope.kind == Kind.system and not (_is_for_me(envelope) or _is_result(envelope)):
            self._show_notice(envelope)
        elif envelope.critical:
            blocks.line(output.bad(f"CRITICAL: it stays pinned until you /read {reference}"))
            blocks.show_envelope(session, envelope)
        elif room == session.room or is_dm(room) or _is_for_me(envelope):
            blocks.show_envelope(session, envelope)
        else:
            gist = envelope.title or elide(output.flat(envelope.body or ""), _ELSEWHERE_CHARS)
            blocks.line(output.dim(f"[{reference}] "), blocks.sender(envelope.sender), f": {gist}")

    def _show_notice(self, notice: Envelope) -> None:
        """The hub advises an operator on each post that obliges nobody. Once is enough."""
        session, text = self._session, output.flat(notice.body or notice.title)
        place = session.name_of(notice.channel)
        if notice.channel != session.dm_with(HUB):
            blocks.line(output.dim(f"{place} · {elide(text, _SYSTEM_CHARS)}"))
            return
        is_advice = any(word.rstrip(":,.") in session.remarks for word in text.split())
        if not (is_advice and self._advised and session.quiet):
            markdown.show(text, f"{place} │ ", most=blocks.PREVIEW_LINES)
        self._advised |= is_advice

    def _count_hidden(self) -> None:
        self._hidden += 1
        if self._hidden % _COUNT_EVERY == 1:
            replies = output.count(self._hidden, "reply", "replies")
            blocks.line(output.dim(f"{replies} between others hidden · /history, or /quiet"))


def _is_others_talk(envelope: Envelope) -> bool:
    concerns_me = envelope.to_me or envelope.reply_to_me or envelope.critical or envelope.escalated
    return envelope.status in (Status.reply, Status.resolved) and not (
        concerns_me or is_dm(envelope.channel) or _is_result(envelope)
    )


def _is_for_me(envelope: Envelope) -> bool:
    is_question = envelope.status in (Status.open, Status.blocked)
    return bool(envelope.your_pending_asks) or (is_question and envelope.to_me)


def _is_result(envelope: Envelope) -> bool:
    """A long result comes without its data."""
    return "vote_result" in (envelope.data or {}) or envelope.title.startswith("VOTE RESULT")
