"""Puts each finished task's patch in the channel's store, for whoever reviews from afar."""

from agora.backlog import CHANGE_KEY
from agora.errors import AgoraError
from agora_cli.core.seat_hub import SeatHub
from agora_cli.team import seat_tree
from agora_cli.team.site import Site
from agora_generated import limits
from agora_generated.calls.store import store_set
from agora_generated.models.store import StoreSet
from agora_generated.models.tasks import Task

_PATCH_BYTES = limits.STORE_VALUE_BYTES // 7  # JSON may write a byte as six


class Changes:
    def __init__(self, site: Site, hub: SeatHub) -> None:
        self._site, self._hub = site, hub
        self._shown: dict[str, int] = {}

    def show(self, finished: list[Task]) -> None:
        for task in finished:
            if self._shown.get(task.id) != task.submission:
                try:
                    self._put(task)
                except AgoraError as refusal:  # a patch that holds a live key stays in git
                    if refusal.status_code != 400:
                        continue
                self._shown[task.id] = task.submission

    def _put(self, task: Task) -> None:
        branches, tip = self._site.branches, seat_tree.work_of(self._site, task)
        if tip and branches.landing_of(tip):
            return  # a supervisor that was killed showed it and landed it
        patch = branches.patch(branches.fork(tip), tip) if tip else b""
        change = {
            "submission": task.submission,
            "commit": tip,
            "patch": patch[:_PATCH_BYTES].decode(errors="replace"),
            "is_whole": len(patch) <= _PATCH_BYTES,
        }
        self._hub.send(store_set(task.channel, CHANGE_KEY + task.id, StoreSet(value=change)))
