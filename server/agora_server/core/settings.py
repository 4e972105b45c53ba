"""What a hub is told when it starts."""

from dataclasses import dataclass, field
from pathlib import Path

from agora_generated import limits
from agora_server.core.postgres_address import Address


@dataclass(frozen=True)
class Dialect:
    """The five rules on which the protocol's description and agorahub disagree."""

    blocked_needs_an_ask: bool
    noticeboard_refuses_plain_roots: bool
    notice_keys_span_senders: bool
    commons_is_a_noticeboard: bool
    one_voice_per_colleague: bool


DIALECTS = {
    "agora": Dialect(True, True, True, True, True),
    "agorahub": Dialect(False, False, False, False, False),
}


@dataclass(frozen=True)
class EmbeddingSeed:
    """The embedding endpoint that the home's config names."""

    url: str
    model: str
    api_key: str = field(default="", repr=False)


@dataclass(frozen=True)
class Settings:
    database: Path | Address
    admin_key: str = field(repr=False)
    version: str
    dialect: Dialect = DIALECTS["agora"]
    notify_dir: Path | None = None
    notify_rotate_bytes: int = 8 * 2**20  # 0 for never
    posts_per_minute: float = 60.0
    max_attachment_bytes: int = limits.ATTACHMENT_BYTES
    max_channel_attachment_bytes: int = limits.CHANNEL_ATTACHMENT_BYTES
    max_channel_file_bytes: int = limits.CHANNEL_FILE_BYTES
    cors_origins: tuple[str, ...] = ()
    metrics_key: str = field(default="", repr=False)
    """Opens `/metrics` and nothing else."""
    embedding_seed: EmbeddingSeed | None = None

    @property
    def file(self) -> Path:
        """For what is done only on SQLite."""
        assert isinstance(self.database, Path)
        return self.database
