"""Tells two seats, once, that their tasks' branches would conflict."""

import itertools

from agora.backlog import HELD_STATES
from agora_cli.team.log import TeamLog
from agora_cli.team.site import Site
from agora_generated.calls.messages import post_message
from agora_generated.models.messages import PostMessage
from agora_generated.models.tasks import Task, TaskState

_NAMED_PATHS = 10


class Clashes:
    def __init__(self, site: Site, log: TeamLog) -> None:
        self._site, self._branches, self._log = site, site.branches, log
        self._hub = site.hub(site.team.queue)
        self._tips: dict[str, str] = {}
        self._changed: dict[str, set[str]] = {}

    def look(self) -> None:
        branches, tips = self._branches, self._branches.listed("tasks")
        if tips == self._tips or len(tips) < 2:
            return
        going = self._site.tasks(self._hub, *HELD_STATES)
        going = sorted((it for it in going if it.id in tips), key=lambda it: it.created_at)
        self._changed = {
            tip: self._changed.get(tip) or set(branches.changed(branches.fork(tip), tip))
            for tip in (tips[it.id] for it in going)
        }
        told = self._site.folder.recall("clashes")
        for one, other in itertools.combinations(going, 2):
            pair = f"{one.id} {other.id} {other.created_at:.0f}"
            # A conflict in a file that only one of them changed is with what has landed.
            shared = self._changed[tips[one.id]] & self._changed[tips[other.id]]
            is_open = one.state != TaskState.review or other.state != TaskState.review
            if shared and is_open and one.holder != other.holder and pair not in told:
                conflicts = branches.merge(tips[one.id], tips[other.id]).conflicts
                if paths := sorted(shared.intersection(conflicts)):
                    told[pair] = self._tell(one, other, paths[:_NAMED_PATHS])
                    self._site.folder.remember("clashes", told)
        self._tips = tips

    def _tell(self, one: Task, other: Task, paths: list[str]) -> str:
        title = f"{one.id} and {other.id} would conflict"
        body = (
            f"{one.id} ({one.holder}) and {other.id} ({other.holder}) change the same lines of "
            f"{', '.join(paths)}. Whichever lands second goes back to its holder to be merged. "
            "Keep your changes there small. This needs no reply."
        )
        message = PostMessage(
            title=title, body=body, to=[it.holder for it in (one, other) if it.holder]
        )
        posted = self._hub.send(post_message(self._site.team.channel, message))
        self._log.say(self._site.team.queue, f"told {one.holder} and {other.holder}: {title}")
        return posted.id
