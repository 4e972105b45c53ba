"""`agora team`."""

import contextlib
from pathlib import Path

from agora.backlog import QUEUE_SUFFIX
from agora.protocol.names import seat_name
from agora.protocol.text import did_you_mean
from agora_cli.commands.base import Reporting, perform
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.options import flag, natural, option
from agora_cli.driving.git import Repository
from agora_cli.harnesses.seat import repository_root
from agora_cli.team import log, processes, starting, status, supervisor, template
from agora_cli.team.alerts import Alerts
from agora_cli.team.folder import TeamFolder
from agora_cli.team.site import Site
from agora_cli.team.team_file import NAME, TeamFile


class Team(Reporting):
    """Run a team of agents on this repository, as its agora.toml describes.

    `init` writes that file. `up` makes the seats, the channel and a work tree for each seat, starts
    the home's hub if need be, and drives them all. Finished tasks land on the branch agora/CHANNEL.
    `down` ends every process that `up` started, and keeps all work.
    """

    long_running = True
    operands = ("init", "up", "status", "logs [SEAT]", "down")

    detach = flag("--detach -d", "up: go on in the background")
    yes = flag("--yes", "up: allow the commands and permissions that the file asks for")
    follow = flag("--follow -f", "logs: keep showing new lines")
    lines = option("--lines", "N", "logs: how many to show; 0 for all", kind=natural, default=200)
    keep_hub = flag("--keep-hub", "down: leave the hub running, even if `up` started it")
    channel = option("--channel", "NAME", "status, logs, down: the team, from any folder")

    def main(self, action: str, *operands: str) -> int | None:
        actions = {"init": self._init, "up": self._up, "status": self._status}
        return perform(actions | {"logs": self._logs, "down": self._down}, action, operands)

    def _init(self) -> None:
        root = Repository.around(Path.cwd()).root
        if (path := root / NAME).exists() or path.is_symlink():
            raise Failure(f"{path} exists. Edit it, or delete it to start again.")
        text = template.for_repository(root)
        try:
            path.write_text(text, encoding="utf-8")
        except OSError:
            path.unlink(missing_ok=True)
            raise
        seats = TeamFile(path).team.seats
        output.say(f"wrote {path}")
        output.table((), [(f"  {name}", it.role, it.harness) for name, it in seats.items()])
        output.say("Set its `check` to the command that runs your tests, then run `agora team up`.")

    def _up(self) -> None:
        starting.up(Repository.around(Path.cwd()), detach=self.detach, yes=self.yes)

    def _status(self) -> None:
        found = status.gather(Site.saved_in(self._folder()))
        self.show(found.as_json(), lambda _: status.show(found))

    def _logs(self, seat: str | None = None) -> None:
        folder, seat = self._folder(), seat and seat_name(seat)
        known = [*folder.seats(), folder.channel + QUEUE_SUFFIX]
        if seat and seat not in known:
            hint = did_you_mean(seat, known) or f" Its seats are: {', '.join(known)}."
            raise Failure(f"The team {folder.channel} has no seat `{seat}`.{hint}")
        for line in log.read(folder, seat, self.lines, follow=self.follow):
            log.show(line)

    def _down(self) -> None:
        folder = self._folder()
        had_hub = processes.own_hub()
        if self.keep_hub:
            processes.disown_hub()
        if pid := folder.supervisor.holder():
            processes.end(pid)
        processes.outlast_turns(folder)
        with contextlib.suppress(Failure):  # the repository is gone
            site, team_log = Site.saved_in(folder), log.TeamLog(folder)
            supervisor.save_leftovers(site, team_log, Alerts(site, team_log))
        processes.release_hub()
        state = "is down" if pid else "was not up"
        output.say(f"The team {folder.channel} {state}. Its tasks, branches and work trees stay.")
        if had_hub and not (self.keep_hub or processes.own_hub()):
            output.say("The hub that it started is stopped too. `agora up` runs it by itself.")

    def _folder(self) -> TeamFolder:
        """It does not read the team file, so a broken one never keeps a team from being stopped."""
        every, root = TeamFolder.every(), repository_root(Path.cwd().resolve())
        names = [it.channel for it in every]
        if self.channel:
            if self.channel not in names:
                hint = did_you_mean(self.channel, names)
                raise Failure(f"This home has no team `{self.channel}`.{hint}")
            return TeamFolder.of(self.channel)
        here = [it for it in every if it.checkout == root or Path.cwd().is_relative_to(it.path)]
        if here:
            return max(here, key=lambda it: (bool(it.supervisor.holder()), it.started_at))
        if len(every) == 1 and root is None:
            return every[0]
        others = f", or name one with --channel: {', '.join(names)}" if names else ""
        raise Failure(f"No team has been up here. Run `agora team up`{others}.")
