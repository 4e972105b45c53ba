from agora_server.identity.facts import SeatDeleted
from agora_server.moderation import blocking
from agora_server.wiring import Wiring, on

WIRING = Wiring(reactions=[on(SeatDeleted, blocking.forget_seat)])
