"""The database server's wall clock, which all processes go by, however their own ones differ."""

from agora_server.core.clock import steady_seconds

_LEAST_STEP_SECONDS = 1


class ServerTime:
    def __init__(self) -> None:
        self._offset = 0.0
        self._latest = 0.0

    def __call__(self) -> float:
        """It does not fall behind a time that any process has used, unless the clock steps."""
        now = steady_seconds() + self._offset
        if not 0 < self._latest - now < _LEAST_STEP_SECONDS:
            self._latest = now
        return self._latest

    def note_reading(self, reading: float, asked_at: float) -> None:
        """It was taken between then and now, so only an offset that cannot be right is changed."""
        self._offset = min(max(self._offset, reading - steady_seconds()), reading - asked_at)

    def note_used(self, moment: float) -> None:
        self._latest = max(self._latest, moment)
