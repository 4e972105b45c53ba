"""What work that outlasts a transaction may use of the hub that runs it."""

from typing import Protocol

from agora_server.core.clock import Clock
from agora_server.core.database import Database
from agora_server.core.settings import Settings
from agora_server.core.storage import Storage
from agora_server.core.tx import Context
from agora_server.live.fanout import Fanout


class RunningHub(Protocol):
    settings: Settings
    clock: Clock
    context: Context
    storage: Storage
    database: Database
    fanout: Fanout
    epoch: str
