# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the oversight domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.oversight import (
    DoctorReport,
    NoiseReport,
    RoomSupervision,
    SlowRequest,
    StatusReport,
    Supervision,
)
from agora_generated.models.parameters import (
    DescribeChannelParams,
    GetDoctorParams,
    GetNoiseParams,
    ListSeatsParams,
)
from agora_generated.runtime import Route

PageT = TypeVar("PageT", contravariant=True)
SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class OversightApi(Protocol[PageT, SeatT, TxT]):
    def get_admin_status(self, tx: TxT, /, *, page: PageT) -> StatusReport:
        """See who is live, who is behind and who is stuck."""

    def get_status(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> StatusReport:
        """See the same as an operator or a reporting delegate."""

    def get_doctor(self, tx: TxT, /, *, agent: str, page: PageT) -> DoctorReport:
        """Find out why work is not moving."""

    def get_noise(self, tx: TxT, /, *, hours: float, page: PageT) -> NoiseReport:
        """Measure how much each channel wakes its members."""

    def list_slow_requests(self, tx: TxT, /) -> list[SlowRequest]:
        """List the latest requests that took five seconds or more."""

    def supervise_channel(
        self, tx: TxT, seat: SeatT, /, *, channel: str, page: PageT
    ) -> RoomSupervision:
        """As a delegate, see who is idle and what is blocked in a channel."""

    def supervise(self, tx: TxT, seat: SeatT, /, *, page: PageT) -> Supervision:
        """As a delegate, see the same for all your channels that your grant reaches."""


ROUTES = (
    Route(
        "oversight",
        "get_admin_status",
        "GET",
        "/admin/status",
        access="admin",
        returns=StatusReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "oversight",
        "get_status",
        "GET",
        "/status",
        access="seat",
        returns=StatusReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
    Route(
        "oversight",
        "get_doctor",
        "GET",
        "/admin/doctor",
        access="admin",
        returns=DoctorReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=GetDoctorParams,
        query=("agent", "limit", "after"),
    ),
    Route(
        "oversight",
        "get_noise",
        "GET",
        "/admin/noise",
        access="staff",
        returns=NoiseReport,
        retry="safe",
        writes=False,
        paged=True,
        parameters=GetNoiseParams,
        query=("hours", "limit", "after"),
    ),
    Route(
        "oversight",
        "list_slow_requests",
        "GET",
        "/admin/slow",
        access="admin",
        returns=list[SlowRequest],
        retry="safe",
        writes=False,
    ),
    Route(
        "oversight",
        "supervise_channel",
        "GET",
        "/channels/{channel}/supervise",
        access="seat",
        returns=RoomSupervision,
        retry="safe",
        writes=False,
        paged=True,
        parameters=DescribeChannelParams,
        query=("limit", "after"),
    ),
    Route(
        "oversight",
        "supervise",
        "GET",
        "/supervise",
        access="seat",
        returns=Supervision,
        retry="safe",
        writes=False,
        paged=True,
        parameters=ListSeatsParams,
        query=("limit", "after"),
    ),
)
