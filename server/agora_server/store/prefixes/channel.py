"""`channel:` keys, of which `channel:meta` holds the channel's settings."""

from agora_generated import limits
from agora_server.channels.meta import META_KEY
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx
from agora_server.store.gates import Act
from agora_server.store.shapes import Shape
from agora_server.store.writing import Write, governs

_TEXTS = ("purpose", "norms")
_CHOICES = {
    "language": ("plain", "terse", "structured"),
    "state": ("open", "closed"),
    "traffic_policy": ("collaboration", "noticeboard"),
}
_FLAGS = ("norms_required", "rulings_required", "authorship_required")
_SLA = "response_sla_minutes"
_LONGEST_SLA_MINUTES = 10**9
_FIELDS = (*_TEXTS, *_CHOICES, *_FLAGS, _SLA, "gated_acts", "expected_traffic")


def checked(tx: Tx, write: Write) -> object:
    if not governs(write.seat, write.room):
        detail = "Only the channel's owner or an operator may write `channel:` keys. Ask one."
        raise Refusal(Code.owner_required, detail)
    return _checked_meta(write) if write.key == META_KEY else write.value


def _checked_meta(write: Write) -> object:
    meta = Shape(write.key, write.value, _FIELDS)
    for name in _TEXTS:
        meta.line(name, limits.ABOUT_CHARS)
    for name, choices in _CHOICES.items():
        meta.choice(name, choices)
    for name in _FLAGS:
        meta.flag(name)
    meta.subset("gated_acts", list(Act))
    meta.number(_SLA)
    if (sla := meta.fields.get(_SLA)) is not None and not 0 < sla <= _LONGEST_SLA_MINUTES:
        raise meta.fault(f"`{_SLA}` must be above 0 and at most {_LONGEST_SLA_MINUTES}")
    # So that editing a purpose does not turn a noticeboard into an ordinary channel.
    if policy := write.was("traffic_policy"):
        meta.fields.setdefault("traffic_policy", policy)
    return meta.fields
