from concurrent.futures import ThreadPoolExecutor

import psutil
from websockets.exceptions import ConnectionClosed

from testkit.process import HubProcess

POSTS = 20_000
WRITERS = 8


def test_a_reader_that_stops_costs_bounded_memory_and_can_resume_without_a_gap():
    with HubProcess("--notify-dir", "") as hub:
        stalled, *writers = [hub.seat(f"s{n}") for n in range(WRITERS + 1)]
        process = psutil.Process(hub.process.pid)

        def write(seat):
            with seat.socket(max_queue=None) as socket:
                for _ in range(POSTS // WRITERS):
                    socket.send(type="post", channel=f"dm:{stalled.id}--{seat.id}", body="x" * 3000)
                    assert socket.receive()["type"] == "posted"

        channels = [seat.post(f"/dms/{stalled.id}")["channel"]["name"] for seat in writers]
        seen = dict.fromkeys(channels, 1)

        def read_until_closed_or_complete(socket):
            while sum(seen.values()) < POSTS + WRITERS:
                try:
                    envelope = socket.receive().get("envelope")
                except ConnectionClosed:
                    return
                if envelope:
                    assert envelope["seq"] == seen[envelope["channel"]] + 1
                    seen[envelope["channel"]] += 1

        before = process.memory_info().rss
        with stalled.socket(max_queue=1, ping_interval=None) as socket:
            with ThreadPoolExecutor(WRITERS) as pool:
                list(pool.map(write, writers))
            # The frames that it did not read come to about 70 MB.
            assert process.memory_info().rss - before < 35 * 2**20
            read_until_closed_or_complete(socket)
        assert sum(seen.values()) < POSTS
        with stalled.socket() as socket:
            socket.send(type="subscribe", channels=channels, since=seen)
            read_until_closed_or_complete(socket)
        assert set(seen.values()) == {POSTS // WRITERS + 1}
