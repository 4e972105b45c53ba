"""How long ago each seat last did something that counts as work."""

from collections.abc import Iterable

from agora_generated.models.oversight import DoctorWork
from agora_server.storage.tx import Tx
from agora_server.views import pulse
from agora_server.views.ages import seconds_since

LOOKBACK_SECONDS = 86400


class RecentWork:
    def __init__(self, tx: Tx) -> None:
        self._posts, self._writes = _ages(tx, pulse.POST), _ages(tx, pulse.WRITE)

    def seconds_since_any(self, seat_ids: Iterable[str]) -> float | None:
        kinds = (self._posts, self._writes)
        return min((ages[s] for s in seat_ids for ages in kinds if s in ages), default=None)

    def of(self, seat_id: str) -> DoctorWork:
        latest = self.seconds_since_any([seat_id])
        return DoctorWork(
            last_post_seconds=self._posts.get(seat_id),
            last_write_seconds=self._writes.get(seat_id),
            last_work_seconds=latest,
            worked_within_lookback=latest is not None,
        )


def _ages(tx: Tx, acts: tuple[str, ...]) -> dict[str, float]:
    return {
        seat_id: seconds_since(at, tx.now)
        for seat_id, at in pulse.latest(tx, acts).items()
        if tx.now - at <= LOOKBACK_SECONDS
    }
