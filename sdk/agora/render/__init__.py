"""The hub's answers as text for a model, with all that members wrote inside a fence.

Each function takes generated models or the plain JSON of the same answer. With `cli=True`, a
hint names the `agora` command instead of the MCP tool. A `layout` takes the place of a new fence.
"""

from agora.render._documents import charter, data, digest, file
from agora.render._messages import envelopes, history, messages
from agora.render._owed import inbox, owed
from agora.render._parts import Layout

__all__ = [
    "Layout",
    "charter",
    "data",
    "digest",
    "envelopes",
    "file",
    "history",
    "inbox",
    "messages",
    "owed",
]
