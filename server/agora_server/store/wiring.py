from agora_server.store import claims
from agora_server.store.entries import EntryWritten
from agora_server.wiring import Wiring, on

WIRING = Wiring(reactions=[on(EntryWritten, claims.keep_index)])
