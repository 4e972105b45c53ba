"""The hub reads most limits by name. These also stand as numbers in a schema."""

import pytest

from agora_generated import limits

REQUESTS = {
    "LONG_POLL_SECONDS": lambda seat, n: seat.get("/inbox", wait=n),
    "HISTORY_ROWS": lambda seat, n: seat.get("/channels/commons/messages", limit=n),
    "GROUP_MEMBERS": lambda seat, n: seat.post("/groups", name="g", members=["nobody"] * n),
    "SEARCH_QUERY_CHARS": lambda seat, n: seat.get("/search", q="a".ljust(n)),
    "SEARCH_HITS": lambda seat, n: seat.get("/search", q="a", kind="file", limit=n),
    "IDEMPOTENCY_KEY_CHARS": lambda seat, n: seat.call(
        "POST", "/channels", {"name": "c"}, {"Idempotency-Key": "k" * n}
    ),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_published_limit_is_the_one_enforced(ana, ben, refused, name):
    with refused("invalid_request"):
        REQUESTS[name](ana, getattr(limits, name) + 1)
    assert REQUESTS[name](ana, getattr(limits, name))
