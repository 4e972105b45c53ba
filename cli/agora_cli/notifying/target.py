"""Where a seat's notifications go. The URL often holds a password, so nothing prints it."""

import hashlib
import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from agora import config
from agora.protocol.install import install_hint
from agora_cli.core.failures import Failure
from agora_cli.reception import state_files

if TYPE_CHECKING:
    from apprise import Apprise

# Chat services read these as a mention or as markup. A joiner after one keeps it plain text.
_ACTIVE = re.compile(r"[@<\]]")


class Target(BaseModel):
    url: str
    after_seconds: float
    console: str
    """The hub's address as the phone reaches it. Empty for this machine's."""

    def check(self) -> None:
        self._service()

    def send(self, title: str, body: str) -> None:
        service = self._service()
        if not service.notify(title=title, body=body, body_format="text"):
            scheme = self.url.partition(":")[0]
            raise Failure(f"The {scheme}:// service took no notification. Check it, and its URL.")

    def _service(self) -> "Apprise":
        try:
            import apprise
        except ImportError:
            raise Failure(f"Notifications need Apprise. Run {install_hint('notify')}.") from None
        logging.getLogger("apprise").disabled = True  # its warnings may quote the URL
        service = apprise.Apprise()
        if not service.add(self.url):
            raise Failure(
                "Apprise cannot read that URL. It has a form for each service, such as "
                "ntfy://TOPIC, tgram://BOT_TOKEN/CHAT_ID or json://HOST/PATH."
            )
        if len(service) > 1:  # one that failed would have the others told again and again
            raise Failure("That is several URLs. Give one, and write a comma in it as %2C.")
        return service


def as_plain(text: str) -> str:
    return _ACTIVE.sub("\\g<0>\N{WORD JOINER}", text)


def file_of(hub: str, seat: str, suffix: str) -> Path:
    """A hub on this machine is the same at any port, since it may move."""
    place = "local" if config.is_loopback(hub) else hashlib.sha256(hub.encode()).hexdigest()[:8]
    return config.home() / f"notify-{seat}.{place}.{suffix}"


def saved(hub: str, seat: str) -> Target | None:
    file = file_of(hub, seat, "json")
    try:
        return Target.model_validate_json(state_files.read_text(file)) if file.exists() else None
    except ValidationError:
        raise Failure(f"{file} is damaged. Run `agora notify URL` again.") from None


def save(hub: str, seat: str, target: Target | None) -> None:
    state_files.write_text(file_of(hub, seat, "json"), target.model_dump_json() if target else "")
