from unittest import mock

import pytest

from agora_cli.hosting.mounting import with_mcp
from testkit.contract import checked
from testkit.hub import RunningHub


class HubWithMcp(RunningHub):
    def start(self):
        def mounted(app, faults):
            url = f"http://127.0.0.1:{self.port}"
            return with_mcp(checked(app, faults), url, self.settings.cors_origins)

        with mock.patch("testkit.hub.checked", mounted):
            super().start()


@pytest.fixture(autouse=True)
def hubs_serve_mcp(monkeypatch):
    monkeypatch.setattr("testkit.fixtures.RunningHub", HubWithMcp)
