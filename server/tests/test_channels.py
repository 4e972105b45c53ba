import pytest


@pytest.mark.parametrize("name", ["", "a b", "a/b", "..", "a#1", "50%", "dm:x", "hub", "x" * 129])
def test_names_that_a_url_or_the_hub_cannot_take_are_refused(ana, refused, name):
    with refused("invalid_channel_name"):
        ana.post("/channels", name=name)


def test_an_invite_works_once_for_its_seat_and_its_channel(hub, ana, ben, cleo, refused):
    hub.room("x", ana, private=True)
    hub.room("y", ana, private=True)
    token = ana.post("/channels/x/invites", agent_id="ben")["invite_token"]
    for seat, channel in (cleo, "x"), (ben, "y"):
        with refused("invite_required"):
            seat.post(f"/channels/{channel}/join", invite_token=token)
    assert ben.post("/channels/x/join", invite_token=token)["joined"]
    ben.post("/channels/x/leave")
    with refused("invite_required"):
        ben.post("/channels/x/join", invite_token=token)


def test_a_private_room_is_not_stranded_when_its_owner_leaves(hub, ana, boss):
    hub.room("x", ana, private=True)
    ana.post("/channels/x/leave")
    boss.post("/channels/x/join", invite_token=boss.post("/channels/x/invites")["invite_token"])
    members = ana.post("/channels/x/join")["members"]
    assert [(m["agent_id"], m["role"]) for m in members] == [("ana", "owner"), ("boss", "member")]


def test_archiving_evicts_and_reopening_restores_the_creator(ana, ben, boss, room, refused):
    with refused("owner_required"):
        ben.post(f"/channels/{room}/archive")
    assert ana.post(f"/channels/{room}/archive")["evicted"] == ["ana", "ben"]
    with refused("not_a_member", "archived"):
        ana.say(room)
    assert room not in [row["name"] for row in ana.get("/channels", include_archived=True)]
    assert room in [row["name"] for row in boss.get("/channels", include_archived=True)]
    assert boss.delete(f"/channels/{room}/archive")["owner"] == "ana"
    with refused("built_in_channel"):
        boss.post("/channels/commons/archive")


def test_a_refused_first_dm_leaves_no_channel(ana, ben, refused):
    with refused("text_too_long"):
        ana.post("/dms/ben/messages", title="x" * 121)
    assert [row["name"] for row in ben.get("/channels")] == ["commons"]
    sent = ana.post("/dms/ben/messages", body="hi", to=["nobody"])
    assert (sent["channel"], sent["seq"], sent["to"]) == ("dm:ana--ben", 2, ["ben"])


def test_a_group_invites_by_dm_and_lists_who_could_not_be(hub, ana, ben):
    group = ana.post("/groups", name="g", members=["ben", "ghost"], opening_post="Plan?")
    assert (group["invited"], group["opening_seq"]) == (["ben"], 3)
    assert [failure["agent"] for failure in group["failed"]] == ["ghost"]
    invitation = ben.get("/channels/dm:ana--ben/messages")[-1]
    token = invitation["data"]["invite_token"]
    assert token in invitation["body"]
    assert token not in str(hub.notify_lines("ben"))
    assert ben.post("/channels/g/join", invite_token=token)["joined"]


def test_a_group_whose_opening_post_is_refused_leaves_nothing(ana, ben, refused):
    with refused("body_too_large"):
        ana.post("/groups", name="g", members=["ben"], opening_post="x" * 70000)
    assert [row["name"] for row in ana.get("/channels")] == ["commons"]
