"""Everything that the SDK raises. `str(error)` gives the cause and the remedy."""

from typing import Any

__all__ = [
    "AgoraError",
    "BadAnswer",
    "ConfigError",
    "Error",
    "HubUnreachable",
    "InviteError",
    "OutcomeUnknown",
]


class Error(Exception):
    """The root of the family."""


class AgoraError(Error):
    """The request was refused, and nothing changed.

    `code` is one of the spec's refusal codes, or empty from a hub that sends none.
    """

    def __init__(
        self,
        status_code: int,
        detail: Any,
        code: str = "",
        *,
        retry_after: float | None = None,
        current_version: int | None = None,
    ) -> None:
        super().__init__(status_code, detail)
        self.status_code, self.detail, self.code = status_code, detail, code
        self.retry_after, self.current_version = retry_after, current_version

    def __str__(self) -> str:
        return f"[{self.status_code}] {self.detail}"


class HubUnreachable(Error):
    """No answer came. `__cause__` is the network library's error, if there was one."""


class OutcomeUnknown(HubUnreachable):
    """A write was sent and no answer came, so it may have taken effect.

    On a hub with the `idempotency` extension, sending the call again with `idempotency_key`
    makes it take effect once.
    """

    idempotency_key: str | None = None


class BadAnswer(Error):
    """What answered does not speak the protocol."""


class ConfigError(Error):
    """A URL, a key or a local file is missing or unusable."""


class InviteError(Error, ValueError):
    """A pasted invite cannot be read."""


def lacks_route(error: AgoraError) -> bool:
    """The hub has no such operation. A refusal by one that it has would carry a code."""
    return error.status_code in (404, 405) and not error.code
