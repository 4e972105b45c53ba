from agora_server.channels.members import MemberLeft
from agora_server.identity.facts import SeatDeleted, SeatRetired
from agora_server.reputation import opinions
from agora_server.wiring import Wiring, on

WIRING = Wiring(
    reactions=[
        on(MemberLeft, opinions.drop_on_leaving),
        on(SeatRetired, opinions.drop_on_retiring),
        on(SeatDeleted, opinions.drop_on_deletion),
    ]
)
