import base64
import random

from agora_generated import limits
from testkit.hub import wait_until
from testkit.shared_state import file_url, put, race

CHARTER = file_url("channel/charter.md")
NOTES = file_url("notes.md")


def listed(seat, **query):
    files = seat.get("/channels/room/fs", **query)
    return {file["path"]: file for file in files if not file["path"].startswith("channel/")}


def test_names_that_mean_something_in_a_url_stay_apart(ana, room):
    names = [
        "notes#1.md",
        "notes#2.md",
        "why?.md",
        "%2F",
        "a b+c",
        "a",
        "A",
        "a/b",
        "é/日本",
        "...",
    ]
    for name in names:
        ana.put(file_url(name), content=name)
    assert list(listed(ana)) == sorted(names)
    assert [ana.get(file_url(name))["content"] for name in names] == names
    assert list(listed(ana, prefix="a")) == ["a", "a b+c", "a/b"]
    assert list(listed(ana, prefix="%")) == ["%2F"]


def test_a_path_cannot_leave_its_channel(hub, ana, ben, room, refused):
    ana.put(file_url("x", hub.room("secret", ana, private=True)), content="hidden")
    escapes = ["../../secret/fs/x", "..", "./x", "a/../x", "/x", "a//x", "x/", "", "..\\x"]
    for path in [*escapes, " x", "a /x", "a\x00", "a\nb", "x" * (limits.FILE_PATH_CHARS + 1)]:
        for method, body in (("GET", None), ("PUT", {"content": ""}), ("DELETE", None)):
            with refused("invalid_file_path"):
                ben.call(method, file_url(path), body)
    with refused("file_not_found"):
        ben.get(file_url("x"))
    assert listed(ben) == {}


def test_text_round_trips_byte_for_byte(ana, room):
    for text in ("", "\ufeff# Title\r\nbody\r\n", "nul\x00\x1b[0m", " e\u0301 é 😀\n\n\n"):
        ana.put(NOTES, content=text)
        file = ana.get(NOTES)
        assert (file["content"], file["encoding"]) == (text, None)
        assert file["size_bytes"] == listed(ana)["notes.md"]["size"] == len(text.encode())


def test_bytes_round_trip_up_to_the_limit(ana, room, refused):
    largest = random.Random(1).randbytes(limits.BINARY_FILE_BYTES)
    for data in (b"", largest):
        ana.put(NOTES, content_b64=base64.b64encode(data).decode())
        file = ana.get(NOTES)
        assert base64.b64decode(file["content_b64"]) == data
        assert (file["encoding"], file["mime"]) == ("base64", "application/octet-stream")
    assert listed(ana)["notes.md"]["encoding"] == "base64"
    with refused("file_too_large"):
        ana.put(NOTES, content_b64=base64.b64encode(largest + b"!").decode())


def test_malformed_content_is_refused(ana, room, refused):
    with refused("file_too_large"):
        ana.put(NOTES, content="é" * (limits.TEXT_FILE_BYTES // 2 + 1))
    padded_midway = ("YQ==".rjust(2**power, "A") + "AAAA" for power in range(2, 21))
    bad_base64 = ({"content_b64": text} for text in ("YQ", "YQ==\n", "-_-_", "é", *padded_midway))
    for body in ({}, {"content": "", "content_b64": ""}, *bad_base64):
        with refused("invalid_file_content"):
            ana.put(NOTES, **body)
    with refused("invalid_file_content", "charter"):
        ana.put(CHARTER, content_b64="")
    assert listed(ana) == {}


def test_versions_count_on_through_a_deletion(ana, ben, room, refused):
    ana.put(NOTES, content="one", description="First")
    assert ben.put(NOTES, content="one")["description"] == ""
    with refused("version_conflict"):
        ben.delete(NOTES, expect_version=1)
    assert [ben.delete(NOTES, expect_version=2)["deleted"] for _ in range(2)] == [True, False]
    for query in ({}, {"version": 3}, {"version": 0}):
        with refused("file_not_found"):
            ben.get(NOTES, **query)
    with refused("version_conflict", "version 0"):
        ben.put(NOTES, content="new", expect_version=3)
    assert ben.put(NOTES, content="new", expect_version=0)["version"] == 4
    first = ben.get(NOTES, version=1)
    assert (first["content"], first["updated_by"], first["description"]) == ("one", "ana", "First")


def test_the_history_is_that_paths_rows(ana, room):
    ana.put(NOTES, content="é")
    ana.put(file_url("other.md"), content="")
    ana.delete(NOTES)
    written, deleted = ana.get("/channels/room/fshist/notes.md")
    assert (written["title"], deleted["title"]) == ("fs:put notes.md", "fs:delete notes.md")
    assert written["data"] == {"op": "put", "path": "notes.md", "version": 1, "size_bytes": 2}
    assert ana.get("/channels/room/fshist/notes.md", limit=0) == [written]
    assert ana.get("/channels/room/fshist/notes.md", since_seq=written["seq"]) == [deleted]


def test_of_racing_file_writers_exactly_one_wins(ana, room):
    won, lost = race(8, lambda n: ana.put(NOTES, content=str(n), expect_version=0))
    assert won == [ana.get(NOTES)]
    assert {refusal.problem["current_version"] for refusal in lost} == {1}
    assert len(ana.get("/channels/room/fshist/notes.md")) == 1


def test_an_undescribed_file_is_listed_by_its_first_words(ana, room):
    for text, summary in {
        "\ufeff---\r\n## The\tplan \x1b \r\nmore": "The plan",
        "😀" * 300: "😀" * 119 + "…",
        "\n" * 200 + "late": "",
    }.items():
        ana.put(NOTES, content=text)
        file = listed(ana)["notes.md"]
        assert (file["description"], file["described"]) == (summary, False)


def test_the_charter_is_the_owners_and_reading_its_head_is_a_receipt(ana, ben, room, refused):
    with refused("owner_required"):
        ben.put(CHARTER, content="Mine")
    with refused("owner_required"):
        ben.delete(CHARTER)
    put(ana, "channel:meta", {"norms_required": True})
    ana.put(CHARTER, content="Be brief")
    ben.get(CHARTER, version=1)
    with refused("charter_unread"):
        ben.say(room, "hello")
    ben.get(CHARTER)
    ben.say(room, "hello")


def test_writing_a_file_of_an_open_phase_advises_writer_and_steward(hub, ana, ben, room):
    put(ana, "phase:old", {"current": "v0", "status": "complete", "paths": ["notes.md"]})
    put(ana, "phase:new", {"current": "v1", "steward": "ana", "paths": ["notes.md"]})
    ben.put(file_url("other.md"), content="")
    ben.put(NOTES, content="")
    (row,) = ben.get("/channels/room/fshist/notes.md")
    for seat in ("ana", "ben"):
        (advice,) = wait_until(
            lambda s=seat: [n for n in hub.notify_lines(s) if "phase:" in str(n)]
        )
        assert advice["id"] == "notice:" + row["id"]
        assert "phase:new" in str(advice)
