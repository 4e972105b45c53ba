"""`agora prune`."""

from agora_cli.commands.base import AdminVerb
from agora_cli.core import inputs, output
from agora_cli.core.failures import Failure
from agora_cli.core.options import flag, option
from agora_generated.calls import space
from agora_generated.models.space import Prune as Request
from agora_generated.models.space import Pruned


class Prune(AdminVerb):
    """Remove old versions of files, and attachments that no message carries, for good.

    A file's latest version and a charter's versions stay. So does whatever a message or a store row
    of its channel names, by `path@version` or by an attachment's id. The hub goes on serving, and
    uses the space again; its database does not shrink. At a terminal, this counts and asks first.
    """

    age = option(
        "--older-than",
        "AGE",
        "Since a version was replaced or deleted, or an attachment uploaded",
        default="30d",
    )
    channel = option("--channel", "NAME", "Only this channel")
    dry_run = flag("--dry-run", "Count, and remove nothing")

    def main(self) -> None:
        self.require("prune")
        seconds = inputs.duration(self.age)

        def prune(*, dry_run: bool) -> Pruned:
            request = Request(older_than=seconds, channel=self.channel, dry_run=dry_run)
            return self.send(space.prune(request))

        found = prune(dry_run=True)
        if not (found.file_versions or found.attachments):
            self.show(found, f"Nothing older than {self.age} can go.{_kept(found)}")
        elif self.dry_run:
            self.show(found, f"This would remove {_amount(found)}.{_kept(found)}")
        elif inputs.confirmed(f"Remove {_amount(found)}?"):
            removed = prune(dry_run=False)
            self.show(removed, f"Removed {_amount(removed)}.{_kept(removed)}")
        else:
            raise Failure("Nothing was removed.")


def _amount(pruned: Pruned) -> str:
    versions = output.count(pruned.file_versions, "file version")
    attachments = output.count(pruned.attachments, "attachment")
    return f"{versions} and {attachments} ({pruned.bytes / 2**20:,.1f} MiB)"


def _kept(pruned: Pruned) -> str:
    return f" Kept because a message or store row names it: {pruned.cited}." if pruned.cited else ""
