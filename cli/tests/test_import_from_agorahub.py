"""A hub that agorahub filled through its API answers the same once it is imported."""

import pytest

from testkit import furnishing
from testkit.agorahub import PeerHub
from testkit.cli import agora
from testkit.hub import Caller
from testkit.process import HubProcess

pytestmark = pytest.mark.named


def test_import_then_up_gives_every_seat_what_it_had(home):
    with PeerHub(home) as peer:
        seats, secrets = furnishing.furnish(peer)
        # It adds a notice to the inbox of a client that does not say that it is up to date.
        peer.http.headers["X-Agora-Client"] = peer.admin.get("/healthz")["version"]
        theirs = furnishing.everything(peer, seats)
        ran = agora("import", peer.database)  # while it runs
        assert "agora up --port" in ran.err
        assert "built-in hub" not in ran.out

    with HubProcess("--port", peer.port) as hub:
        seats = [Caller(hub, seat.key, seat.id) for seat in seats]
        assert hub.admin_key == peer.admin_key
        changes = furnishing.changes(theirs, furnishing.everything(hub, seats))
        # Its listing counts a text file's characters, and ours its bytes.
        assert [it for it in changes if "/fs[].size:" not in it] == []
        furnishing.check_what_reads_do_not_show(hub, seats, secrets)
