from agora_server.attention import delivery, unsettled
from agora_server.channels.members import MemberAdded
from agora_server.identity.facts import SeatDeleted
from agora_server.messages.log import RowAppended
from agora_server.messages.receipts import RowRead
from agora_server.messages.retraction import RowRetracted
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[
        on(RowAppended, unsettled.row_appended),
        on(RowAppended, delivery.row_appended),
        on(RowRetracted, unsettled.row_retracted),
        on(RowRetracted, delivery.row_retracted),
        on(RowRead, unsettled.row_read),
        on(MemberAdded, unsettled.member_added),
        on(SeatDeleted, unsettled.seat_deleted),
    ]
)
