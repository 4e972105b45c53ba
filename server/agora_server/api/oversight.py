from agora_generated.models.oversight import (
    DoctorReport,
    NoiseReport,
    RoomSupervision,
    SlowRequest,
    StatusReport,
    Supervision,
)
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records.seats import Seat
from agora_server.views import noise, supervision
from agora_server.views.overseers import require_overseer
from agora_server.watchdog import doctor, status


def get_admin_status(tx: Tx, /, *, page: Page) -> StatusReport:
    return status.report(tx, None, page)


def get_status(tx: Tx, seat: Seat, /, *, page: Page) -> StatusReport:
    require_overseer(tx, seat)
    return status.report(tx, seat, page)


def get_doctor(tx: Tx, /, *, agent: str, page: Page) -> DoctorReport:
    return doctor.report(tx, agent, page)


def get_noise(tx: Tx, /, *, hours: float, page: Page) -> NoiseReport:
    return noise.report(tx, hours, page)


def list_slow_requests(tx: Tx, /) -> list[SlowRequest]:
    return [
        SlowRequest(method=slow.method, path=slow.path, seconds=round(slow.seconds, 1), at=slow.at)
        for slow in list(tx.memory.slow_requests.latest)
    ]


def supervise_channel(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> RoomSupervision:
    return supervision.of_channel(tx, seat, channel, page)


def supervise(tx: Tx, seat: Seat, /, *, page: Page) -> Supervision:
    return supervision.of_all_channels(tx, seat, page)
