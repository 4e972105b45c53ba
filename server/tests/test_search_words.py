"""Which words find which text."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from testkit.searching import found, hits, search

FINDS = [
    ("call parseUserToken first", "parseUser", "parseUserToken"),
    ("call parseUserToken first", "token", "parseUserToken"),
    ("call parseUserToken first", "parseusertoken", "parseUserToken"),
    ("call parse_user_token first", "parseUser", "parse user"),
    ("see auth.parseUserToken()", "auth.parseUser", "auth parseUserToken"),
    ("the HTTPServer is up", "server", "HTTPServer"),
    ("moved to GitHub", "github", "GitHub"),
    ("moved to github", "GitHub", "github"),
    ("meet at the café", "cafe", "café"),
    ("meet at the cafe\u0301 now", "CAFÉ", "cafe\u0301"),
    ("meet at the cafe", "café", "cafe"),
    ("Straße nach Łódź", "strasse lodz", "Straße Łódź"),
    ("η Αθήνα", "αθηνα", "Αθήνα"),
    ("数据库迁移失败了", "迁移", "迁移"),
    ("升级postgres失败", "postgres", "postgres"),
    ("データベースの移行", "データ", "データ"),
    ("데이터베이스를 옮겼다", "데이터베이스", "데이터베이스"),
    ("🧪fixed🧪 at last", "fixed", "fixed"),
    ("still running", "runs", "running"),
    ("the stale-claims sweep", "stale claims", "stale claims"),
    ("迁就，数据迁移", "迁移", "迁移"),
    ("before\0after", "after", "after"),
]
MISSES = [
    ("a kiwi", "kiw"),
    ("12 of pkg", "pkg-12"),
    ("数据库迁移失败了", "移迁"),
    ("readUser tokenStore", "user_token_store"),
    ("only a quince", "quinc3*"),
]


def test_text_is_found_and_the_match_is_highlighted(hub, ana):
    for number, (body, query, marked) in enumerate(FINDS):
        room = hub.room(f"room{number}", ana)
        posted = ana.say(room, body)
        (hit,) = hits(search(ana, query, channel=room))
        assert (hit["ref"], hit["snippet"]) == (posted["id"], posted["body"]), query
        assert " ".join(hit["snippet"][at : at + n] for at, n in hit["highlights"]) == marked


def test_near_misses_are_not_found(ana, room):
    for body, query in MISSES:
        ana.say(room, body)
        assert found(ana, query) == [], query


def test_a_snippet_is_the_window_that_shows_most_terms(ana, room):
    ana.say(room, f"kelp {'filler ' * 40}kelp harvest {'filler ' * 40}", title="kelp")
    (hit,) = hits(search(ana, "kelp harvest"))
    assert hit["snippet"] == f"…{'filler ' * 3}kelp harvest{' filler' * 7}…"


def test_a_snippet_stays_short_whatever_the_text(ana, room):
    ana.say(room, f"{'=' * 9000} kelp {'x' * 9000}")
    assert len(hits(search(ana, "kelp"))[0]["snippet"]) < 1000


SYNTAX = ['"', "*", "^", "(", ")", "{", "}", ":", "+", "-", ",", "\0", "'", "\\", "\ue000"]
OPERATORS = ["AND", "OR", "NOT", "NEAR", "NEAR(", "title:", "text:", "{title}:"]


def test_query_text_is_never_syntax(ana, room):
    quince = ana.say(room, "quince")
    ana.say(room, "medlar quinces2")
    marks = st.text(SYNTAX, max_size=4)
    noise = st.lists(st.sampled_from(OPERATORS) | marks, max_size=3).map(" ".join)

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(noise, marks, marks, noise)
    def finds_only_the_word(before, left, right, after):
        query = f"{before} {left}quince{right} {after}"
        assert found(ana, query, since=quince["created_at"]) == [quince["id"]]

    finds_only_the_word()


def test_any_text_is_answered_and_finds_itself(hub, ana, room):
    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(st.text(max_size=12), st.sampled_from(["relevance", "recent"]))
    def answered(text, sort):
        text = f"q7 {text}"
        posted = ana.say(room, text)
        assert posted["id"] in found(ana, text, sort=sort, since=posted["created_at"])
        ana.post(f"/channels/{room}/messages/{posted['id']}/retract")

    answered()
    check = "INSERT INTO search_words (search_words) VALUES ('integrity-check')"
    hub.transact(lambda tx: tx.is_on_sqlite and tx.run(check))


@pytest.mark.parametrize(
    ("filters", "code"),
    [
        ({"q": " "}, "invalid_query"),
        ({"q": "?! --", "rated": "up"}, "invalid_query"),
        ({"q": "a b c d e f g h i"}, "invalid_query"),
        ({"q": "x" * 65}, "invalid_query"),
        ({"q": "x" * 257}, "invalid_request"),
        ({"q": "x", "mode": "auto"}, "unknown_value"),
        ({"q": "x", "sort": "best"}, "unknown_value"),
        ({"q": "x", "kind": "note"}, "unknown_value"),
        ({"q": "x", "rated": "well"}, "unknown_value"),
        ({"q": "x", "limit": 11}, "out_of_range"),
        ({"q": "x", "ref": "r" * 121}, "text_too_long"),
    ],
)
def test_a_bad_search_is_refused(ana, refused, filters, code):
    with refused(code):
        ana.get("/search", **filters)


def test_refused_searches_spend_the_budget_too(hub, ana, ben):
    statuses = [ana.send("GET", "/search").status_code for _ in range(30)]
    assert statuses[:10] == [400] * 10
    assert 429 in statuses
    assert ben.get("/search", q="x")["messages"]["total"] == 0
    assert found(ana, "x") == []
