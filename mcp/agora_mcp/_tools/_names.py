"""Names, in any form in which a model may have seen them written."""

from typing import Annotated

from pydantic import AfterValidator

Channel = Annotated[str, AfterValidator(lambda name: name.strip().removeprefix("#"))]
SeatId = Annotated[str, AfterValidator(lambda name: name.strip().removeprefix("@"))]
