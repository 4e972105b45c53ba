from agora_server.files.versions import FileChanged
from agora_server.identity.facts import SeatChanged
from agora_server.messages.log import RowAppended
from agora_server.messages.retraction import RowRetracted
from agora_server.search import indexing
from agora_server.store.entries import EntryWritten
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[
        on(RowAppended, indexing.on_row),
        on(RowRetracted, indexing.on_retraction),
        on(EntryWritten, indexing.on_entry),
        on(FileChanged, indexing.on_file),
        on(SeatChanged, indexing.on_seat),
    ],
    on_start=[indexing.rebuild_if_outdated],
)
