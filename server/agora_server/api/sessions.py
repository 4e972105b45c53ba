from agora_generated import limits
from agora_generated.models import sessions as wire
from agora_server.api.session import Session
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import sessions
from agora_server.records.seats import Seat


def create_sign_in_link(tx: Tx, seat: Seat, /, *, body: wire.CreateSignInLink) -> wire.SignInLink:
    budgets.spend_change(tx, seat.id)
    return sessions.mint_link(tx, seat.id, body.session_seconds)


def open_session(tx: Tx, /, *, body: wire.OpenSession) -> wire.OpenedSession:
    label = clean_line(body.label, limits.NAME_CHARS, "label")
    if opened := sessions.spend_link(tx, body.token, body.origin, label):
        return opened
    detail = "This sign-in link is spent, expired or unknown. Make another with `agora console`."
    raise Refusal(Code.sign_in_refused, detail)


async def list_sessions(session: Session, /) -> list[wire.SeatSession]:
    found = await session.read_as_seat(lambda tx, seat: sessions.of_seat(tx, seat.id))
    return [stored.as_wire(session.key) for stored in found if stored.is_open]


def end_sessions(tx: Tx, seat: Seat, /, *, session_id: str | None) -> wire.EndedSessions:
    ending = [it for it in sessions.of_seat(tx, seat.id) if session_id in (None, it.id)]
    sessions.end(tx, ending)
    return wire.EndedSessions(ended=sum(stored.is_open for stored in ending))
