"""The seat's sessions."""

from agora_console.core.answers import Page
from agora_console.core.visit import Visit


def sessions(visit: Visit) -> Page:
    return Page("account", "Your sessions", sessions=visit.hub.list_sessions())


def end_session(visit: Visit) -> None:
    """With none named, all of them."""
    visit.hub.end_sessions(session_id=visit.given.word("session") or None)
