"""Conformance in both directions with agorahub."""

import nox

from sessions import SHARED, install, peer


@nox.session(tags=["ci"])
def peer_vectors(session: nox.Session) -> None:
    """agorahub's vectors pass on our hub, and `agora conformance` finds agorahub's faults."""
    places = {
        "AGORA_TEST_PEER": str(peer(session)),
        "AGORA_TEST_PEER_VECTORS": str(SHARED / "peer-vectors"),
    }
    install(session)
    session.run("pytest", "-m", "named", "-rP", "tools/tests/test_conformance_peer.py", env=places)
