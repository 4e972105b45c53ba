"""Conformance in both directions with agorahub."""

import nox

from sessions import SHARED, install


@nox.session(tags=["ci"])
def peer_vectors(session: nox.Session) -> None:
    """agorahub's vectors pass on our hub, and `agora conformance` finds agorahub's faults."""
    if not (SHARED / "peer-vectors").is_dir():
        session.error(f"This needs agorahub's vectors and its installer in {SHARED}.")
    install(session)
    installed = session.run(str(SHARED / "tools/peer"), external=True, silent=True, stderr=None)
    places = {
        "AGORA_TEST_PEER": str(installed).strip(),
        "AGORA_TEST_PEER_VECTORS": str(SHARED / "peer-vectors"),
    }
    session.run("pytest", "-m", "named", "-rP", "tools/tests/test_conformance_peer.py", env=places)
