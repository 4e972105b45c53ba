import pytest
from hypothesis import given
from hypothesis import strategies as st

from agora.protocol import tallies
from agora.protocol.ballots import may_be_a_ballot, read_vote
from agora_generated.models.messages import Message

OPTIONS = ["SQLite", "Postgres db", "Plain files"]
MEMBERS = ["ana", "ben", "cleo", "dev"]


def opened(options=OPTIONS, **fields):
    vote = {"topic": "db", "options": options, "tag": "v-1", "closes_at": 2000} | fields
    root = {"id": "root", "channel": "room", "seq": 5, "sender": "ana", "created_at": 1000}
    return read_vote(Message(**root, data={"vote": vote}))


def row(body="", sender="ben", *, public=False, at=1001, **fields):
    channel = "room" if public else f"dm:ana--{sender}"
    place = {"id": f"m{at}", "channel": channel, "seq": at, "created_at": at}
    return Message(**place, sender=sender, body=body, **fields)


@pytest.mark.parametrize(
    ("ranking", "choices"),
    [
        ((0,), ["1", "sqlite.", "sql", "01", "(1)", "1 > 1", "1 >"]),
        ((1,), ["2)", "2-postgres", "2: db", "2. (Postgres)", "\n2"]),
        ((2,), ["'plain files'.", "\u201cPLAIN FILES\u201d", "3 file"]),
        ((1, 0), ["2. Postgres > sql", "2 > > 1 > 2"]),
        ((), ["p", "4", "0", "1. Postgres", "2 > oracle", ">", "\u00b2", "1, 2", "9" * 5000]),
    ],
)
def test_choices(ranking, choices):
    read = {choice: opened().attempt_in(row(f"vote v-1: {choice}")).ranking for choice in choices}
    assert read == dict.fromkeys(choices, ranking)


def test_an_option_beats_a_position_and_a_longer_option():
    assert opened(["2", "4"]).rank(["2"]) == ((0,), "")
    assert opened(["redis cluster", "redis"]).rank(["redis", "redis c"]) == ((1, 0), "")
    assert opened(["redis cluster", "redis"]).rank(["red"]) == ((), "red")


@pytest.mark.parametrize(
    ("message", "ranking"),
    [
        (row("  VOTE #V-1 : 2\r\nthanks"), (1,)),
        (row("vote 5@room: 2"), (1,)),
        (row("vote v-1: 1\nvote v-1: 2\nvote v-2: 3"), (1,)),
        (row("vote v-1: 1", data={"vote": [3, "sql"]}), (2, 0)),
        (row(data={"vote": {"ballot": "2", "tag": "v-1"}}), (1,)),
        (row(data={"vote": "2", "vote_tag": "#5@room"}), (1,)),
        (row("for 5@room.", data={"vote": "2"}), (1,)),
        (row("vote: 2 > 1", public=True, reply_to="root"), (1, 0)),
        (row(data={"vote": ["2"]}, public=True, reply_to="root"), (1,)),
        (row("vote v-1: 2", at=941), (1,)),
        (row("vote v-1: 2", at=939), None),
        (row("for 15@room, 5@room2 or v-12", data={"vote": "2"}), None),
        (row("I vote v-1: 2"), None),
        (row("vote: 2"), None),
        (row("vote: whichever", public=True, reply_to="root"), None),
        (row("vote v-1: 2", sender="ana", public=True), None),
        (row("vote v-1: 2", kind="system"), None),
    ],
)
def test_forms(message, ranking):
    attempt = opened().attempt_in(message)
    assert (attempt and attempt.ranking) == ranking


def test_a_direct_ballot_beats_a_later_public_one_and_survives_a_bad_revision():
    rows = [
        row("vote v-1: 1"),
        row("vote v-1: 2", at=1002),
        row("vote v-1: 3", public=True, at=1003),
        row("vote v-1: oracle", at=1004),
        row("vote v-1: oracle", "cleo", public=True),
        row("Hard to say.", "dev", public=True, reply_to="root"),
        row("vote v-1: 1", "stranger"),
    ]
    count = tallies.count(opened(), rows, MEMBERS)
    assert count.ballots == {"ben": (1,)}
    assert (count.rejected, sorted(count.unreadable)) == (["cleo"], ["ben", "cleo"])
    assert (count.waiting, count.commenters) == (["cleo", "dev"], ["dev"])
    assert (count.why_due(1999), count.why_due(2000)) == (None, "deadline reached")


def test_the_text_of_a_result():
    ballots = {"ben": (1, 0), "cleo": (1,), "dev": (0, 2)}
    text = tallies.Result("db", tuple(OPTIONS), ballots, 1, 5, "deadline reached").as_text()
    assert text.index("2  Postgres db (ben, cleo)") < text.index("1  SQLite (dev)")
    assert "Borda points: Postgres db 4, SQLite 3, Plain files 1" in text
    assert "4 seen, 3 counted, 1 rejected" in text
    assert "3 of 5 members" in text


def test_a_published_result_loses_its_malformed_ballots():
    given = {"ballots": {"ben": [1, 7, True, 1, -1], "cleo": "x", "dev": [9]}, "ballots_seen": "3"}
    result = tallies.read_result(opened(), row(data={"vote_result": given}))
    assert (result.ballots, result.rejected, result.total_members) == ({"ben": (1,)}, 0, 1)


@pytest.mark.parametrize("closes_at", [None, True, "soon", 10**400])
def test_only_a_usable_number_is_a_deadline(closes_at):
    assert opened(closes_at=closes_at).closes_at is None


words = st.sampled_from(["1", "2", "sql", "plain", "p", "9", "v-1", "\u00b2"]) | st.text(max_size=6)
keys = st.sampled_from(["choice", "ballot", "tag", "options", "closes_at", "topic"])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)
posts = st.fixed_dictionaries(
    {
        "body": st.builds(
            lambda lead, items: lead + ">".join(items),
            st.sampled_from(["vote v-1: ", "vote: ", ""]),
            st.lists(words, max_size=3),
        ),
        "sender": st.sampled_from([*MEMBERS, "stranger"]),
        "public": st.booleans(),
        "reply_to": st.sampled_from([None, "root"]),
        "data": st.none() | st.dictionaries(st.sampled_from(["vote", "vote_tag"]), json_values),
    }
)


@given(st.lists(posts, max_size=8), st.randoms())
def test_any_messages_give_one_consistent_result(drawn, random):
    vote = opened()
    rows = [row(**post, at=1001 + index) for index, post in enumerate(drawn)]
    result = tallies.count(vote, rows, MEMBERS).result("done")
    data = result.as_data()

    attempts = [message for message in rows if vote.attempt_in(message)]
    tried = {message.sender for message in attempts} - {"stranger"}
    assert data["ballots_seen"] == len(tried) == len(data["ballots"]) + data["ballots_rejected"]
    assert all(may_be_a_ballot(message.body, message.data) for message in attempts)
    # The hub counts from the attempts alone, and a chair from every row, in another order.
    random.shuffle(attempts)
    assert tallies.count(vote, attempts, MEMBERS).result("done") == result
    assert tallies.read_result(vote, row(data={"vote_result": data})) == result


@given(json_values)
def test_any_payload_is_a_vote_that_can_be_counted_or_is_none(payload):
    vote = read_vote(row(sender="ana", public=True, data={"vote": payload}))
    listed = payload.get("options") if isinstance(payload, dict) else None
    assert (vote is not None) == (isinstance(listed, list) and bool(listed))
    if vote:
        count = tallies.count(vote, [row("vote 1001@room: 1")], MEMBERS)
        assert "(ben)" in count.result("done").as_text()
