"""A proxy makes a sound hub wrong in one way at a time, and the vectors must notice."""

from collections import defaultdict
from dataclasses import replace

import pytest

from agora_conformance._frame_fuzzing import fuzz_frames
from agora_conformance._playing import play
from agora_conformance._vectors import Abilities, shipped
from agora_conformance.target import Target
from testkit.mutations import MUTATIONS, drop, put, reverse, skip
from testkit.orderings import stated_orderings
from testkit.proxy import Proxy

ORDERS_WITHOUT_A_VECTOR = {
    "list_slow_requests": "no request is sure to take five seconds",
    "HubClock.stretches": "a second stretch takes a step of the hub's clock",
}


def reversals():
    def together(alters):
        return lambda answer: [alter(answer) for alter in alters]

    return {
        name: together([reverse(*place) for place in places])
        for name, places in stated_orderings().items()
    }


@pytest.mark.timeout(600)
def test_the_vectors_catch_every_mutation_and_each_stated_order_reversed(hub):
    mutations = MUTATIONS | reversals()
    vectors = [vector for domain in shipped().values() for vector in domain]
    with Proxy(hub.url) as proxy, Target(proxy.url, hub.admin_key) as target:
        abilities = Abilities(target.extensions(), "agora")

        def failures(vector, alter):
            proxy.alter = alter
            return play("any", vector, target, abilities).failures

        # Unaltered, all pass. This also shows which vectors each mutation would touch.
        touched = defaultdict(list)
        for vector in vectors:
            answers = []
            assert not failures(vector, answers.append), vector.name
            for name, alter in mutations.items():
                if any(would_change(alter, answer) for answer in answers):
                    touched[name].append(vector)

        def is_caught(name):
            target.patience = 1 if name.endswith("skipped") else 30
            return any(failures(vector, mutations[name]) for vector in reversed(touched[name]))

        missed = {name for name in mutations if not is_caught(name)}
    assert missed == set(ORDERS_WITHOUT_A_VECTOR)
    assert len(MUTATIONS) >= 40
    print(len(MUTATIONS), "mutations and", len(reversals()) - len(missed), "reversals are caught")


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (skip(type="error"), "got no error"),
        (put("frame", "*.status", 500), "'status': 500"),
        (drop("frame", "*.seq"), "the frame misses its schema at"),
    ],
)
def test_fuzzing_the_frames_can_fail(hub, alter, words):
    with Proxy(hub.url) as proxy, Target(proxy.url, hub.admin_key) as target:
        proxy.alter = alter
        results = list(fuzz_frames(target, target.extensions(), examples=1, seed=1))
    assert any(words in found.message for result in results for found in result.failures)


def would_change(alter, answer):
    alter(copy := replace(answer, headers=dict(answer.headers)))
    return copy != answer
