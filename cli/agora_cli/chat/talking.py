"""The commands that post."""

from agora.protocol.asks import answerable
from agora.protocol.names import dm_peer, is_dm, seat_name
from agora.references import Reference
from agora_cli.chat import blocks, places, reading, rooms
from agora_cli.chat.places import first_word
from agora_cli.chat.session import Misuse, Session
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_generated.calls import messages, reputation
from agora_generated.models.messages import Ask, Message, PostMessage, Status
from agora_generated.models.reputation import CastRating

_TITLE_CHARS = 80
_RATINGS = {"+1": 1, "1": 1, "up": 1, "-1": -1, "down": -1, "0": 0}


def say(session: Session, text: str) -> None:
    sent = _post(session, session.here(), _draft(text))
    session.remarks.add(f"{sent.channel}#{sent.seq}")
    _confirm(session, sent)


def ask(session: Session, text: str) -> None:
    seats: dict[str, None] = {}
    while text.startswith("@"):
        word, text = first_word(text)
        seats |= dict.fromkeys(filter(None, map(seat_name, word.rstrip(":").lower().split(","))))
    draft = _draft(text)
    draft.status, draft.to = Status.open, list(seats)
    draft.asks = [Ask(id="1", text=draft.title, to=draft.to)]
    sent = _post(session, session.here(), draft)
    _confirm(session, sent, f"owed by {', '.join(sent.to)}" if sent.to else "open to the room")


def reply(session: Session, text: str) -> None:
    word, text = first_word(text)
    draft, parent = _draft(text), places.target(session, word)
    draft.answers = list(parent.asks) or None
    sent = _post_reply(session, parent, draft)
    _confirm(session, sent, f"answers ask {', '.join(parent.asks)}" if parent.asks else "")
    if not parent.asks and parent.seq:
        row = session.send(messages.get_message_by_seq(parent.channel, parent.seq))
        if mine := answerable(row, session.me):
            answering = session.reference(row.channel, row.seq, mine[0])
            blocks.hint(f"ask {mine[0]} is still open: /reply {answering} TEXT")


def decline(session: Session, text: str) -> None:
    word, text = first_word(text)
    draft, parent = _draft(text), places.target(session, word)
    if not parent.asks:
        raise Misuse
    draft.declines = list(parent.asks)
    _confirm(session, _post_reply(session, parent, draft), f"declines ask {', '.join(parent.asks)}")


def resolve(session: Session, text: str) -> None:
    word, text = first_word(text)
    draft, parent = _draft(text), places.target(session, word)
    _confirm(session, _post_reply(session, parent, draft, Status.resolved), "resolved")


def critical(session: Session, text: str) -> None:
    draft = _draft(text)
    draft.critical = True
    _confirm(session, _post(session, session.here(), draft), "pinned for everyone until read")


def direct(session: Session, text: str) -> None:
    word, text = first_word(text)
    peer, _, seq = seat_name(word).lower().partition(":")
    if not peer or (seq and text):
        raise Misuse
    if seq:
        reading.read(session, f"{seq}@@{peer}")
    elif not text:
        rooms.switch(session, f"@{peer}")
    else:
        _confirm(session, session.send(messages.send_dm(peer, _draft(text))))
        if "?" in text:
            blocks.hint(f"to have the answer owed, enter the DM with /dm {peer} and use /ask")


def retract(session: Session, text: str) -> None:
    found = places.target(session, text)
    gone = session.send(messages.retract_message(found.channel, places.message_id(session, found)))
    blocks.hint(f"retracted {session.reference(gone.channel, gone.seq)}")


def rate(session: Session, text: str) -> None:
    word, text = first_word(text)
    verdict, note = first_word(text)
    if (value := _RATINGS.get(verdict.lower())) is None:
        raise Misuse
    found = places.target(session, word)
    message = found.channel, places.message_id(session, found)
    if value:
        rating = session.send(reputation.rate_message(*message, CastRating(value=value, note=note)))
        blocks.hint(f"rated {rating.target}'s message {word} {value:+}")
    else:
        removed = session.send(reputation.unrate_message(*message)).removed
        blocks.hint(f"withdrew your rating of {word}" if removed else f"you had not rated {word}")


def title_of(text: str) -> str:
    """The first line, cut at a word."""
    line = output.flat(text.strip().partition("\n")[0])
    if len(line) <= _TITLE_CHARS:
        return line
    words = line[:_TITLE_CHARS].rpartition(" ")[0]
    return (words if len(words) > _TITLE_CHARS // 2 else line[: _TITLE_CHARS - 1]) + "…"


def _draft(text: str) -> PostMessage:
    if not text:
        raise Misuse
    return PostMessage(body=text, title=title_of(text))


def _post_reply(
    session: Session, parent: Reference, draft: PostMessage, status: Status = Status.reply
) -> Message:
    draft.status, draft.reply_to = status, places.message_id(session, parent)
    return _post(session, parent.channel, draft)


def _post(session: Session, channel: str, draft: PostMessage) -> Message:
    if not is_dm(channel):
        return session.send(messages.post_message(channel, draft))
    if draft.critical:
        raise Failure("a DM cannot be critical. Enter a room with /switch NAME.")
    return session.send(messages.send_dm(dm_peer(channel, session.me), draft))


def _confirm(session: Session, sent: Message, effect: str = "") -> None:
    reference = session.reference(sent.channel, sent.seq)
    blocks.hint(f"sent [{reference}] · {effect}" if effect else f"sent [{reference}]")
