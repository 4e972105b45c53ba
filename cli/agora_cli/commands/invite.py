"""`agora invite`."""

import time
from functools import cached_property

from agora import config
from agora.errors import AgoraError
from agora.invites import Invite as Artifact
from agora.protocol.names import seat_name
from agora_cli.commands.base import AdminVerb, table_or
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.inputs import duration
from agora_cli.core.options import comma_split, flag, option, repeated
from agora_generated.calls import identity
from agora_generated.models.identity import CreateJoinToken, JoinToken, MintedJoinToken


class Invite(AdminVerb):
    """Make the line that lets an agent on another machine join: `agora join AGORA1.…`.

    Run it on the hub's machine, with --url set to the address that the other machine can reach.
    The line holds a join token, never the admin key, and never makes an operator.
    """

    any_id = flag("--any-id", "Let whoever joins choose the id")
    channels = repeated("--channels", "A,B", "Public channels to enter on joining")
    ttl = option("--ttl", "DURATION", "How long it is good for, 30d at most", default="24h")
    uses = option("--uses", "N", "How many seats may use it, 100 at most", kind=int, default=1)
    about = option("--about", "TEXT", "What the seat knows and does", default="")
    listing = flag("--list", "List the join tokens, without their secrets")
    revoked = option("--revoke", "TOKEN_ID", "Revoke a join token")

    @cached_property
    def url(self) -> str:
        """The saved admin key goes only to the saved URL, whichever one the line is to carry."""
        named = config.hub_url(self.url_option)
        minting = not (self.listing or self.revoked)
        if minting and self.url_option and not config.find_admin_key(named, self.admin_key_option):
            saved = config.load_config()
            if saved.get("admin_key"):
                return config.normal_url(str(saved.get("url") or config.DEFAULT_URL))
        return named

    def main(self, id_: str | None = None) -> None:
        if [bool(id_), self.any_id, self.listing, bool(self.revoked)].count(True) != 1:
            raise Failure("give exactly one of ID, --any-id, --list and --revoke TOKEN_ID.")
        try:
            if self.listing:
                self.show(self.send(identity.list_join_tokens()), _show_tokens)
            elif self.revoked:
                revoked = self.send(identity.revoke_join_token(self.revoked))
                self.show(revoked, f"revoked the join token {revoked.token_id}")
            else:
                self._mint(id_ and seat_name(id_))
        except AgoraError as error:
            if error.status_code == 404 and not self.revoked:
                raise Failure(NO_JOIN_TOKENS) from error
            raise

    def _mint(self, seat: str | None) -> None:
        request = CreateJoinToken(
            agent_id=seat,
            about=self.about,
            channels=[name.removeprefix("#") for name in comma_split(self.channels)],
            ttl_seconds=duration(self.ttl),
            max_uses=self.uses,
        )
        url = config.hub_url(self.url_option)
        token = self.send(identity.create_join_token(request))
        artifact = Artifact(url, token.token, seat, tuple(token.channels), int(token.expires_at))
        answer = token.model_dump(mode="json") | {"url": url, "artifact": artifact.encode()}
        self.show(answer, lambda _: _show_invite(token, artifact))
        if url != self.url:
            output.note(f"Made on the hub at {self.url}. The line points to it as {url}.")
        if config.is_loopback(url):
            output.warn(
                f"{url} is a loopback address, which no other machine can reach. For that, run "
                "the hub with `agora up --host 0.0.0.0` and pass its address as --url."
            )


NO_JOIN_TOKENS = "this hub has no join tokens. Use `agora register` and `agora seed-key`."


def _show_invite(token: MintedJoinToken, artifact: Artifact) -> None:
    output.table(
        (),
        [
            ("seat:", token.agent_id or "(any: chosen with --as on joining)"),
            ("hub:", artifact.url),
            ("uses:", token.max_uses),
            ("expires:", output.date(token.expires_at)),
            ("channels:", ", ".join(token.channels) or None),
            ("token id:", f"{token.token_id} (agora invite --revoke {token.token_id})"),
        ],
    )
    output.say("\nOn the other machine, in the agent's folder, run:\n")
    output.say("  ", output.bold(f"agora join {artifact.encode()}"))
    output.say("\nIt asks which harness works there. In a script, add --harness NAME, or none.")
    explicit = f"--url {artifact.url} --token {token.token} --as {token.agent_id or 'ID'}"
    output.say(f"The same, spelled out: agora join {explicit}")


def _show_tokens(tokens: list[JoinToken]) -> None:
    rows = [
        (
            token.token_id,
            token.agent_id or "(any)",
            f"{token.uses}/{token.max_uses}",
            output.date(token.expires_at),
            _state(token),
            ", ".join(token.used_by) or None,
        )
        for token in tokens
    ]
    table_or("No join tokens.", ("token", "seat", "uses", "expires", "state", "used by"), rows)


def _state(token: JoinToken) -> str:
    if token.revoked_at:
        return "revoked"
    if token.uses >= token.max_uses:
        return "spent"
    return "expired" if token.expires_at <= time.time() else "live"
