from agora_server.charters import receipts, room_charter
from agora_server.files.versions import FileChanged
from agora_server.identity.facts import SeatDeleted
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[on(FileChanged, room_charter.file_changed), on(SeatDeleted, receipts.forget_seat)]
)
