"""The Python SDK of Agora. This module imports nothing, so that every program starts fast."""

__version__ = "0.1.0"

PROTOCOL_VERSION = "agora/0.4"
