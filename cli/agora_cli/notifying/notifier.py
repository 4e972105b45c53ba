"""Sends what has needed a seat for a while: each thing once, and all that is due together."""

from collections.abc import Callable
from urllib.parse import quote

from agora import needs
from agora.errors import Error
from agora.needs import Need
from agora.protocol.text import elide, one_line
from agora.transport import Transport, in_background
from agora_cli.core import failures, output
from agora_cli.core.failures import Failure
from agora_cli.core.seat_hub import SeatHub
from agora_cli.notifying import target
from agora_cli.notifying.target import Target
from agora_cli.reception import state_files
from agora_cli.reception.pidfiles import PidFile

LOOK_SECONDS, LONGEST_REST_SECONDS = 15.0, 600.0
LISTED, _PAGE, _TITLE_CHARS = 8, 200, 100


class Notifier:
    """Of those for one seat, only the one that holds the pid file sends."""

    def __init__(self, url: str, seat: str, say: Callable[[str], object]) -> None:
        self._hub, self._say = SeatHub.of_home(url, seat), say
        self.pid_file = PidFile(target.file_of(url, seat, "pid"))
        self._memory = target.file_of(url, seat, "sent")
        self._is_ours, self._trouble, self._rest = False, "", LOOK_SECONDS

    def use_key(self, key: str) -> None:
        self._hub.key = key

    def take(self) -> bool:
        self._is_ours = self._is_ours or self.pid_file.take()
        return self._is_ours

    def look(self) -> float:
        """Returns the seconds until the next. What could not be sent is tried again then."""
        try:
            to = target.saved(self._hub.url, self._hub.agent_id)
            if to and self.take():
                with in_background():
                    self._send_what_is_due(to)
        except (Error, Failure) as error:
            cause = str(failures.explain(error))
            if cause != self._trouble:
                self._say(f"cannot notify for now: {cause}")
            self._trouble = cause
            if isinstance(error, Failure):  # the service, which may have delivered all the same
                self._rest = min(2 * self._rest, LONGEST_REST_SECONDS)
            return self._rest
        self._trouble, self._rest = "", LOOK_SECONDS
        return min(LOOK_SECONDS, max(to.after_seconds, 1)) if to else LOOK_SECONDS

    def close(self) -> None:
        self.pid_file.release()
        self._hub.close()

    def _send_what_is_due(self, to: Target) -> None:
        me, waiting = self._hub.whoami(), dict[str, Need]()  # it follows a new port or key
        with Transport(self._hub.url, self._hub.key) as hub:
            offset, total = 0, 1
            while offset < total:
                page = needs.gather(hub, offset=offset, limit=_PAGE)
                waiting |= {need.id: need for need in page.items}
                offset, total, now = offset + _PAGE, page.total, page.now
        # Null once it is sent. Until then its earliest `since`, which moves if a row is rewritten.
        earlier = state_files.read_object(self._memory)
        known: dict[str, float | None] = {}
        for name, need in waiting.items():
            since = earlier.get(name, need.since)
            known[name] = since and min(state_files.number(since, need.since), need.since)
        due = [
            waiting[it] for it, since in known.items() if since and now - since >= to.after_seconds
        ]
        if due:
            to.send(*_worded(due, to.console or self._hub.url))
            self._say(f"notified {me.id} of {output.count(len(due), 'thing')}")
        state_files.write_object(self._memory, known | dict.fromkeys(it.id for it in due))


def _worded(due: list[Need], hub: str) -> tuple[str, str]:
    lines = [
        target.as_plain(f"{need.who_waits}: {elide(one_line(need.title), _TITLE_CHARS)}")
        for need in due[:LISTED]
    ]
    if due[LISTED:]:
        lines.append(f"and {len(due) - LISTED:,} more")
    first = due[0]
    place = ""
    if first.row and not due[1:]:
        place = f"channels/{quote(first.channel, safe='')}/threads/{first.row.seq}"
    count = "Something needs" if len(due) == 1 else f"{len(due):,} things need"
    return f"Agora: {count} you", "\n".join([*lines, f"{hub}/console/{place}"])
