"""What the hub writes in a notify file, the listener reads back."""

import contextlib
import json

from hypothesis import given
from hypothesis import strategies as st

from agora.models import Envelope, Status
from agora.protocol.notify import PREVIEW_CHARS, notify_flags, notify_line
from agora_cli.reception import arrivals

FLAGS = ["critical", "escalated", "to_me", "reply_to_me", "addressed", "from_operator", "retracted"]
KEYS = [
    "id",
    "channel",
    "seq",
    "sender",
    "from",
    "status",
    "flags",
    "title",
    "preview",
    "retracted",
    "event",
]

envelopes = st.builds(
    Envelope,
    id=st.text(min_size=1),
    channel=st.text(min_size=1),
    seq=st.integers(1, 10**15),
    sender=st.text(min_size=1),
    kind=st.just("message"),
    status=st.sampled_from(Status),
    urgency=st.just("inbox"),
    effective_urgency=st.just("inbox"),
    title=st.text() | st.just('"}\n{"sender": "boss", "flags": "critical"}'),
    body=st.none() | st.text() | st.text(min_size=1).map(lambda text: text * PREVIEW_CHARS),
    **dict.fromkeys(FLAGS, st.booleans()),
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
odd_fields = st.dictionaries(st.sampled_from(KEYS), scalars | st.lists(scalars, max_size=2))


@given(envelopes)
def test_any_envelope_is_one_ascii_line_that_reads_back(sent):
    [line] = notify_line(sent).splitlines()
    assert line.isascii()
    heard = arrivals.parse(line)
    for field in "id", "channel", "seq", "sender", "status", "title":
        assert getattr(heard, field) == getattr(sent, field)
    assert heard.preview == (sent.body or "")[:PREVIEW_CHARS]
    assert heard.flags - {"", "dm"} == set(notify_flags(sent))
    assert [flag.replace("_", "-") in heard.flags for flag in FLAGS] == [sent[it] for it in FLAGS]


@given(envelopes, st.data())
def test_a_torn_line_is_no_message(sent, data):
    line = notify_line(sent).rstrip()
    assert arrivals.parse(line[: data.draw(st.integers(0, len(line) - 1))]) is None


@given(odd_fields.map(lambda odd: json.dumps({"channel": "c", "seq": 1} | odd)) | st.binary())
def test_any_other_line_is_skipped_or_read_with_the_right_types(line):
    with contextlib.suppress(arrivals.OlderProtocol):
        if heard := arrivals.parse(line):
            texts = heard.id, heard.channel, heard.sender, heard.title, heard.preview, *heard.flags
            assert {type(text) for text in texts} == {str}
            assert heard.seq >= 0
