"""`agora console`."""

import webbrowser

from agora import config
from agora.transport import in_background
from agora_cli.commands.base import TeamVerb
from agora_cli.core import output
from agora_cli.core.failures import UsageError
from agora_cli.core.inputs import duration
from agora_cli.core.options import flag, option
from agora_generated import limits
from agora_generated.calls import sessions
from agora_generated.models.sessions import CreateSignInLink

_SHORTEST_SECONDS, _LONGEST_SECONDS = 60, 90 * 86400


class Console(TeamVerb):
    """Print a link that signs one browser in to the console as a seat, and open it.

    The link works once, for ten minutes. The session has that seat's rights and no more, and ends
    when its key is rotated. For a phone, name the address at which that reaches the hub with --at.
    """

    no_open = flag("--no-open", "Only print the link")
    at = option("--at", "URL", "Where the browser reaches the hub (default: as this machine does)")
    lasts = option("--for", "DURATION", "How long the session lasts, 90d at most", default="7d")
    sign_out = flag("--sign-out", "End every session and unspent link of the seat")

    def main(self) -> None:
        seconds, url = duration(self.lasts), config.normal_url(self.at) if self.at else self.url
        if not _SHORTEST_SECONDS <= seconds <= _LONGEST_SECONDS:
            raise UsageError("--for takes from 1m to 90d.")
        with in_background():
            self.require("sessions")
            if self.sign_out:
                ended = self.send(sessions.end_sessions())
                self.show(ended, f"ended {output.count(ended.ended, 'session')} of {self.seat.id}")
                return
            minted = self.send(
                sessions.create_sign_in_link(CreateSignInLink(session_seconds=seconds))
            )
        link = f"{url}/console/sign-in#{minted.token}"
        self.show({"link": link, "expires_at": minted.expires_at}, link)
        minutes = limits.SIGN_IN_LINK_SECONDS // 60
        output.note(f"It signs one browser in as {self.seat.id}, within {minutes} minutes.")
        if not (self.no_open or self.as_json):
            webbrowser.open(link)
