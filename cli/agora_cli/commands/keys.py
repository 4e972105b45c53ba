"""Making, importing and replacing a seat's key."""

from agora import config
from agora.errors import AgoraError, ConfigError, OutcomeUnknown, lacks_route
from agora.protocol.names import seat_name
from agora.transport import in_background
from agora_cli.commands.base import AdminVerb, StaffVerb
from agora_cli.core import inputs, output
from agora_cli.core.access import HubCommand, connect
from agora_cli.core.failures import Failure, UsageError, followed_by
from agora_cli.core.options import flag, option, required
from agora_generated.calls import identity
from agora_generated.models.identity import RegisterAgent, Registration


class Register(AdminVerb):
    """Create a seat and show its key. The hub keeps only a hash, so the key is shown once."""

    about = option("--about", "TEXT", "What the seat knows and does", default="")
    mission = option("--mission", "TEXT", "What the seat is for; - reads stdin", default="")
    operator = flag("--operator", "Give the seat an operator's authority")
    seed = flag("--seed", "Also keep the key in this home")

    def main(self, id_: str) -> None:
        request = RegisterAgent(
            id=seat_name(id_),
            about=self.about,
            mission=inputs.text_or_stdin(self.mission),
            operator=self.operator,
        )
        if self.seed:
            check_key_file(self.url)
        try:
            made = self.send(identity.register_agent(request))
        except AgoraError as error:
            if error.status_code != 409:
                raise
            reissuing = f"`agora rotate-key {request.id} --reissue`"
            remedy = f"Its key cannot be shown again, but {reissuing} replaces it."
            raise Failure(followed_by(error, remedy)) from error
        if self.seed:
            keep_key(self.url, made.agent.id, made.api_key)
        role = "the operator " if made.agent.operator else ""
        self.show(made, f"registered {role}{made.agent.id}\n{_handover(self.url, made, self.seed)}")


class SeedKey(HubCommand):
    """Import a seat's key into this home, once the hub has confirmed whose it is."""

    key = required("--key", "KEY", "The key that `agora register` showed; - reads stdin")

    def main(self, id_: str) -> None:
        seat, key = seat_name(id_), "".join(inputs.text_or_stdin(self.key).split())
        if not key:
            raise Failure("the key is empty. Give the one that `agora register` showed.")
        with in_background():
            owner = connect(self.url, key).send(identity.whoami()).id
        if owner != seat:
            raise Failure(f"that is the key of {owner}, not of {seat}. Nothing was stored.")
        config.cache_key(self.url, seat, key)
        if not config.load_config().get("url") and not config.load_config().get("admin_key"):
            config.update_config(url=self.url)
        output.say(f"stored the key of {seat} at {self.url} in {config.home() / 'keys.json'}")


class RotateKey(StaffVerb):
    """Replace a seat's key. The seat keeps its channels and debts; the old key ends at once.

    A key that this home holds is replaced in keys.json. Otherwise the new key is shown, once.
    Listeners, drivers and `agora-mcp` take it from keys.json; restart anything else that runs as
    the seat. This needs a hub with the key-rotation extension.
    """

    seat_option = option("--as", "ID", "The seat, if ID is not given", kind=seat_name)
    reissue = flag("--reissue", "Use the admin key, because the seat's own is lost")
    seed = flag("--seed", "Keep the key in this home even if the old one was not here")

    def main(self, id_: str | None = None) -> None:
        if id_ and self.seat_option and seat_name(id_) != self.seat_option:
            raise UsageError("ID and --as name different seats.")
        self.seat_option = seat_name(id_) if id_ else self.seat_option
        check_key_file(self.url)
        made = self._replace()
        kept = self.seed or bool(config.get_cached_key(self.url, made.agent.id))
        if kept:
            keep_key(self.url, made.agent.id, made.api_key)
        in_variable = not self.reissue and bool(self.login.variable_key)
        if kept and not in_variable:
            where = f"the new one is in {config.home() / 'keys.json'}"
        else:
            where = f"the new one follows\n{_handover(self.url, made, kept)}"
        self.show(made, f"the old key of {made.agent.id} has ended, and {where}")
        if in_variable:
            output.warn("$AGORA_API_KEY still holds the old key.")

    def _replace(self) -> Registration:
        seat = self.named_seat
        reissuing = f"`agora rotate-key {seat or 'ID'} --reissue` on the hub's machine"
        try:
            if self.reissue:
                if not seat:
                    raise UsageError("--reissue needs the seat's ID.")
                return self.admin.send(identity.reissue_key(seat))
            # Asking for the seat's key would register an unknown id, only to rotate it.
            given = self.login.variable_key
            if seat and not (given or config.get_cached_key(self.url, seat)):
                raise Failure(f"this home has no key for {seat}. If it is lost, run {reissuing}.")
            return connect(self.url, self.seat.key).send(identity.rotate_key())
        except OutcomeUnknown as error:
            raise Failure(f"{error} If the old key is now refused, run {reissuing}.") from error
        except AgoraError as error:
            if lacks_route(error):
                raise Failure("this hub cannot replace keys. Register a new seat.") from error
            raise


def check_key_file(url: str) -> None:
    """Fails on a damaged keys.json before the hub is asked for a key that it shows only once."""
    config.home()
    config.cached_seats(url)


def keep_key(url: str, seat: str, key: str) -> None:
    try:
        config.cache_key(url, seat, key)
    except ConfigError as error:
        raise Failure(f"{error} Then give the key {key} to `{_seeding(url, seat)}`.") from error


def _handover(url: str, made: Registration, kept: bool) -> str:
    lines = [f"api_key: {made.api_key}"]
    if kept:
        return "\n".join([*lines, f"It is also in {config.home() / 'keys.json'}"])
    lines += ["It is shown only now. Where the seat will run, run this and paste it, then Ctrl-D:"]
    return "\n".join([*lines, f"  {_seeding(url, made.agent.id)}"])


def _seeding(url: str, seat: str) -> str:
    """The key goes on stdin: a command line is kept in the shell's history and shown by `ps`."""
    return f"agora seed-key {seat} --url {url} --key -"
