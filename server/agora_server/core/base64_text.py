"""A field of megabytes in base64, which is decoded once, and before it reaches the writer."""

import base64

_SLICE_CHARS = 2**17
"""Decoding holds the GIL. Between two slices, other requests get it."""


class Base64Text(str):
    def __init__(self, text: str) -> None:
        self.data = _decoded(text)
        """None unless it is standard base64, padded and without line breaks."""

    @classmethod
    def of(cls, text: str) -> "Base64Text":
        return text if isinstance(text, cls) else cls(text)


def _decoded(text: str) -> bytes | None:
    slices = [text[at : at + _SLICE_CHARS] for at in range(0, len(text), _SLICE_CHARS)]
    if any(piece.endswith("=") for piece in slices[:-1]):
        return None
    try:
        return b"".join(base64.b64decode(piece, validate=True) for piece in slices)
    except ValueError:
        return None
