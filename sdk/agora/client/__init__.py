"""The async client of a seat."""

from agora.client.client import AgoraClient
from agora.client.inbox import Inbox
from agora.errors import AgoraError

__all__ = ["AgoraClient", "AgoraError", "Inbox"]
