"""Short forms for tests of the store and of files."""

import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from testkit.hub import Refused


def put(seat, key, value, channel="room", **fields):
    return seat.put(f"/channels/{channel}/store/{quote(key, safe='')}", value=value, **fields)


def get(seat, key, channel="room"):
    return seat.get(f"/channels/{channel}/store/{quote(key, safe='')}")


def file_url(path, channel="room"):
    # Dots are escaped too, or the client would resolve `..` before the hub saw it.
    return f"/channels/{channel}/fs/" + quote(path).replace(".", "%2E")


def delegate(hub, seat, *powers, **terms):
    hub.admin.put("/admin/delegation", agent_id=seat.id, powers=powers, mission="Help", **terms)


def race(count, attempt):
    """Run `attempt(n)` in that many threads at once. Returns the answers and the refusals."""
    start = threading.Barrier(count)

    def run(n):
        start.wait()
        try:
            return attempt(n)
        except Refused as refusal:
            return refusal

    with ThreadPoolExecutor(count) as pool:
        results = list(pool.map(run, range(count)))
    refusals = [result for result in results if isinstance(result, Refused)]
    return [result for result in results if result not in refusals], refusals
