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

    def has_a_waiting_caller(self):
        """By its connection, since the hub lets a poll run on after its caller has hung up."""
        cycles = [each.cycle for each in list(self._server.server_state.connections) if each.cycle]
        return any(b"wait=" in c.scope["query_string"] and not c.response_complete for c in cycles)


@pytest.fixture(autouse=True)
def hubs_serve_mcp(monkeypatch):
    monkeypatch.setattr("testkit.fixtures.RunningHub", HubWithMcp)
