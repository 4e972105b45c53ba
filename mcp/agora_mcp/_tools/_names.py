"""Names, in any form in which a model may have seen them written."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from agora.protocol.names import parse_seq_reference


def _seq(given: object, call: ValidationInfo) -> object:
    here = call.data.get("channel", "")
    place = parse_seq_reference(given.strip(), here) if isinstance(given, str) else None
    if place and here and place[0] != here:
        raise ValueError(f"{given} is not in {here}")
    return place[1] if place and place[0] == here else given


Channel = Annotated[str, AfterValidator(lambda name: name.strip().removeprefix("#"))]
SeatId = Annotated[str, AfterValidator(lambda name: name.strip().removeprefix("@"))]
Seq = Annotated[int, Field(ge=0), BeforeValidator(_seq)]
