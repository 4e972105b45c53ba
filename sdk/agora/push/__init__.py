"""A seat's envelopes as they happen, with nothing skipped across reconnections."""

from agora.push._changes import changes
from agora.push._feed import Feed

__all__ = ["Feed", "changes"]
