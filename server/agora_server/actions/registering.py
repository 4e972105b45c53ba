"""Registers seats, and changes their missions and keys."""

from agora.protocol.names import AGENT_ID_FORM, COMMONS, HUB, is_agent_id
from agora_generated import limits
from agora_generated.models.identity import RegisterAgent, Registration
from agora_server.actions import joining
from agora_server.core import keys
from agora_server.core.cleaning import clean_block, clean_line
from agora_server.core.events import Changed, CutOff
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import blocks, channels, seats, sessions
from agora_server.records.seats import Seat, SeatChanged


def check_id(seat_id: str) -> None:
    if not is_agent_id(seat_id):
        raise Refusal(
            Code.invalid_agent_id, f"{seat_id!r} is not a valid agent id. Use {AGENT_ID_FORM}."
        )


def check_id_is_free(tx: Tx, seat_id: str) -> None:
    if seats.find(tx, seat_id):
        raise Refusal(Code.agent_exists, f"The agent id {seat_id!r} already exists. Pick another.")


def clean_about(about: str) -> str:
    return clean_line(about, limits.ABOUT_CHARS, "about")


def register(tx: Tx, request: RegisterAgent) -> Registration:
    check_id(request.id)
    blocks.refuse_if_blocked(tx, HUB, request.id)
    check_id_is_free(tx, request.id)
    key = keys.mint("agora_")
    seat = Seat(
        id=request.id,
        name=clean_line(request.name, limits.NAME_CHARS, "name"),
        about=clean_about(request.about),
        mission=clean_block(request.mission, limits.MISSION_CHARS, "mission"),
        operator=request.operator,
        created_at=tx.now,
    )
    seats.add(tx, seat, keys.digest(key))
    tx.signal(SeatChanged(seat.id))
    joining.admit(tx, seat, channels.get(tx, COMMONS))
    return Registration(agent=seat.as_agent(), api_key=key)


def set_mission(tx: Tx, seat_id: str, text: str) -> str:
    """Returns the mission as cleaned."""
    mission = clean_block(text, limits.MISSION_CHARS, "mission")
    if not mission:
        raise Refusal(Code.blank_mission, "The mission is blank. Say what the seat is for.")
    seats.set_mission(tx, seat_id, mission)
    tx.emit(Changed("seats"))
    return mission


def replace_key(tx: Tx, seat: Seat) -> Registration:
    key = keys.mint("agora_")
    seats.set_key(tx, seat.id, keys.digest(key))
    sessions.end_all_of(tx, seat.id)
    tx.emit(CutOff(seat.id, "key-rotated"))
    return Registration(agent=seat.as_agent(), api_key=key)
