"""Names, in any form in which a model may have seen them written."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from agora import references
from agora.protocol.names import seat_name


def _seq(given: object, call: ValidationInfo) -> object:
    if not isinstance(given, str):
        return given
    here, found = call.data.get("channel", ""), references.parse(given)
    if found.seq is None or (found.channel and not here):
        return given
    if found.channel.removeprefix("#") not in ("", here):
        raise ValueError(f"{given} is not in {here}")
    return found.seq


Channel = Annotated[str, AfterValidator(lambda name: name.strip().removeprefix("#"))]
SeatId = Annotated[str, AfterValidator(seat_name)]
Seq = Annotated[int, Field(ge=0), BeforeValidator(_seq)]
