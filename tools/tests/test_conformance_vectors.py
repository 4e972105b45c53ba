"""Our vectors: they pass on our hub, they reach the whole spec, and their runner can fail."""

import json
import typing
from dataclasses import fields

import pytest
from pydantic import ValidationError

from agora_conformance import _spec
from agora_conformance._matching import Mismatch, differences, filled, filled_path
from agora_conformance._playing import play
from agora_conformance._vectors import Abilities, Call, DialectRule, Receive, Send, Vector, shipped
from agora_conformance.target import Target
from agora_server.core.settings import Dialect
from testkit.contract import SPEC

VECTORS = [vector for vectors in shipped().values() for vector in vectors]
STEPS = [step for vector in VECTORS for step in vector.steps]
EXTENSIONS = frozenset({"refusal-codes"}).union(*(vector.extensions for vector in VECTORS))


CODES_WITHOUT_A_VECTOR = {
    "attachment_quota": "it takes a gigabyte of uploads",
    "file_quota": "it takes a gigabyte of files",
    "not_ready": "no request makes a hub drain or lose its database",
    "commit_in_doubt": "it takes a connection to the database that breaks during a commit",
    "internal_error": "no request should cause it",
    "storage_unavailable": "no request can take the database away",
    "storage_full": "it takes a full disk",
    "probe_failed": "the hub would have to call an endpoint, and a vector never names one",
    "recompute_unaccepted": "it takes vectors from such an endpoint",
    "semantic_unavailable": "it depends on how the hub is installed",
}


def failures(hub, vectors, dialect="agora"):
    with Target(hub.url, hub.admin_key) as target:
        results = [play("any", it, target, Abilities(EXTENSIONS, dialect)) for it in vectors]
    return [(result.name, found.message) for result in results for found in result.failures]


@pytest.mark.parametrize("domain", shipped())
def test_the_vectors_pass_within_the_default_rate(start_hub, domain):
    assert not failures(start_hub(posts_per_minute=60), shipped()[domain])


def test_the_vectors_of_the_other_dialect_pass_on_it_and_fail_on_the_default(start_hub, tmp_path):
    theirs = [vector for vector in VECTORS if False in vector.dialect.values()]
    assert not failures(start_hub(dialect="agorahub"), theirs, "agorahub")
    assert len(failures(start_hub(home=tmp_path), theirs, "agorahub")) == len(theirs)


def test_each_dialect_rule_has_vectors_on_both_sides():
    rules = {rule.name for rule in fields(Dialect)}
    assert set(typing.get_args(DialectRule)) == rules
    sides = {side for vector in VECTORS for side in vector.dialect.items()}
    assert sides == {(rule, holds) for rule in rules for holds in (True, False)}


def test_every_operation_is_reached_and_succeeds_somewhere():
    calls = [step for step in STEPS if isinstance(step, Call) and step.operation]
    every = {operation.label for operation in _spec.operations()}
    assert every - {step.operation.label for step in calls} == set()
    # Success there takes an endpoint for the hub to call, and a vector never names one.
    only_refused = every - {step.operation.label for step in calls if not step.refused}
    assert only_refused == {"PUT /admin/embedding"}


def test_each_refusal_code_has_a_vector_or_a_reason_and_nine_in_ten_a_vector():
    codes = SPEC["x-agora-refusals"]
    expected = {step.refused for step in STEPS if isinstance(step, Call) and step.refused}
    lacking = {code for code, it in codes.items() if f"{it['status']} {code}" not in expected}
    assert lacking == set(CODES_WITHOUT_A_VECTOR)
    assert len(lacking) <= len(codes) / 10


@pytest.mark.parametrize(
    ("union", "kind", "key"), [("ClientFrame", Send, "send"), ("HubFrame", Receive, "receive")]
)
def test_every_frame_is_reached(union, kind, key):
    frames = [getattr(step, key) for step in STEPS if isinstance(step, kind)]
    reached = {frame.get("type") for frame in frames if isinstance(frame, dict)}
    names = [it["$ref"].rpartition("/")[2] for it in SPEC["components"]["schemas"][union]["oneOf"]]
    assert reached >= {name.removesuffix("Frame").lower() for name in names}


def test_our_hub_has_every_extension_and_each_has_a_vector(hub):
    assert set(hub.anonymous.get("/healthz")["extensions"]) == EXTENSIONS


def test_a_vector_that_calls_an_extension_declares_one():
    for vector in VECTORS:
        assert vector.extensions or not any(op.is_extension for op in vector.operations())


def test_vectors_are_filed_under_the_domains_of_the_spec():
    assert set(shipped()) == {operation.domain for operation in _spec.operations()} | {"push"}


@pytest.mark.parametrize(
    ("expected", "fits", "misfit"),
    [
        ({"a": 1}, {"a": 1.0, "b": 2}, {"a": True}),
        ({"a": None}, {"a": None}, {}),
        ({}, {"a": 1}, []),
        ([{"a": 1}], [{"a": 1}], [{"a": 1}, {"a": 1}]),
        ("1", "1", 1),
        ({"$has": [1, 2]}, [2, 3, 1], [1]),
        ({"$lacks": [1, 2]}, [3], [2]),
        ({"$lacks": [1]}, [], None),
        ({"$order": [1, 2]}, [1, 3, 2], [2, 1]),
        ({"$rises": "a"}, [{"a": 1}, {"a": 2}], [{"a": 1}, {"a": 1}]),
        ({"$rises": "a"}, [], [{"a": 1}, {}]),
        ({"$without": ["a"]}, {"b": 1}, {"a": None}),
        ({"$pattern": "^a"}, "ab", "ba"),
        ({"$not": None}, 0, None),
    ],
)
def test_matching(expected, fits, misfit):
    assert not list(differences(expected, fits))
    assert list(differences(expected, misfit))


def test_the_chain_test_recomputes_hashes(ana, room):
    ledger = ana.get(f"/channels/{room}/ledger")
    assert not list(differences({"$chain": True}, ledger))
    ledger["turns"][0]["body"] += "!"
    assert list(differences({"$chain": True}, ledger))


def test_a_placeholder_keeps_its_type_alone_and_is_escaped_in_a_path():
    saved = {"m": {"seq": 4, "to": ["a/b"]}}
    assert filled({"{m.to.0}": ["{m.seq}", "#{m.seq}", "{ }"]}, saved) == {"a/b": [4, "#4", "{ }"]}
    assert filled_path("GET /x/{m.to.0}", saved) == "GET /x/a%2Fb"
    with pytest.raises(Mismatch, match=r"m\.id"):
        filled("{m.id}", saved)


def test_a_misspelt_key_is_an_error():
    with pytest.raises(ValidationError, match="expekt"):
        Vector.model_validate({"name": "x", "steps": [{"call": "GET /", "expekt": {}}]})


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([{"call": "GET /whoami", "refused": "401 unknown_key"}], "refusal.code is"),
        ([{"call": "GET /", "expect_headers": {"x-none": "1"}}], "headers has no x-none"),
        ([{"call": "GET /", "expect_raw": ""}], 'not ""'),
        ([{"as": "ana", "connect": "query", "refused": "403"}], "got 101, not 403"),
        ([{"connect": "header"}], "got 403, not 101"),
        ([{"as": "ana", "receive": {"type": "posted"}}], 'frame.type is "pong"'),
        ([{"as": "ana", "closed": 4403}], "expected the close code 4403"),
    ],
)
def test_each_kind_of_check_can_fail(hub, steps, words):
    opening = [{"as": "ana", "connect": "header"}, {"as": "ana", "send": {"type": "ping"}}]
    vector = {"name": "x", "seats": ["ana"], "steps": opening + steps}
    [(_, message)] = failures(hub, [Vector.model_validate_json(json.dumps(vector))])
    assert message.startswith("step 3: ")
    assert words in message


def test_cleanup_runs_after_a_failure(hub):
    pause = {"as": "admin", "call": "PUT /admin/pause", "body": {}, "expect": {"state": "open"}}
    resume = {"as": "admin", "call": "DELETE /admin/pause"}
    vector = Vector.model_validate({"name": "x", "steps": [pause], "cleanup": [resume]})
    assert failures(hub, [vector])
    assert not hub.anonymous.get("/healthz")["paused"]
