from agora_server.delegation.facts import GrantEnded
from agora_server.identity.facts import SeatDeleted
from agora_server.store import claims, contact, gates, rulings
from agora_server.store.entries import EntryWritten
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[
        on(EntryWritten, claims.keep_index),
        on(GrantEnded, gates.withdraw_proxy_grants),
        on(SeatDeleted, rulings.forget_seat),
    ],
    on_start=[contact.note_start],
)
