"""`agora team up`: check everything, make what is missing, and start the supervisor."""

import dataclasses
import os
import shutil
from pathlib import Path

from agora import config
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.driving.git import Repository
from agora_cli.harnesses import programs
from agora_cli.reception import state_files
from agora_cli.team import consent, log, plans, processes, provision, supervisor
from agora_cli.team.folder import TeamFolder
from agora_cli.team.site import Site
from agora_cli.team.team_file import NAME, Team, TeamFile

READY_SECONDS = 120
LEAST_FREE_BYTES = 50 * 2**20


def up(checkout: Repository, *, detach: bool, yes: bool) -> None:
    if not (path := checkout.root / NAME).exists():
        raise Failure(f"{checkout.root} has no {NAME}. Run `agora team init`.")
    # Each seat has its own key, and the supervisor outlives this folder and this shell.
    for name in ("AGORA_API_KEY", "AGORA_AGENT_ID"):
        os.environ.pop(name, None)
    if os.environ.get("AGORA_HOME"):
        os.environ["AGORA_HOME"] = str(config.home().absolute())
    file = TeamFile(path)
    site = _site(file, checkout)
    if site.folder.supervisor.holder():
        _update(site, detach=detach)
        return
    plans.check_harnesses(file, site)
    provision.require_free_seats(site)
    consent.obtain(site.team, checkout.root, site.folder, yes=yes)
    pid_file, is_left_running = site.folder.supervisor, False
    if not pid_file.take():
        raise supervisor.already_up(site.folder)
    try:
        site = _prepare(site)
        if detach:
            pid_file.release()
            _detach(site)
            is_left_running = True
        output.say(_next_steps(site, detach=detach))
        if not detach:
            supervisor.Supervisor(site, echo=True).run()
    finally:
        pid_file.release()
        if not is_left_running and processes.release_hub():
            output.say("stopped the hub, which the team had started")


def _site(file: TeamFile, checkout: Repository) -> Site:
    folder, root = TeamFolder.of(file.team.channel), checkout.root
    if folder.checkout not in (None, root) and (folder.checkout / ".git").exists():
        sentence = f"The team in {folder.checkout} has that channel. Choose another name."
        raise file.fault(("channel",), sentence)
    for other in TeamFolder.every():
        if other != folder and other.checkout == root and other.supervisor.holder():
            raise supervisor.already_up(other)
    site = Site(file.team, checkout, config.hub_url(), _base(file, checkout, folder))
    site.branches.require_recent_git()
    trunk = site.branches.trunk
    below = checkout.run("for-each-ref", "--format=%(refname:short)", f"refs/heads/{trunk}/")
    if name := "agora" if site.branches.tip("agora") else below.partition("\n")[0]:
        raise Failure(f"Git cannot have {trunk} beside your branch {name}. Rename that one.")
    for place in (checkout.common_dir, config.home()):
        _require_space(place)
    return site


def _base(file: TeamFile, checkout: Repository, folder: TeamFolder) -> str:
    """The file's, else as before, else the branch that the user is on."""
    if not checkout.tip():
        raise Failure(f"{checkout.root} has no commit yet. Make the first one.")
    if named := file.team.base:
        if not checkout.tip(f"refs/heads/{named}"):
            raise file.fault(("base",), f"There is no branch `{named}`. Name one of yours.")
        return named
    before = folder.recall("site").get("base")
    if before and checkout.tip(f"refs/heads/{before}"):
        return str(before)
    head = checkout.attempt("symbolic-ref", "--quiet", "HEAD").stdout
    current = os.fsdecode(head).strip().removeprefix("refs/heads/")
    if not current or current.startswith("agora/"):
        raise Failure(
            f"{checkout.root} is on no branch of yours. Switch to the one that the team should "
            f"build on, or name it as `base` in {NAME}."
        )
    return current


def _require_space(place: Path) -> None:
    existing = next(it for it in (place, *place.absolute().parents) if it.exists())
    if (free := shutil.disk_usage(existing).free) < LEAST_FREE_BYTES:
        raise Failure(
            f"The disk that holds {place} is full: {free // 2**20} MiB are left. Free some space."
        )


def _prepare(site: Site) -> Site:
    if processes.ensure_hub():
        output.say(f"started the hub at {config.hub_url()}")
    site = dataclasses.replace(site, url=config.hub_url())
    for step in (provision.on_hub, provision.in_repository):
        for change in step(site):
            output.say(change)
    site.save()
    site.folder.forget("states")
    return site


def _update(site: Site, *, detach: bool) -> None:
    """Missions and budgets live on the hub, so they can change under a team that is up."""
    folder = site.folder
    if not folder.checkout:
        raise supervisor.already_up(folder)
    running = Site.saved_in(folder)
    if _local_part(running.team) != _local_part(site.team):
        raise Failure(
            f"The team {folder.channel} is up as {NAME} was before. "
            "Run `agora team down`, and then this again."
        )
    site = dataclasses.replace(site, url=running.url)
    changes = list(provision.on_hub(site))
    site.save()
    for change in changes:
        output.say(change)
    if not (detach or changes):
        raise supervisor.already_up(folder)
    said = f"The team {folder.channel} is already up, as process {folder.supervisor.holder()}."
    output.say(said if changes else f"{said} Nothing has changed.")


def _local_part(team: Team) -> object:
    return team.model_dump(exclude={"budget": True, "seats": {"__all__": {"mission", "budget"}}})


def _detach(site: Site) -> None:
    folder = site.folder
    errors = folder.path / "supervisor.err"
    child = processes.detach(supervisor.__name__, folder.channel, errors=errors)

    def is_settled() -> bool:
        words = [it.word for it in log.states(folder).values()]
        return child.poll() is not None or bool(
            words[len(site.team.seats) :] and log.STARTING not in words
        )

    processes.wait_for(is_settled, READY_SECONDS)
    if child.poll() is not None:
        raise Failure(programs.last_line(state_files.read_text(errors)) or "The supervisor ended.")
    for name, state in log.states(folder).items():
        if state.word in (log.FAILING, log.STARTING):
            output.warn(f"{name} is not ready. {state.detail}")


def _next_steps(site: Site, *, detach: bool) -> str:
    team, you = site.team, f"--as {site.team.operator}"
    lines = [
        f"The team {team.channel} is up, with {output.count(len(team.seats), 'seat')}. "
        f"Its work lands on {site.branches.trunk}.",
        "  add a task   agora task add 'TITLE'",
    ]
    for lead in team.with_role("lead")[:1]:
        where = f"--channel {team.channel} --to {lead} {you}"
        lines.append(f"  set a goal   agora post 'GOAL' {where}")
    lines.append("  look         agora console, agora team status or agora catchup")
    lines.append("  walk away    agora notify URL --save")
    lines.append(f"  stop         {'agora team down' if detach else 'Ctrl-C'}")
    return "\n".join(lines)
