from agora_server.files import advisories
from agora_server.files.versions import FileChanged
from agora_server.wiring import Wiring, on

WIRING = Wiring(reactions=[on(FileChanged, advisories.note_phases)])
