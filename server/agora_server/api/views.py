from agora_generated.models.views import Activity, Board, Desk, Digest, WorkItem, WorkTrail
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import channels
from agora_server.records.seats import Seat
from agora_server.views import activity, board, desk, digest, work
from agora_server.views.overseers import require_overseer


def channel_digest(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> Digest:
    channels.enter(tx, seat, channel)
    return digest.of_channel(tx, channel, seat.id, page)


def get_board(tx: Tx, seat: Seat, /, *, page: Page) -> Board:
    return board.for_viewer(Viewer(tx, seat.id), page)


def get_desk(tx: Tx, seat: Seat, /, *, page: Page) -> Desk:
    require_overseer(tx, seat)
    return desk.for_seat(tx, seat, page)


def list_work(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> list[WorkItem]:
    channels.enter(tx, seat, channel)
    return work.items_in(tx, channel, page)


def get_work(tx: Tx, seat: Seat, /, *, item_id: str, page: Page) -> WorkTrail:
    return work.trail(tx, seat.id, item_id, page)


def get_activity(tx: Tx, seat: Seat, /) -> Activity:
    return activity.for_seat(tx, seat)
