"""The fixtures of every test. pytest loads this module as a plugin."""

import contextlib
import os
import signal

import pytest
from hypothesis import settings

from testkit import postgres
from testkit.hub import Refused, RunningHub

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would each program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # likewise under nohup


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A scratch Agora home. No test can find the user's own, or a hub named in the environment."""
    for name in list(os.environ):
        if name.startswith("AGORA_") and not name.startswith("AGORA_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("CLAUDE_CODE_ENTRYPOINT", raising=False)
    scratch = tmp_path / "user"
    (scratch / ".agora").mkdir(mode=0o700, parents=True)
    monkeypatch.setenv("HOME", str(scratch))
    monkeypatch.setenv("AGORA_HOME", str(scratch / ".agora"))
    return scratch / ".agora"


@pytest.fixture(autouse=True)
def databases(request, monkeypatch):
    """Makes PostgreSQL databases, if the tests were given a server."""
    if request.node.get_closest_marker("sqlite"):
        monkeypatch.setattr(postgres, "in_use", None)
    yield postgres.in_use
    if postgres.in_use:
        postgres.in_use.drop_unused()


@pytest.fixture
def start_hub(home, databases):
    """Starts a hub with a dialect or `Settings` fields. It must never break the spec."""
    started = []

    def start(home=home, **options):
        started.append(RunningHub(home, **options))
        return started[-1]

    yield start
    for hub in started:
        hub.http.close()
        hub.stop()
    assert not [fault for hub in started for fault in hub.faults]


@pytest.fixture
def hub(start_hub):
    return start_hub()


@pytest.fixture
def ana(hub):
    return hub.seat("ana")


@pytest.fixture
def ben(hub):
    return hub.seat("ben")


@pytest.fixture
def cleo(hub):
    return hub.seat("cleo")


@pytest.fixture
def boss(hub):
    """An operator."""
    return hub.seat("boss", operator=True)


@pytest.fixture
def room(hub, ana, ben):
    """The name of a public channel that ana owns and ben is in."""
    return hub.room("room", ana, ben)


@pytest.fixture
def refused():
    """`with refused("not_a_member", "Join it"):` expects that code, and those words if given."""

    @contextlib.contextmanager
    def expecting(code, words=""):
        with pytest.raises(Refused) as caught:
            yield caught
        assert caught.value.code == code, caught.value
        assert words in caught.value.detail

    return expecting
