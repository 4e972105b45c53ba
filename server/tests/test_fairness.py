"""What one seat asks for at once does not stand before everyone else, or fill the hub's memory."""

import contextlib
import errno
import http.client
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from agora_server.core.memory import READS_PER_KEY, WRITES_PER_KEY
from agora_server.live import notify_files, notify_scrubbing
from agora_server.records import blobs, notes
from agora_server.transport import bulk, decoding
from testkit.hub import PATIENCE_SECONDS, wait_until

LARGE = 2 * bulk.SMALL_BYTES
UPLOAD = "POST /channels/room/attachments"


@pytest.fixture
def begin():
    """Sends the start of a request, and returns its socket."""
    with contextlib.ExitStack() as stack:

        def begin(caller, call, length=0, body=b""):
            raw = socket.create_connection(("127.0.0.1", caller.hub.port), PATIENCE_SECONDS)
            head = f"{call} HTTP/1.1\r\nAuthorization: Bearer {caller.key}\r\n"
            raw.sendall(f"{head}Content-Length: {length}\r\n\r\n".encode() + body)
            return stack.enter_context(raw)

        yield begin


@pytest.fixture
def hold(hub, monkeypatch):
    """Makes a function wait for `hold.release`, and returns the list of its calls."""
    released = threading.Event()

    def hold(owner, name):
        calls, real = [], getattr(owner, name)

        def held(*arguments, **keywords):
            calls.append(arguments)
            released.wait(PATIENCE_SECONDS)
            return real(*arguments, **keywords)

        monkeypatch.setattr(owner, name, held)
        return calls

    hold.release = released.set
    yield hold
    released.set()


def answer(raw):
    response = http.client.HTTPResponse(raw)
    response.begin()
    return json.loads(response.read())


def waiting(lanes, caller):
    return len(lanes.of(caller.key)._waiters or ())


def test_a_flood_of_reads_delays_no_other_seat_and_is_dropped_on_hanging_up(
    hub, ana, ben, begin, hold
):
    memory, reads = hub.hub.context.memory, hold(notes, "written_by")
    flood = [begin(ana, "GET /colleagues") for _ in range(20)]
    wait_until(lambda: waiting(memory.backlog_lanes, ana) == 20 - READS_PER_KEY - 1)
    assert ben.get("/whoami")["id"] == "ben"
    for raw in flood:
        raw.close()
    wait_until(lambda: len(hub._server.server_state.connections) == 1)
    hold.release()
    wait_until(lambda: memory.served.answers["list_notes", 499] == 20 - READS_PER_KEY)
    assert len(reads) == READS_PER_KEY


def test_a_write_goes_before_anothers_backlog_which_is_made_even_if_abandoned(
    hub, ana, ben, room, begin, hold
):
    post, lanes = "POST /channels/room/messages", hub.hub.context.memory.write_lanes
    before = len(ana.get("/channels/room/messages"))
    hold(hub.hub.storage, "begin_write")
    for raw in [begin(ana, post, 2, b"{}") for _ in range(20)]:
        raw.shutdown(socket.SHUT_WR)
    wait_until(lambda: waiting(lanes, ana) == 20 - WRITES_PER_KEY)
    lane, bystander = lanes.of(ben.key), begin(ben, post, 2, b"{}")
    wait_until(lambda: lane._value < WRITES_PER_KEY)
    hold.release()
    assert answer(bystander)["seq"] == before + WRITES_PER_KEY + 1
    wait_until(lambda: len(ana.get("/channels/room/messages")) == before + 21)


def test_a_large_body_is_refused_unread(start_hub, begin):
    hub = start_hub(posts_per_minute=1e-6, max_channel_attachment_bytes=2 * LARGE)
    ana, ben = hub.seat("ana"), hub.seat("ben")
    hub.room("room", ana)

    def refusal(caller, call, length=LARGE):
        return answer(begin(caller, call, length, b"x"))["code"]

    assert refusal(hub.admin, "POST /channels/room/messages") == "unknown_key"
    assert refusal(ben, UPLOAD) == refusal(ben, "PUT /channels/room/fs/a") == "not_a_member"
    assert refusal(ana, UPLOAD, 2 * LARGE + 1) == "attachment_quota"
    for _ in range(2):  # the same bytes again are not held to the quota
        assert ana.send(*UPLOAD.split(), content=b"x" * 2 * LARGE).is_success
    while ana.send("POST", "/channels/room/messages", json={}).is_success:
        pass
    assert refusal(ana, UPLOAD, 2 * LARGE) == "rate_limited"


def test_the_repeat_of_a_large_write_gets_its_first_answer_whatever_came_since(ana, ben, room):
    write = "PUT", "/channels/room/fs/a", {"content": "x" * LARGE}, {"Idempotency-Key": "k"}
    first = ben.call(*write)
    ben.post("/channels/room/leave")
    assert ben.call(*write) == first


def test_bodies_wait_for_room_and_one_that_stalls_gives_its_room_up(
    hub, ana, ben, room, begin, hold, monkeypatch
):
    monkeypatch.setattr("agora_generated.limits.BODIES_IN_FLIGHT_BYTES", LARGE)
    monkeypatch.setattr(decoding, "SLOWEST_BYTES_PER_SECOND", 2**30)
    monkeypatch.setattr(decoding, "BODY_SECONDS", 0.5)
    reads = hold(decoding, "read_body")
    hold.release()
    stalled = begin(ana, UPLOAD, LARGE, b"x")
    wait_until(lambda: reads)
    monkeypatch.setattr(decoding, "BODY_SECONDS", 60)
    assert ben.send(*UPLOAD.split(), content=b"x" * LARGE).is_success
    assert hub.hub.context.memory.served.answers["upload_attachment", 422] == 1
    assert "did not arrive" in answer(stalled)["detail"]


def test_downloads_that_are_not_taken_hold_back_only_that_seats_next(
    hub, ana, ben, room, begin, hold
):
    content = b"x" * 12 * 2**20  # more than the system buffers
    path = f"/channels/room/attachments/{ana.send(*UPLOAD.split(), content=content).json()['id']}"
    loads = hold(blobs, "content_of")
    hold.release()
    stalled = [begin(ana, f"GET {path}") for _ in range(bulk.DOWNLOADS_PER_KEY + 3)]
    wait_until(lambda: len(loads) >= bulk.DOWNLOADS_PER_KEY)
    assert ben.send("GET", path).content == content
    assert len(loads) == bulk.DOWNLOADS_PER_KEY + 1
    for raw in stalled:
        raw.close()
    assert ana.send("GET", path).content == content


def test_posts_go_on_while_a_retraction_waits_for_its_scrub(hub, ana, ben, room, hold):
    sent, scrubs = ana.say(room, "the-words"), hold(notify_scrubbing.Scrubber, "scrub")
    with ThreadPoolExecutor() as pool:
        retraction = pool.submit(ana.post, f"/channels/room/messages/{sent['id']}/retract")
        wait_until(lambda: scrubs)
        ana.say(room, "next")
        assert hub.notify_lines("ben")[-1]["preview"] == "next" and not retraction.done()
        hold.release()
    assert "the-words" not in str(hub.notify_lines("ben"))


def test_a_scrub_that_met_a_passing_fault_is_finished_later(hub, ana, room, monkeypatch):
    def short_of_descriptors(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    sent = ana.say(room, "the-words")
    with monkeypatch.context() as patch:
        patch.setattr(notify_scrubbing, "_open_no_link", short_of_descriptors)
        ana.post(f"/channels/room/messages/{sent['id']}/retract")
        assert "the-words" in str(hub.notify_lines("ben"))
    wait_until(lambda: "the-words" not in str(hub.notify_lines("ben")))


@pytest.mark.parametrize("one_by_one", [0, 50])
def test_a_scrub_reads_no_old_line_twice_and_notices_a_replaced_file(
    hub, ana, ben, room, hold, monkeypatch, one_by_one
):
    def retract(sent):
        ana.post(f"/channels/room/messages/{sent['id']}/retract")
        assert sent["body"] not in str(hub.notify_lines("ben"))

    monkeypatch.setattr(notify_scrubbing, "_FOUND_ONE_BY_ONE", one_by_one)
    posts = [ana.say(room, f"<{number}>") for number in range(40)]
    retract(posts[0])
    lines_read = hold(notify_scrubbing, "_id_in")
    hold.release()
    retract(posts[1])
    assert len(lines_read) < 10
    file = hub.home / "ben-inbox.log"
    file.write_bytes(b"".join(reversed(file.read_bytes().splitlines(keepends=True))))
    retract(posts[2])


def test_all_notify_files_together_stay_within_their_total_and_keep_the_latest(start_hub):
    hub = start_hub(notify_rotate_bytes=2000)
    ana, *others = [hub.seat(f"s{number}") for number in range(40)]
    hub.room("room", ana, *others)
    for number in range(30):
        ana.say("room", f"<{number}>")
        files = list(hub.home.glob("*-inbox.log*"))
        assert sum(it.stat().st_size for it in files) <= notify_files.TOTAL_IN_ROTATIONS * 2000
        assert sum(f"<{number}>" in it.read_text() for it in files) == len(others)
        assert all((hub.home / f"{seat.id}-inbox.log").exists() for seat in others)
