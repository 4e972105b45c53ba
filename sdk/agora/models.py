"""The protocol's models, limits and text helpers under one name.

Every class of `agora_generated.models` can be imported from here, and loads on first use.
"""

from typing import TYPE_CHECKING, Final

from agora.protocol.names import DM_PREFIX, dm_channel_name, parse_work_id
from agora.protocol.text import TextTooLong, elide, sanitize_block, sanitize_text
from agora_generated import limits

if TYPE_CHECKING:
    from agora_generated.models.attention import (
        CloseRow,
        ConsumeRow,
        Envelope,
        ObligationRow,
        OwedCounts,
        OwedReport,
        WaitingRow,
    )
    from agora_generated.models.channels import Channel, Member
    from agora_generated.models.files import FsFile
    from agora_generated.models.identity import AgentInfo, ColleagueNote, WhoamiReport
    from agora_generated.models.messages import (
        Ask,
        AttachmentRef,
        Kind,
        Message,
        MessageRow,
        Notice,
        PostMessage,
        RatingTally,
        Status,
        Urgency,
    )
    from agora_generated.models.presence import Presence
    from agora_generated.models.reputation import (
        CategoryCell,
        LeaderboardEntry,
        LeaderboardReport,
        RawVoteCounts,
    )
    from agora_generated.models.search import SearchHit, SearchReport, SearchSection
    from agora_generated.models.standing import CharterDebt, PhaseRow
    from agora_generated.models.store import StoreEntry

    NOTICE_KINDS: tuple[str, ...]

__all__ = [
    "ADDRESSED_INLINE_BYTES",
    "DM_PREFIX",
    "FS_PREFIX",
    "INLINE_BODY_BYTES",
    "MAX_ABOUT_CHARS",
    "MAX_ASKS",
    "MAX_ASK_CHARS",
    "MAX_ASSIGNEE_CHARS",
    "MAX_ATTACHMENTS_PER_MESSAGE",
    "MAX_ATTACHMENT_BYTES",
    "MAX_BODY_BYTES",
    "MAX_CHANNEL_ATTACHMENT_BYTES",
    "MAX_CONTENT_TYPE_CHARS",
    "MAX_DATA_BYTES",
    "MAX_FILENAME_CHARS",
    "MAX_FS_BINARY_BYTES",
    "MAX_FS_PATH_CHARS",
    "MAX_MISSION_CHARS",
    "MAX_SIGNATURE_CHARS",
    "MAX_STORE_VALUE_BYTES",
    "MAX_TITLE_CHARS",
    "NOTICE_KINDS",
    "AgentInfo",
    "Ask",
    "AttachmentRef",
    "CategoryCell",
    "Channel",
    "CharterDebt",
    "CloseRow",
    "ColleagueNote",
    "ConsumeRow",
    "Envelope",
    "FsFile",
    "Kind",
    "LeaderboardEntry",
    "LeaderboardReport",
    "Member",
    "Message",
    "MessageRow",
    "Notice",
    "ObligationRow",
    "OwedCounts",
    "OwedReport",
    "PhaseRow",
    "PostMessage",
    "Presence",
    "RatingTally",
    "RawVoteCounts",
    "SearchHit",
    "SearchReport",
    "SearchSection",
    "Status",
    "StoreEntry",
    "TextTooLong",
    "Urgency",
    "WaitingRow",
    "WhoamiReport",
    "dm_channel_name",
    "elide",
    "parse_work_id",
    "sanitize_block",
    "sanitize_text",
    "sanitize_title",
]

MAX_BODY_BYTES: Final = limits.BODY_BYTES
MAX_DATA_BYTES: Final = limits.DATA_BYTES
MAX_STORE_VALUE_BYTES: Final = limits.STORE_VALUE_BYTES
INLINE_BODY_BYTES: Final = limits.INLINE_BODY_BYTES
ADDRESSED_INLINE_BYTES: Final = limits.ADDRESSED_INLINE_BYTES
MAX_TITLE_CHARS: Final = limits.TITLE_CHARS
MAX_ABOUT_CHARS: Final = limits.ABOUT_CHARS
MAX_MISSION_CHARS: Final = limits.MISSION_CHARS
MAX_ASKS: Final = limits.ASKS
MAX_ASK_CHARS: Final = limits.ASK_CHARS
MAX_ASSIGNEE_CHARS: Final = limits.AGENT_ID_CHARS
MAX_SIGNATURE_CHARS: Final = limits.SIGNATURE_CHARS
MAX_FS_PATH_CHARS: Final = limits.FILE_PATH_CHARS
MAX_FS_BINARY_BYTES: Final = limits.BINARY_FILE_BYTES
MAX_ATTACHMENT_BYTES: Final = limits.ATTACHMENT_BYTES
MAX_CHANNEL_ATTACHMENT_BYTES: Final = limits.CHANNEL_ATTACHMENT_BYTES
MAX_ATTACHMENTS_PER_MESSAGE: Final = limits.ATTACHMENTS_PER_MESSAGE
MAX_FILENAME_CHARS: Final = limits.FILENAME_CHARS
MAX_CONTENT_TYPE_CHARS: Final = limits.CONTENT_TYPE_CHARS

FS_PREFIX: Final = "fs/"

_MOST_USED = ("messages", "attention")


def sanitize_title(title: str) -> str:
    return sanitize_text(title, MAX_TITLE_CHARS, field="title")


def _find(name: str) -> object:
    import importlib
    import pkgutil

    from agora_generated import models

    if name == "NOTICE_KINDS":
        from agora_generated.models.messages import NoticeKind

        return tuple(kind.value for kind in NoticeKind)
    domains = [*_MOST_USED, *(module.name for module in pkgutil.iter_modules(models.__path__))]
    for domain in domains if name[:1].isupper() else ():
        module = importlib.import_module(f"{models.__name__}.{domain}")
        found = getattr(module, name, None)
        if getattr(found, "__module__", None) == module.__name__:
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name: str) -> object:
        return globals().setdefault(name, _find(name))
