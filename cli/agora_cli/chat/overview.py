"""The commands that say where things stand."""

from collections.abc import Sequence

from agora.protocol.asks import answerable
from agora.protocol.names import seat_name
from agora_cli.chat import blocks, markdown, places
from agora_cli.chat.session import Misuse, Session
from agora_cli.core import output
from agora_cli.summaries.summarize import request
from agora_generated.bases import Model
from agora_generated.calls import attention, views
from agora_generated.calls.messages import get_message_by_seq
from agora_generated.models.attention import ObligationRow
from agora_generated.models.views import DigestDecided

_DECIDED_SHOWN = 10
_SEARCH_FILTERS = ("kind", "sender", "channel", "sort", "limit", "rated", "mode", "cursor")
_WAITING = {"not-yet-acked": "not seen yet", "acked-past-no-reply": "seen, but silent"}


def owed(session: Session, _: str) -> None:
    report, at = session.send(attention.list_owed()), session.reference
    sections = {
        "to answer": [_to_answer(session, it, report.computed_at) for it in report.to_answer],
        "to consume": [
            f"/read {at(it.channel, it.answer_seq)} · {it.answered_by} answered: {_title(it)}"
            for it in report.to_consume
        ],
        "waiting on": [
            f"{it.seat} for [{at(it.channel, it.seq, it.ask)}] · {_WAITING.get(it.state, it.state)}"
            for it in report.waiting_on
        ],
        "to close": [
            f"/resolve {at(it.channel, it.seq)} TEXT · {_title(it)}" for it in report.to_close
        ],
        "charters to read": [f"/charter {it.scope}" for it in report.charters],
    }
    for title, rows in sections.items():
        _section(title, rows)
    if not any(sections.values()):
        output.say("You owe nothing, and wait for nobody.")


def digest(session: Session, _: str) -> None:
    found = session.send(views.channel_digest(session.here()))
    counts = found.counts
    blocks.line(
        f"{session.name_of(found.channel)}: {counts.open_questions} open, "
        f"{counts.decided_total} decided, {output.count(counts.decisions, 'decision')}"
    )
    questions = []
    for it in found.open_questions:
        questions.append(f"[{it.seq}] {it.sender}: {_title(it)}")
        questions += [f"  {blocks.OPEN} {it.seq}:{ask.id} {ask.text}" for ask in it.pending_asks]
    newest = sorted(found.decided, key=lambda it: -it.seq)[:_DECIDED_SHOWN]
    _section("phases", found.phase_lines)
    _section("open", questions)
    decided = [f"[{it.seq}] {it.sender}: {_title(it)} · {_outcome(it)}" for it in newest]
    _section("decided", decided)
    _section("decisions", [f"{it.key} v{it.version} · {it.updated_by}" for it in found.decisions])
    _section("rulings", [f"{it.key} v{it.version} · {it.updated_by}" for it in found.rulings])


def board(session: Session, _: str) -> None:
    session.run_verb("board")


def tasks(session: Session, text: str) -> None:
    session.run_verb("task", *(["show", "--", text] if text else ["list", "--state=open"]))


def desk(session: Session, _: str) -> None:
    session.run_verb("desk")


def search(session: Session, text: str) -> None:
    filters, terms = [], []
    for word in text.split():
        name, _, value = word.partition(":")
        if name in _SEARCH_FILTERS and value:
            filters.append(f"--{name}={value}")
        else:
            terms.append(word)
    session.run_verb("search", *filters, "--", *terms)


def summary(session: Session, text: str) -> None:
    word, extra = places.first_word(text)
    if extra:
        raise Misuse
    if word.startswith("@"):
        asked = request(session.command, None, seat_name(word))
    else:
        channel = session.here() if word in ("here", ".") else places.channel_named(session, word)
        asked = request(session.command, channel, None)
    if asked.notice:
        blocks.hint(asked.notice)
    blocks.hint(f"asking {asked.endpoint.model}…")
    answer = session.wait(asked.answer())
    blocks.line(output.bold(f"summary by {asked.endpoint.model}"))
    markdown.show(answer)


def _to_answer(session: Session, row: ObligationRow, now: float) -> str:
    asks = ""
    if row.pending_asks:
        message = session.send(get_message_by_seq(row.channel, row.seq))
        asks = ",".join(answerable(message, session.me))
    age = output.span(now - row.created_at) + (" ESCALATED" if row.escalated else "")
    reference = session.reference(row.channel, row.seq, asks)
    return f"/read {reference} · {age} · {row.sender}: {_title(row)}"


def _title(row: Model) -> str:
    return row["title"] or row.get("excerpt") or "(no title)"


def _outcome(row: DigestDecided) -> str:
    seats = {"answered": row.answered_by, "declined": row.declined_by}
    acts = [f"{act} by {', '.join(who)}" for act, who in seats.items() if who]
    return "; ".join(acts) or "resolved"


def _section(title: str, rows: Sequence[str]) -> None:
    if rows:
        output.say(output.bold(title))
    for row in rows:
        blocks.line("  ", row)
