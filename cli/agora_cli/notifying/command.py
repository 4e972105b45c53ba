"""`agora notify`."""

import contextlib
import time

from agora import config
from agora.protocol.times import span
from agora.transport import in_background
from agora_cli.commands.base import TeamVerb
from agora_cli.core import output
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.inputs import duration, text_or_stdin
from agora_cli.core.options import flag, option
from agora_cli.notifying import target
from agora_cli.notifying.notifier import Notifier
from agora_cli.notifying.target import Target
from agora_cli.reception import stopping

USUAL_WAIT_SECONDS = 180


class Notify(TeamVerb):
    """Send a notification when something has needed a seat for a few minutes, until Ctrl-C.

    URL is one of Apprise's, such as ntfy://TOPIC, or - to read it from stdin. It is kept in the
    home, so later runs need none, and `agora team up` sends there for its operator. Each thing is
    sent once, with its title and a link to the console, and not if it was settled meanwhile.
    """

    long_running = True

    after = option(
        "--after", "DURATION", "How long a thing waits first (default: as last, else 3m)"
    )
    at = option("--at", "URL", "Where your phone reaches the hub, for the links")
    only_save = flag("--save", "Keep these settings for `agora team up`, and end")
    test = flag("--test", "Send one notification now, and end")
    off = flag("--off", "Forget the URL")

    def main(self, url: str | None = None) -> None:
        seat = self.seat.id
        if self.off:
            target.save(self.url, seat, None)
            output.say(f"{seat} gets no more notifications")
            return
        to = self._target(url and text_or_stdin(url).strip())
        to.check()
        with in_background():
            self.require("browsing")
        if self.test:
            to.send("Agora: a test", f"Notifications for {seat} arrive here.")
            output.say("sent a test")
        target.save(self.url, seat, to)
        if self.only_save:
            output.say(f"saved: `agora team up` or `agora notify` sends what needs {seat}")
        elif not self.test:
            self._watch(to)

    def _target(self, url: str | None) -> Target:
        old = None
        with contextlib.suppress(Failure) if url else contextlib.nullcontext():  # a damaged file
            old = target.saved(self.url, self.seat.id)
        if not (url or old):
            raise UsageError("it needs a URL the first time, such as ntfy://TOPIC.")
        to = old or Target(url="", after_seconds=USUAL_WAIT_SECONDS, console="")
        to.url = url or to.url
        to.after_seconds = duration(self.after) if self.after else to.after_seconds
        to.console = config.normal_url(self.at) if self.at else to.console
        return to

    def _watch(self, to: Target) -> None:
        notifier = Notifier(self.url, self.seat.id, output.say)
        notifier.use_key(self.seat.key)
        if not notifier.take():
            holder = notifier.pid_file.holder()
            output.say(f"saved: process {holder} already notifies {self.seat.id}, and will use it")
            return
        output.say(f"sending what has needed {self.seat.id} for {span(to.after_seconds)}")
        stopping.on_signals()
        try:
            while True:
                time.sleep(notifier.look())
        except stopping.Stopped:
            pass
        finally:
            notifier.close()
