"""One process for a whole team: a thread for each seat's driver, and one for the merge queue.

Its state is on the hub, in git and in the team's folder, so it can be killed at any moment.
"""

import contextlib
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial

from agora.errors import Error
from agora_cli.core import failures
from agora_cli.core.failures import Failure
from agora_cli.driving import startup
from agora_cli.driving.limits import Backoff
from agora_cli.notifying.notifier import Notifier
from agora_cli.reception import stopping
from agora_cli.team import plans, processes, workplace
from agora_cli.team.alerts import Alerts
from agora_cli.team.clashes import Clashes
from agora_cli.team.folder import TeamFolder
from agora_cli.team.log import FAILING, STARTING, TEAM, TeamLog
from agora_cli.team.merge_queue import MergeQueue
from agora_cli.team.seat_journal import FAILURES_TO_ASK, SeatJournal
from agora_cli.team.seat_tree import SeatTree
from agora_cli.team.site import Site
from agora_cli.team.workplace import Postponed, Workplace

LOOK_SECONDS = 1.0
NOTIFY = "agora notify"
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1, 300

_Job = Callable[[Callable[[], None]], None]


class Supervisor:
    def __init__(self, site: Site, *, echo: bool) -> None:
        self._site, self._log = site, TeamLog(site.folder, echo=echo)
        self._alerts = Alerts(site, self._log)
        self._places = threading.Semaphore(site.team.turns_at_once)
        self._stop, self._committed = threading.Event(), threading.Event()

    def run(self) -> None:
        """Until a signal. The caller holds the team's pid file."""
        team = self._site.team
        jobs: dict[str, _Job] = {name: partial(self._drive, name) for name in team.seats}
        jobs |= {team.queue: self._land, TEAM: self._watch, NOTIFY: self._notify}
        threads = [threading.Thread(target=self._keep, args=job) for job in jobs.items()]
        for name in (*team.seats, team.queue):
            self._log.set_state(name, STARTING)
        stopping.on_signals()
        try:
            self._log.say(TEAM, f"is up, as process {os.getpid()}")
            save_leftovers(self._site, self._log, self._alerts)
            for thread in threads:
                thread.start()
            while True:
                time.sleep(3600)
        except stopping.Stopped:
            pass
        finally:
            self._stop.set()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            self._log.say(TEAM, "is down")

    def _keep(self, name: str, job: _Job) -> None:
        """Runs the job again whenever it fails. It calls its argument each time that it works."""
        backoff = Backoff(FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS, time.monotonic)

        def working() -> None:
            backoff.reset()
            self._alerts.withdraw(name)

        while not self._stop.wait(backoff.seconds_left()):
            try:
                job(working)
            except stopping.Stopped:
                return
            except Exception as error:  # noqa: BLE001 - one seat's fault ends no other
                cause = failures.explain(error)
                if cause is None:
                    traceback.print_exc()
                    cause = f"A fault in Agora: {error!r}. Please report it."
                # A hub that is away needs no person, and is asked again soon.
                if isinstance(error, Error) and backoff.streak >= FAILURES_TO_ASK:
                    backoff.streak = FAILURES_TO_ASK
                backoff.fail(name, cause)
                if self._log.set_state(name, FAILING, cause) or backoff.streak == 1:
                    self._log.say(name, f"failed, and will try again: {cause}")
                if backoff.streak >= FAILURES_TO_ASK:
                    who = "The supervisor" if name == TEAM else name
                    self._alerts.ask(name, f"{who} cannot go on. {cause}")

    def _drive(self, name: str, working: Callable[[], None]) -> None:
        site = self._site
        place = Workplace(site, name, self._log, self._alerts, self._places, self._committed.set)
        place.mend(self._check_stop)
        plan = plans.of_seat(site, name, place.turn)
        journal = SeatJournal(plan.seat, self._log, partial(self._alerts.tell, f"turns of {name}"))
        with startup.started(plan, journal, self._stop) as driver:
            while True:
                self._check_stop()
                turns = driver.turns
                with contextlib.suppress(Postponed):
                    driver.step()
                if driver.turns > turns:
                    working()

    def _land(self, working: Callable[[], None]) -> None:
        queue = MergeQueue(self._site, self._log, self._check_stop)
        while True:
            self._stop.wait(0 if queue.step() else LOOK_SECONDS)
            working()
            self._check_stop()

    def _watch(self, working: Callable[[], None]) -> None:
        clashes = Clashes(self._site, self._log)
        while not self._stop.wait(LOOK_SECONDS):
            if processes.has_own_hub() and not processes.own_hub() and processes.ensure_hub():
                self._log.say(TEAM, "started the hub again")
            if self._committed.is_set():
                self._committed.clear()
                clashes.look()
            working()

    def _notify(self, working: Callable[[], None]) -> None:
        """Once `agora notify` has saved a URL for the operator, and while that does not run."""
        site = self._site
        notifier = Notifier(site.url, site.team.operator, partial(self._log.say, TEAM))
        try:
            while not self._stop.wait(notifier.look()):
                working()
        finally:
            notifier.close()

    def _check_stop(self) -> None:
        stopping.raise_if_set(self._stop)


def save_leftovers(site: Site, log: TeamLog, alerts: Alerts) -> None:
    """Commits the turns of a supervisor that was killed. What fails here, its seat tries again."""
    processes.outlast_turns(site.folder)
    for name in site.folder.seats():
        try:
            if site.folder.recall(f"open-{name}"):
                workplace.report(SeatTree(site, name).save(), name, log, alerts)
        except (Failure, Error, OSError) as error:
            log.say(name, f"has edits that are not committed: {failures.explain(error)}")


def already_up(folder: TeamFolder) -> Failure:
    return Failure(
        f"The team {folder.channel} already has a supervisor, process "
        f"{folder.supervisor.holder()}. Watch it with `agora team logs --follow`, or end it with "
        "`agora team down`."
    )


def _detached(channel: str) -> int:
    folder = TeamFolder.of(channel)
    pid_file = folder.supervisor
    if not pid_file.take():
        raise already_up(folder)
    try:
        Supervisor(Site.saved_in(folder), echo=False).run()
    finally:
        pid_file.release()
    return 0


if __name__ == "__main__":
    sys.exit(failures.guarded("The supervisor", partial(_detached, sys.argv[1])))
