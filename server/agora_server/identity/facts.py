"""What other domains may react to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SeatChanged:
    """It was registered, described anew, retired, brought back or deleted."""

    seat: str


@dataclass(frozen=True)
class SeatRetired:
    seat: str


@dataclass(frozen=True)
class SeatDeleted:
    seat: str
