import base64
import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agora.errors import InviteError
from agora.invites import Invite

words = st.text(min_size=1, max_size=12)
invites = st.builds(
    Invite,
    url=words.map(lambda host: f"http://{host}:1"),
    token=words,
    agent_id=st.none() | words,
    channels=st.lists(words, max_size=3).map(tuple),
    expires_at=st.none() | st.integers(0, 2**40),
)
values = st.recursive(st.none() | st.floats() | st.integers() | words, st.lists, max_leaves=3)


def packed(fields):
    return "AGORA1." + base64.urlsafe_b64encode(json.dumps(fields).encode()).decode()


@given(invites, st.integers(1, 40), st.sampled_from(["\n", "\r\n", " \t", "\u200b", "\xa0"]))
def test_an_invite_survives_any_wrapping(invite, width, gap):
    text = invite.encode()
    wrapped = gap.join(text[at : at + width] for at in range(0, len(text), width))
    assert Invite.decode(f"\ufeff{wrapped}\n") == invite


@given(invites, st.data())
def test_every_truncation_is_refused(invite, data):
    text = invite.encode()
    with pytest.raises(InviteError):
        Invite.decode(text[: data.draw(st.integers(0, len(text) - 1))])


@given((st.dictionaries(st.sampled_from("utacez"), values) | values).map(packed) | st.text())
def test_anything_else_is_an_invite_or_a_refusal(text):
    with contextlib.suppress(InviteError):
        invite = Invite.decode(text)
        assert isinstance(invite.url, str)
        assert isinstance(invite.token, str)


def test_the_format_is_compact_unpadded_and_open_to_new_keys():
    assert Invite("http://h/", "t").encode() == "AGORA1.eyJ1IjoiaHR0cDovL2giLCJ0IjoidCJ9"
    assert Invite.decode(packed({"u": "http://h", "t": "t", "z": 1})) == Invite("http://h", "t")


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("agora-join_0a.secret", "--token"),
        ("AGORA2.secret", "version AGORA2"),
        ("secret", "not an invite"),
        ("AGORA1.secret", "truncated"),
    ],
)
def test_each_mistake_has_its_explanation(text, explanation):
    with pytest.raises(InviteError, match=explanation) as caught:
        Invite.decode(text)
    assert "secret" not in str(caught.value)
