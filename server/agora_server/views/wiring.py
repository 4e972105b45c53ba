from agora_server.messages.log import RowAppended
from agora_server.messages.retraction import RowRetracted
from agora_server.store.entries import EntryWritten
from agora_server.views import citations, decisions, pulse, tags
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[
        on(RowAppended, citations.row_appended),
        on(RowAppended, pulse.row_appended),
        on(RowRetracted, citations.row_retracted),
        on(EntryWritten, decisions.entry_written),
        on(EntryWritten, pulse.entry_written),
        on(EntryWritten, tags.entry_written),
    ]
)
