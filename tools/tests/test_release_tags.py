"""Each release tag names the version of the commit that it is on."""

import re
import subprocess
from pathlib import Path

import pytest

VERSION_FILE = "sdk/agora/__init__.py"


def git(repository, *words):
    line = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words]
    return subprocess.check_output(line, cwd=repository, text=True)


def wrong_tags(repository):
    versions = {
        tag: re.search(r'__version__ = "(.*)"', git(repository, "show", f"{tag}:{VERSION_FILE}"))[1]
        for tag in git(repository, "tag", "--list", "v[0-9]*").split()
    }
    return {tag: version for tag, version in versions.items() if tag != f"v{version}"}


@pytest.mark.named
def test_our_tags_match_their_versions():
    assert wrong_tags(Path(__file__).parents[2]) == {}


def test_a_wrong_tag_is_found_after_later_commits_too(tmp_path):
    git(tmp_path, "init", "-q")
    (file := tmp_path / VERSION_FILE).parent.mkdir(parents=True)
    for version, tag in ("0.1.0", "v0.2.0"), ("0.3.0", "v0.3.0"):
        file.write_text(f'__version__ = "{version}"\n')
        git(tmp_path, "add", VERSION_FILE)
        git(tmp_path, "commit", "-qm", "Release")
        git(tmp_path, "tag", tag)
    assert wrong_tags(tmp_path) == {"v0.2.0": "0.1.0"}
