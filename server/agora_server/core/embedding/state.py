"""What a hub holds in memory about embedding: keys, connections and each endpoint's health."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from agora_server.core.embedding.endpoint import BATCH, Client, Endpoint, EndpointError

FIRST_BACKOFF_SECONDS = 1.0
LAST_BACKOFF_SECONDS = 300.0


@dataclass
class Link:
    """How things stand with one model's endpoint."""

    error: EndpointError | None = None
    """While there is one, only the background work calls it, and not before `retry_at`."""
    backoff_seconds: float = 0
    retry_at: float = 0
    is_verified: bool = False
    """Whether it has shown the model's fingerprint since the start or the last failure."""
    batch: int = BATCH
    """How many inputs it answers in time."""
    filled_down_to: int | None = None
    """The pos that a pass through the log has reached."""

    def fail(self, error: EndpointError, now: float) -> None:
        wanted = max(2 * self.backoff_seconds, FIRST_BACKOFF_SECONDS, error.retry_after)
        self.backoff_seconds = min(wanted, LAST_BACKOFF_SECONDS)
        self.error, self.retry_at, self.is_verified = error, now + self.backoff_seconds, False

    def recover(self) -> None:
        self.error, self.backoff_seconds, self.retry_at = None, 0, 0


@dataclass
class EmbeddingState:
    client: Client = field(default_factory=Client)
    keys: dict[str, str] = field(default_factory=dict, repr=False)
    """By URL, so that a key never goes to another endpoint."""
    links: defaultdict[int, Link] = field(default_factory=lambda: defaultdict(Link))
    wake: Callable[[], object] = lambda: None
    """Has the background work look for more. Any thread may call it."""
    times_set: int = 0
    """How often an operator has set a model, which the hub's other processes must learn."""
    is_on: bool = False
    is_running: bool = True
    beat_at: float | None = None
    embedded: int = 0

    def endpoint(self, url: str, model: str) -> Endpoint:
        return Endpoint(url, model, self.keys.get(url, ""))
