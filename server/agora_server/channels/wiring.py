from agora_server.channels import built_in, joining, members
from agora_server.identity.facts import SeatDeleted
from agora_server.wiring import Sweep, Wiring, on

WIRING = Wiring(
    on_start=[built_in.ensure_commons],
    reactions=[on(SeatDeleted, members.forget_cursors)],
    sweeps=[Sweep("invites", 3600, joining.forget_expired_invites)],
)
