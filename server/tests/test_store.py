import json

from agora_generated import limits
from testkit.shared_state import get, put, race


def test_any_json_comes_back_as_written_even_after_a_restart(hub, ana, ben, room):
    values = [None, False, 0, 2**80, 0.1, "", '{"a": 1}', "é\x00😀", [[]], {"a": {"b": None}}]
    for n, value in enumerate(values):
        assert put(ana, f"k{n}", value)["value"] == value
    hub.restart()
    assert json.dumps([get(ben, f"k{n}")["value"] for n in range(10)]) == json.dumps(values)


def test_keys_are_listed_in_byte_order_and_belong_to_one_channel(hub, ana, room, refused):
    for key in ("é", "b#1?", "B", "50%", "claim"):
        put(ana, key, 1)
    listed = [row["key"] for row in ana.get("/channels/room/store")]
    assert listed == ["50%", "B", "b#1?", "claim", "é"]
    with refused("store_key_not_found"):
        get(ana, "B", hub.room("other", ana))


def test_of_racing_writers_exactly_one_wins(ana, ben, room):
    for version in range(3):
        won, lost = race(
            8, lambda n, v=version: put((ana, ben)[n % 2], "k", [v, n], expect_version=v)
        )
        assert won == [get(ana, "k")]
        assert {(r.code, r.problem["current_version"]) for r in lost} == {
            ("version_conflict", version + 1)
        }


def test_an_absent_key_is_at_version_zero(ana, room, refused):
    with refused("version_conflict", "expect_version=0") as caught:
        put(ana, "k", 1, expect_version=1)
    assert caught.value.problem["current_version"] == 0


def test_the_same_value_is_a_heartbeat(hub, ana, ben, room):
    first = put(ana, "k", {"a": 1, "b": 2})
    hub.advance(10)
    put(ben, "k", {"b": 2, "a": 1})
    after = get(ana, "k")
    assert (after["version"], after["updated_by"]) == (1, "ana")
    assert after["updated_at"] >= first["updated_at"] + 10
    assert put(ben, "k", {"a": True, "b": 2})["version"] == 2


def test_what_cannot_be_stored_is_refused_whole(ana, room, refused):
    fits = "x" * (limits.STORE_VALUE_BYTES - 2)
    put(ana, "k", fits)
    with refused("store_value_too_large"):
        put(ana, "k", fits + "x")
    for poison in ("NaN", "1e309", '"cut \\ud83d"', "[" * 40 + "]" * 40):
        answer = ana.send("PUT", "/channels/room/store/k", content=f'{{"value": {poison}}}')
        assert answer.status_code in (400, 422)
        assert "value" in answer.json()["detail"]
    for key in ("a\nb", "k" * (limits.STORE_KEY_CHARS + 1)):
        with refused("invalid_store_key"):
            put(ana, key, 1)
    assert get(ana, "k")["version"] == 1


def test_a_pause_stops_writes_and_closing_the_channel_does_not(hub, ana, ben, room, refused):
    put(ana, "channel:meta", {"state": "closed", "norms_required": True})
    put(ben, "k", 1)
    hub.admin.put("/admin/pause")
    with refused("hub_paused"):
        put(ben, "k", 2)
    assert get(ben, "k")["value"] == 1


def test_the_meta_is_the_owners_and_is_checked(ana, ben, room, refused):
    with refused("owner_required"):
        put(ben, "channel:anything", 1)
    for bad in (
        "text",
        {"colour": "red"},
        {"purpose": 5},
        {"state": ["closed"]},
        {"norms_required": 1},
        {"gated_acts": [{}]},
        *({"response_sla_minutes": sla} for sla in (0, True, "5", 10**400)),
    ):
        with refused("invalid_store_value"):
            put(ana, "channel:meta", bad)


def test_a_meta_write_replaces_all_but_the_traffic_policy(ana, room):
    put(ana, "channel:meta", {"traffic_policy": "noticeboard", "language": "terse"})
    meta = put(ana, "channel:meta", {"purpose": " Ship\nit "})["value"]
    assert meta == {"purpose": "Ship it", "traffic_policy": "noticeboard"}
