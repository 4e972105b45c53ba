"""The driver's budgets and time-outs, with their defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    max_wait: float = 1200
    turn_budget: int = 250
    broadcast_budget: int = 100
    work_budget: int = 100
    reception_timeout: float = 3600
    work_timeout: float = 3600
    session_rotate: int = 25
    initiative: bool = False
