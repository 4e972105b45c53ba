"""Fuzzes the WebSocket, which Schemathesis does not speak, with altered examples of each frame."""

import json
import random
from collections.abc import Collection, Iterator
from itertools import islice

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection

from agora_conformance import _fuzz_plan, _spec
from agora_conformance._matching import Mismatch, check_shape, parsed
from agora_conformance._spec import Json
from agora_conformance.report import Result, failure
from agora_conformance.target import Target

CASES_PER_EXAMPLE = 10
"""A frame costs far less than a request that Schemathesis makes."""

_AWKWARD: tuple[Json, ...] = (
    *(None, True, False, 0, -1, 1, 1.5, 2**31, 2**53, 2**64, -(2**64), 1e308),
    *("", " ", "0", "\0", "\n", "a/b", "'\"\\", "%s{0}", "é\u202e😀", "x" * 5000, "x" * 70_000),
    *([], [None], [[]], {}, {"": None}),
)
_PING = '{"type": "ping"}'


def fuzz_frames(
    target: Target, extensions: Collection[str], examples: int, seed: int
) -> Iterator[Result]:
    key, real = _fuzz_plan.seat_in_a_room(target)
    for shape in _spec.frames("ClientFrame"):
        [example, *_] = _fuzz_plan.renamed(shape["examples"], real)
        result = Result("push", "fuzz", f"The {example['type']} frame")
        if example["type"] == "watch" and "changes" not in extensions:
            result.skipped = "the hub lacks the extension changes"
        else:
            frames = _Frames(random.Random(seed), example, shape, list(real.values()))
            _send_all(target, key, islice(frames, examples * CASES_PER_EXAMPLE), result)
        yield result


class _Frames:
    """The example itself, and then without end that example with one thing changed."""

    def __init__(self, chance: random.Random, example: Json, shape: Json, real: list[str]) -> None:
        self._chance, self._example, self._shape, self._real = chance, example, shape, real

    def __iter__(self) -> Iterator[str | bytes]:
        chance, whole = self._chance, json.dumps(self._example)
        fields = _spec.fields_of(self._shape)
        yield whole
        while True:
            name = chance.choice([*fields, "from_a_later_version"])
            altered = [
                self._example | {name: self._near(fields.get(name, {}))},
                self._example | {name: self._anything()},
                {key: value for key, value in self._example.items() if key != name},
                self._anything(),
            ]
            frames: list[str | bytes] = [json.dumps(frame) for frame in altered]
            frames += [whole[: chance.randrange(len(whole))], chance.randbytes(8)]
            yield from chance.choices(frames, weights=(8, 8, 1, 1, 1, 1))

    def _near(self, schema: Json) -> Json:
        """A value of the schema's form, with anything at its leaves."""
        schema = _spec.resolved(self._chance.choice(schema.get("anyOf", [schema])))
        if "enum" in schema:
            return self._chance.choice(schema["enum"])
        if "items" in schema:
            return [self._near(schema["items"]) for _ in range(self._chance.randrange(3))]
        if fields := _spec.fields_of(schema):
            return {name: self._near(field) for name, field in fields.items()}
        if isinstance(values := schema.get("additionalProperties"), dict):
            return {self._chance.choice(self._real): self._near(values)}
        return self._chance.choice([*self._real, 0, 1, self._anything()])

    def _anything(self) -> Json:
        value = self._chance.choice(_AWKWARD)
        return self._chance.choice([value, value, [value], {self._real[-1]: value}])


def _send_all(target: Target, key: str, frames: Iterator[str | bytes], result: Result) -> None:
    """It stops at the first failure, after which the socket's state is unknown."""
    frame: str | bytes = ""
    try:
        with target.socket("", {"Authorization": f"Bearer {key}"}) as socket:
            for frame in frames:
                result.cases += 1
                result.accepted += _is_accepted(socket, frame, target.patience)
    except (Mismatch, WebSocketException, OSError) as fault:
        message, sent = str(fault) or "no pong came", f"on a seat's socket: {frame!s}"
        result.failures.append(failure(message, sent, target.admin_key))


def _is_accepted(socket: ClientConnection, frame: str | bytes, patience: float) -> bool:
    """Answers come in order, so all that the frame causes lies before the pong to a later ping."""
    socket.send(frame)
    socket.send(_PING)
    sent: Json
    try:
        sent = json.loads(frame) if isinstance(frame, str) else None
    except ValueError:
        sent = None
    fits = not _spec.misfit("#/components/schemas/ClientFrame", sent)
    pongs, errors = 2 if fits and sent["type"] == "ping" else 1, []
    while pongs:
        answer = parsed(socket.recv(patience))
        check_shape("#/components/schemas/HubFrame", answer, "frame")
        pongs -= answer["type"] == "pong"
        errors += [answer] if answer["type"] == "error" else []
    for error in errors:
        if (status := error.get("status", 400)) >= 500 or (fits and status == 422):
            raise Mismatch(f"the frame {'fits' if fits else 'misses'} its schema, and got {error}")
    if not (fits or errors):
        raise Mismatch("the frame misses its schema, and got no error")
    return not errors
