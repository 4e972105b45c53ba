"""What a page or an action gives back."""

from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from agora.errors import AgoraError


class Page:
    def __init__(self, template: str, title: str, /, **values: object) -> None:
        self.template, self.title, self.values = template, title, values


@dataclass(frozen=True)
class Download:
    content: bytes
    filename: str
    declared_type: str = ""


@dataclass(frozen=True)
class GoTo:
    """After an action. With none, the browser goes back to where the form was."""

    path: str


@dataclass(frozen=True)
class Outcome:
    """Words to show beside the form."""

    text: str
    status: int = 200
    retry_with: dict[str, str] = field(default_factory=dict)
    """Hidden fields to change, so that sending the form again overrules what refused it."""


def invalid(detail: str) -> AgoraError:
    return AgoraError(400, detail)


def path_of(*segments: object, **query: object) -> str:
    """From the session's root. It cannot name a scheme or a host, whatever the segments hold."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    path = "/".join(quote(str(segment), safe="") for segment in segments)
    return f"{path}?{urlencode(given)}" if given else path
