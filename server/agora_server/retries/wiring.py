from agora_server.retries.first_answers import forget_expired
from agora_server.wiring import Sweep, Wiring

WIRING = Wiring(sweeps=[Sweep("first-answers", 60, forget_expired)])
