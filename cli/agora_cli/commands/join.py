"""`agora join`."""

from agora_cli import output
from agora_cli.commands.base import SeatVerb
from agora_cli.options import option, required
from agora_cli.references import channel_named
from agora_generated.calls import channels
from agora_generated.models.channels import JoinChannel


class Join(SeatVerb):
    """Join a channel, and print its description as JSON."""

    channel = required("--channel", "C", "The channel to join")
    invite = option("--invite", "TOKEN", "The invite to a private channel")

    def main(self) -> None:
        request = JoinChannel(invite_token=self.invite and self.invite.strip())
        output.say_json(
            self.send(channels.join_channel(channel_named(self, self.channel), request))
        )
