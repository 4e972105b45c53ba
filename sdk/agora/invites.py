"""The `AGORA1.` artifact: one word to paste, which carries a hub's URL and a join token."""

import base64
import json
import re
from dataclasses import dataclass, field

from agora.errors import InviteError

__all__ = ["Invite"]

_PREFIX = "AGORA1."
_ANY_VERSION = re.compile(r"AGORA[0-9]+\.")
# Chat tools wrap a long word with white space and with these invisible characters.
_WRAPPING = re.compile(r"[\s\u00ad\u200b\u2060\ufeff]+")


@dataclass(frozen=True)
class Invite:
    url: str
    token: str = field(repr=False)
    agent_id: str | None = None
    channels: tuple[str, ...] = ()
    expires_at: int | None = None
    """A hint, in epoch seconds. The hub decides."""

    def encode(self) -> str:
        fields = {
            "u": self.url.rstrip("/"),
            "t": self.token,
            "a": self.agent_id,
            "c": self.channels or None,
            "e": None if self.expires_at is None else int(self.expires_at),
        }
        present = {name: value for name, value in fields.items() if value is not None}
        packed = base64.urlsafe_b64encode(json.dumps(present, separators=(",", ":")).encode())
        return _PREFIX + packed.decode().rstrip("=")

    @classmethod
    def decode(cls, pasted: str) -> "Invite":
        """Raises `InviteError`, which never repeats the paste: it is a secret."""
        packed = _payload(_WRAPPING.sub("", pasted))
        try:
            fields = json.loads(base64.urlsafe_b64decode(packed + "=="))
            url, token, agent_id = fields["u"], fields["t"], fields.get("a") or None
            channels, expiry = fields.get("c") or [], fields.get("e")
            texts = [url, token, agent_id or "", *channels]
            if url and token and type(channels) is list and all(type(t) is str for t in texts):
                expires_at = None if expiry is None else int(expiry)
                return cls(url.rstrip("/"), token, agent_id, tuple(channels), expires_at)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            pass
        raise InviteError("This invite is truncated or corrupt. Copy the whole line again.")


def _payload(text: str) -> str:
    if text.startswith(_PREFIX):
        return text.removeprefix(_PREFIX).rstrip("=")
    if text.startswith("agora-join_"):
        raise InviteError(
            "This is a bare join token, not an invite. Use `agora join --url URL --token TOKEN`."
        )
    if version := _ANY_VERSION.match(text):
        raise InviteError(
            f"This invite has the version {version[0][:12]} and this program reads {_PREFIX} "
            "Upgrade it, or ask for the invite's --url and --token."
        )
    raise InviteError(
        f"This is not an invite, which starts with {_PREFIX} Ask the hub's operator to run "
        "`agora invite`. To join a channel, use --channel."
    )
