"""A work tree of the team's own, outside the user's checkout."""

import dataclasses
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agora_cli.core.failures import Failure
from agora_cli.driving import process
from agora_cli.driving.git import Repository, identity
from agora_cli.harnesses import programs
from agora_cli.harnesses.turns import Invocation
from agora_cli.reception import state_files
from agora_cli.team.branches import AUTHOR
from agora_cli.team.team_file import Team

SETUP_SECONDS = 3600
HANDED = ".agora-review"
_OUTPUT_BYTES = 6000


class Ran(NamedTuple):
    code: int | None
    """None after a time-out."""
    output: str
    """Its end."""

    @property
    def ending(self) -> str:
        return "ran out of time" if self.code is None else f"failed with exit code {self.code}"


class Worktree:
    def __init__(self, checkout: Repository, path: Path, team: Team) -> None:
        self.path = path
        self._checkout, self._team = checkout, team
        # As the user's settings have them now, before a turn can take one out.
        self._filters = checkout.filters()

    @property
    def git(self) -> Repository:
        """Found from the user's repository, as a turn can rewrite the tree's `.git` file."""
        if git_dir := self._git_dir():
            return dataclasses.replace(self._checkout, root=self.path, git_dir=git_dir)
        raise Failure(
            f"{self.path} is no work tree of {self._checkout.root}. Move that folder away, and "
            "run `agora team up` for a new one."
        )

    def make(self, commit: str, meanwhile: Callable[[], None] = lambda: None) -> bool:
        """Goes on from wherever an earlier try ended. True if there was anything to do."""
        if not (self.path.is_dir() and any(self.path.iterdir())):
            flags = ("--quiet", "--force", "--detach", "--no-checkout")
            self._checkout.run("worktree", "add", *flags, str(self.path), commit)
            self._furnishing_file.unlink(missing_ok=True)
        if not (self.git.git_dir / "index").exists():
            self.git.run("read-tree", "--reset", "-u", "HEAD")
        recipe = [self._team.setup, self._team.copied]
        if self._furnishing().get("recipe") == recipe:
            return False
        # What is here already is a turn's, and must not pass for what `setup` made.
        theirs = set(self._furnishing().get("theirs", self.edits()))
        self._note_furnishing({"theirs": sorted(theirs)})
        for name in self._team.copied:
            self._copy(name)
        if self._team.setup:
            ran = self.run(self._team.setup, SETUP_SECONDS, meanwhile)
            if ran.code != 0:
                cause = f"`setup` {ran.ending} in {self.path}"
                raise Failure(f"{cause}. Mend it in the team file.\n{ran.output}".strip())
        made = {path: self._changed_at(path) for path in self.git.untracked() - theirs}
        self._note_furnishing({"recipe": recipe, "made": made})
        return True

    def run(self, command: str, seconds: float, meanwhile: Callable[[], None]) -> Ran:
        """It gets no Agora variable, and nothing that it starts outlives it."""
        with tempfile.TemporaryFile() as out:
            shell = Invocation(["/bin/sh", "-c", command])
            code = process.run(shell, self.path, seconds, (out, out), meanwhile)
            return Ran(code, programs.without_keys(process.tail(out, _OUTPUT_BYTES)).strip())

    def edits(self) -> set[str]:
        """What is not as committed, other than what `copy` and `setup` put here."""
        if not (changes := self.git.changes()):
            return set()
        made, untracked = self._furnishing().get("made", {}), self.git.untracked()
        return {
            path
            for path in changes
            if not (path in untracked and self._is_copied(path, made))
            and not (path in made and made[path] == self._changed_at(path))
        }

    def committable(self, paths: Collection[str]) -> set[str]:
        """Not a nested repository, nor a file that only a git filter may store."""
        files = {path for path in paths if not path.endswith("/")}
        return files - self.git.filtered(files, self._filters)

    def show(self, commit: str, branch: str | None, *, also_drop: str | None = None) -> None:
        """Makes the files those of the commit. Whatever matters here must have been saved.

        `also_drop` is a commit of what is on disk, so that its new files go too.
        """
        git, who = self.git, identity(AUTHOR)
        self._mend(git)
        if also_drop:
            git.run("read-tree", "--reset", also_drop)
        git.run("read-tree", "--reset", "-u", commit)
        if branch:
            git.run("update-ref", "--no-deref", f"refs/heads/{branch}", commit, env=who)
            git.run("symbolic-ref", "HEAD", f"refs/heads/{branch}", env=who)
        else:
            git.run("update-ref", "--no-deref", "HEAD", commit, env=who)

    def clear(self) -> None:
        """Deletes the new files. For the tree where checks run, which holds nobody's work."""
        for path in self.edits() & self.git.untracked():
            if self._is_inside(file := self.path / path):
                shutil.rmtree(file) if path.endswith("/") else file.unlink()

    def set_aside(self, paths: Collection[str], folder: Path) -> Path:
        """Moves them out of the tree, to a new folder in that one."""
        folder.mkdir(parents=True, exist_ok=True)
        there = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=folder))
        for path in paths:
            if os.path.lexists(source := self.path / path) and self._is_inside(source):
                (there / path).parent.mkdir(parents=True, exist_ok=True)
                source.rename(there / path)
        return there

    def hand_over(self, files: Mapping[str, bytes]) -> None:
        """Replaces what `HANDED` holds. Git ignores that folder."""
        folder = self.path / HANDED
        if folder.is_dir() and not folder.is_symlink():
            shutil.rmtree(folder)
        folder.unlink(missing_ok=True)
        if files:
            folder.mkdir()
            for name, content in {".gitignore": b"*\n", **files}.items():
                (folder / name).write_bytes(content)

    def _changed_at(self, path: str) -> float | None:
        file = self.path / path
        return file.lstat().st_ctime if os.path.lexists(file) else None

    def _furnishing(self) -> dict[str, Any]:
        return state_files.read_object(self._furnishing_file)

    def _note_furnishing(self, facts: dict[str, Any]) -> None:
        state_files.write_object(self._furnishing_file, facts)

    @property
    def _furnishing_file(self) -> Path:
        """It goes when git forgets the tree."""
        return self.git.git_dir / "agora-setup.json"

    def _mend(self, git: Repository) -> None:
        """Clears what a killed turn's own git left, and what a turn did to `.git`."""
        (git.git_dir / "index.lock").unlink(missing_ok=True)
        for name in ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"):
            (git.git_dir / name).unlink(missing_ok=True)
        for name in ("rebase-merge", "rebase-apply"):
            shutil.rmtree(git.git_dir / name, ignore_errors=True)
        pointer = self.path / ".git"
        if pointer.is_symlink() or not pointer.is_dir():
            pointer.unlink(missing_ok=True)
            pointer.write_bytes(b"gitdir: " + os.fsencode(git.git_dir) + b"\n")

    def _git_dir(self) -> Path | None:
        for pointer in self._checkout.common_dir.glob("worktrees/*/gitdir"):
            named = pointer.parent / os.fsdecode(pointer.read_bytes()).rstrip("\n")
            if named.parent.resolve() == self.path:
                return pointer.parent
        return None

    def _copy(self, name: str) -> None:
        source, target = self._checkout.root / name, self.path / name
        if not self._is_inside(target):
            raise Failure(f"{target} is behind a link. Take {name} out of `copy`.")
        if source.exists() and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, target, symlinks=True)
            else:
                shutil.copy2(source, target)

    def _is_inside(self, path: Path) -> bool:
        return path.parent.resolve().is_relative_to(self.path)

    def _is_copied(self, path: str, made: Collection[str]) -> bool:
        """A new file in a folder that was copied is a turn's work."""
        is_known = path in (*made, *self._team.copied) or os.path.lexists(
            self._checkout.root / path
        )
        return is_known and any(Path(path).is_relative_to(name) for name in self._team.copied)
