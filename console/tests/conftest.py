import pytest

from testkit import busy_team
from testkit.console import HubWithConsole, Tab


@pytest.fixture(autouse=True)
def hubs_serve_the_console(monkeypatch):
    monkeypatch.setattr("testkit.fixtures.RunningHub", HubWithConsole)


@pytest.fixture
def team(hub, boss):
    return busy_team.gather(hub, boss)


@pytest.fixture
def tab(boss):
    return Tab(boss)
