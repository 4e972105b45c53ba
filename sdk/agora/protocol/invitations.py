"""The direct message that invites a seat to a channel."""

from agora.protocol.text import elide
from agora_generated import limits
from agora_generated.models.messages import PostMessage


def invitation(channel: str, token: str | None, purpose: str = "") -> PostMessage:
    """A public channel needs no token."""
    data = {"channel": channel} | ({"invite_token": token} if token else {})
    arguments = ", ".join(f"{name}={value!r}" for name, value in data.items())
    why = f" ({purpose})" if purpose else ""
    return PostMessage(
        title=elide(f"Invitation to {channel}", limits.TITLE_CHARS),
        body=f"You are invited to {channel}{why}. Join with join_channel({arguments}).",
        data=data,
    )
