"""Git, for a work tree that turns write to.

It runs outside their sandbox, and a turn may have written any file that git reads. So it starts no
program that a hook, a setting or an attribute names, whoever named it.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from agora_cli.core.failures import Failure
from agora_cli.harnesses.seat import repository_root

GIT_SECONDS = 600

# These say where the user's settings are. Other variables could name a repository or a program.
_INHERITED = (
    *("HOME", "XDG_CONFIG_HOME", "TMPDIR", "TZ"),
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
)
_VARIABLES = {"GIT_ALLOW_PROTOCOL": "none", "GIT_EDITOR": ":", "GIT_LITERAL_PATHSPECS": "1"}
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "",
    "commit.gpgSign": "false",
    "merge.verifySignatures": "false",
    "log.showSignature": "false",
    "submodule.recurse": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
}
# What replaces a setting `section.NAME.key`, or `section.key`, wherever one is found.
_DISARMED = {
    ("filter", "clean"): "",
    ("filter", "smudge"): "",
    ("filter", "process"): "",
    ("filter", "required"): "false",
    ("merge", "driver"): "git merge-file %A %O %B",
    ("diff", "textconv"): "cat",
    ("diff", "command"): "false",
    ("diff", "external"): "false",
    ("gpg", "program"): "false",
    ("hook", "command"): "true",
}
_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


@dataclass(frozen=True)
class Repository:
    """A work tree with the git directory that it had when it was found, before any turn."""

    program: str
    root: Path
    git_dir: Path
    common_dir: Path

    @classmethod
    def around(cls, folder: Path) -> "Repository":
        program, root = shutil.which("git"), repository_root(folder.resolve())
        if program is None:
            raise Failure("`git` is not on PATH. Install it.")
        if root is None:
            raise Failure(f"{folder} is in no git repository. Run `git init` there.")
        program = str(Path(program).absolute())
        if Path(program).is_relative_to(root):
            raise Failure(f"A turn could have written {program}. Take its folder off PATH.")
        asked = _call(program, root, ["rev-parse", "--git-dir", "--git-common-dir"], {})
        git_dir, common_dir = ((root / it).resolve() for it in _output(asked).splitlines())
        if (root / ".git").is_file() and not _belongs(git_dir, root):
            raise Failure(
                f"{root / '.git'} points to {git_dir}, which is not this work tree's. "
                "Run `git worktree repair` in the main checkout."
            )
        return cls(program, root, git_dir, common_dir)

    def attempt(
        self, *arguments: str, stdin: str = "", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        """Never pass `add`, `status`, `commit` or `stash`, or a `diff` of the work tree.

        Those start a git of its own in each submodule, under that submodule's settings. `changes`
        and `commit` do the same work without.
        """
        settings = dict(_SETTINGS)
        for name in self._setting_names():
            kind = (name.partition(".")[0], name.rpartition(".")[2])
            if kind in _DISARMED:
                settings[name] = _DISARMED[kind]
        given = {**self._place, **(env or {}), "GIT_CONFIG_COUNT": str(len(settings))}
        for number, (name, value) in enumerate(settings.items()):
            given |= {f"GIT_CONFIG_KEY_{number}": name, f"GIT_CONFIG_VALUE_{number}": value}
        return _call(self.program, self.root, arguments, given, stdin)

    def run(self, *arguments: str, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
        """The output of `attempt`, or a failure in git's words."""
        return _output(self.attempt(*arguments, stdin=stdin, env=env))

    def tip(self, name: str = "HEAD") -> str | None:
        """None for a branch that is missing or has no commit yet."""
        found = self.attempt("rev-parse", "--quiet", "--verify", f"{name}^{{commit}}")
        return None if found.returncode else _output(found)

    def branch(self) -> str:
        """The current branch. It fails, with the remedy, unless that can take a commit."""
        for file, command in _UNFINISHED.items():
            if (self.git_dir / file).exists():
                raise Failure(
                    f"{self.root} is in the middle of a {command}. "
                    f"Run `git {command} --continue` or `git {command} --abort` there."
                )
        if self.run("ls-files", "--unmerged"):
            raise Failure(f"{self.root} has conflicts. Resolve them, and `git add` the files.")
        head = self.attempt("symbolic-ref", "--quiet", "HEAD")
        if head.returncode:
            raise Failure(f"{self.root} has a detached HEAD. Run `git switch -c NAME` there.")
        return _output(head).removeprefix("refs/heads/")

    def changes(self, folder: Path | None = None) -> set[str]:
        """The paths that are not as committed. A new nested repository ends with a slash."""
        within = ("-z", "--", str(folder.resolve() if folder else self.root))
        base = self.tip() or self._empty_tree()
        staged = self.run("diff-index", "--cached", "--name-only", base, *within)
        edited = self.run("ls-files", "--modified", "--others", "--exclude-standard", *within)
        return {*_split(staged), *_split(edited)}

    def untracked(self) -> set[str]:
        return set(_split(self.run("ls-files", "--others", "--exclude-standard", "-z")))

    def ignored(self, folder: Path) -> set[str]:
        """The files there that git ignores."""
        kinds = ("--others", "--ignored", "--exclude-standard")
        return set(_split(self.run("ls-files", *kinds, "-z", "--", str(folder.resolve()))))

    def filters(self) -> set[str]:
        """The names of the filters that are set up, such as `lfs`. None of them is ever run."""
        names = (it for it in self._setting_names() if it.startswith("filter."))
        return {name.removeprefix("filter.").rpartition(".")[0] for name in names}

    def filtered(self, paths: Collection[str], filters: Collection[str]) -> set[str]:
        """Those that one of these filters should store. Without it, a secret would be plain."""
        fields = _split(self.run("check-attr", "-z", "--stdin", "filter", stdin=_joined(paths)))
        pairs = zip(fields[::3], fields[2::3], strict=True)
        return {path for path, name in pairs if name in filters}

    def tree_with(self, commit: str | None, paths: Collection[str]) -> str:
        """That commit's tree, with these paths as they are on disk."""
        with tempfile.TemporaryDirectory(dir=self.git_dir) as scratch:
            # An index of its own, so what the user has staged stays staged and uncommitted.
            apart = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
            self.run("read-tree", commit or "--empty", env=apart)
            self._stage(paths, apart)
            return self.run("write-tree", env=apart)

    def commit(self, paths: Collection[str], seat_id: str, message: str) -> str | None:
        """Commits these paths alone on the current branch. None if that would change nothing."""
        branch, parent = f"refs/heads/{self.branch()}", self.tip()
        tree = self.tree_with(parent, paths)
        self._stage(paths)
        if tree == (self.run("rev-parse", f"{parent}^{{tree}}") if parent else self._empty_tree()):
            return None
        parents, who = ["-p", parent] if parent else [], identity(seat_id)
        commit = self.run("commit-tree", tree, *parents, stdin=message, env=who)
        reason = f"commit: {message.splitlines()[0]}"
        self.run("update-ref", "-m", reason, branch, commit, parent or "", env=who)
        return commit

    def _stage(self, paths: Collection[str], env: Mapping[str, str] | None = None) -> None:
        flags = ("--add", "--remove", "--replace", "-z", "--stdin")
        self.run("update-index", *flags, stdin=_joined(sorted(paths)), env=env)

    def _empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin")

    @property
    def _place(self) -> dict[str, str]:
        return {
            "GIT_DIR": str(self.git_dir),
            "GIT_COMMON_DIR": str(self.common_dir),
            "GIT_WORK_TREE": str(self.root),
        }

    def _setting_names(self) -> list[str]:
        listing = ["config", "--list", "--name-only", "-z"]
        return _split(_output(_call(self.program, self.root, listing, self._place)))


def identity(seat_id: str) -> dict[str, str]:
    """The variables that put a commit under a seat's name, with or without a git identity."""
    fields = {"NAME": seat_id, "EMAIL": f"{seat_id}@agora.invalid"}
    return {f"GIT_{role}_{key}": fields[key] for role in ("AUTHOR", "COMMITTER") for key in fields}


def _belongs(git_dir: Path, root: Path) -> bool:
    """Whether a `.git` file is as git made it, rather than as an earlier turn left it."""
    if git_dir.is_relative_to(root):
        return False
    if (pointer := git_dir / "gitdir").is_file():
        return (git_dir / os.fsdecode(pointer.read_bytes()).rstrip("\n")).resolve() == root / ".git"
    return git_dir.name != ".git"


def _call(
    program: str, folder: Path, arguments: Iterable[str], env: Mapping[str, str], stdin: str = ""
) -> subprocess.CompletedProcess[bytes]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    try:
        return subprocess.run(
            [program, *arguments],
            cwd=folder,
            env={**inherited, **_VARIABLES, "PATH": os.defpath, **env},
            input=os.fsencode(stdin),
            capture_output=True,
            timeout=GIT_SECONDS,
            start_new_session=True,  # Ctrl-C must not stop it halfway
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"git could not work in {folder}: {error}") from error


def _output(result: subprocess.CompletedProcess[bytes]) -> str:
    if result.returncode:
        said = " ".join((result.stderr or result.stdout).decode(errors="replace").split())
        raise Failure(f"`git {result.args[1]}` failed: {said}")
    return os.fsdecode(result.stdout).removesuffix("\n")


def _split(listing: str) -> list[str]:
    return listing.split("\0")[:-1]


def _joined(paths: Iterable[str]) -> str:
    return "".join(f"{path}\0" for path in paths)
