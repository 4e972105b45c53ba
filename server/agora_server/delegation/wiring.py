from agora_server.delegation import granting
from agora_server.identity.facts import SeatRetired
from agora_server.wiring import Sweep, Wiring, on

WIRING = Wiring(
    reactions=[on(SeatRetired, granting.seat_retired)],
    sweeps=[Sweep("delegations", 10, granting.end_expired)],
)
