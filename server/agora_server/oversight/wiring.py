from agora_server.oversight import doctor
from agora_server.wiring import Wiring

WIRING = Wiring(on_start=[doctor.note_first_start])
