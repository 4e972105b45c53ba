from agora_server.identity.facts import SeatDeleted
from agora_server.messages import once, receipts
from agora_server.messages.retraction import RowRetracted
from agora_server.wiring import Wiring, on

WIRING = Wiring(reactions=[on(RowRetracted, once.release), on(SeatDeleted, receipts.forget)])
