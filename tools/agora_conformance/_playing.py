"""Plays one vector against a hub."""

import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from urllib.parse import quote

import httpx
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection

from agora_conformance._matching import (
    Mismatch,
    check_shape,
    differences,
    filled,
    filled_path,
    parsed,
)
from agora_conformance._spec import Json
from agora_conformance._vectors import Abilities, Call, Closed, Connect, Receive, Send, Step, Vector
from agora_conformance.report import Failure, Result, curl, failure
from agora_conformance.target import Target

_FAULTS = (Mismatch, httpx.HTTPError, WebSocketException, OSError)


def play(domain: str, vector: Vector, target: Target, hub: Abilities) -> Result:
    result = Result(domain, "vector", vector.name, skipped=vector.why_skipped(hub))
    if not result.skipped:
        with ExitStack() as sockets:
            result.failures += _Player(vector, target, hub, sockets).failures()
    return result


def _setup(vector: Vector) -> Iterator[Call]:
    """The calls that `seats`, `operators` and `room` stand for."""

    def call(actor: str, line: str, body: Json, save: str | None = None) -> Call:
        return Call.model_validate({"as": actor, "call": line, "body": body, "save": save})

    for seat in (*vector.seats, *vector.operators):
        body = {"id": f"{{{seat}}}", "operator": seat in vector.operators}
        yield call("admin", "POST /agents", body, save=f"{seat}_registration")
    for owner in vector.room[:1]:
        yield call(owner, "POST /channels", {"name": "{room}", "private": False})
    for member in vector.room[1:]:
        yield call(member, "POST /channels/{room}/join", {})


class _Player:
    def __init__(self, vector: Vector, target: Target, hub: Abilities, closing: ExitStack) -> None:
        self._vector, self._target, self._hub, self._closing = vector, target, hub, closing
        self._run = secrets.token_hex(4)
        self._seats = (*vector.seats, *vector.operators)
        self._saved: dict[str, Json] = {"run": self._run}
        self._saved |= {name: f"{name}-{self._run}" for name in (*self._seats, "room")}
        self._sockets: dict[str | None, ClientConnection] = {}
        self._last_sent = ""

    def failures(self) -> Iterator[Failure]:
        """At most one, since later steps lean on earlier ones."""
        steps: list[tuple[str, Step]] = [("setup", step) for step in _setup(self._vector)]
        steps += [(f"step {number}", step) for number, step in enumerate(self._vector.steps, 1)]
        try:
            for place, step in steps:
                try:
                    self._take(step)
                except _FAULTS as fault:
                    message = f"{place}: {str(fault) or type(fault).__name__}"
                    yield failure(message, self._last_sent, self._target.admin_key)
                    return
        finally:
            for call in self._vector.cleanup:
                with suppress(*_FAULTS):
                    self._call(call)

    def _take(self, step: Step) -> None:
        match step:
            case Call():
                self._call(step)
            case Connect():
                self._connect(step)
            case Send():
                frame = filled(step.send, self._saved)
                text = frame if isinstance(frame, str) else json.dumps(frame)
                self._last_sent = f"on the socket of {step.actor}: {text}"
                self._sockets[step.actor].send(text)
            case Receive():
                frame = self._next_frame(step.actor)
                self._compare(step.receive, frame, "frame")
                check_shape("#/components/schemas/HubFrame", frame, "frame")
                if step.save:
                    self._saved[step.save] = frame
            case Closed():
                self._await_close(step)

    def _key(self, actor: str | None) -> str | None:
        if actor == "admin":
            return self._target.admin_key
        if actor in self._seats:
            actor = f"{{{actor}_registration.api_key}}"
        return None if actor is None else str(filled(actor, self._saved))

    def _compare(self, expected: Json, served: Json, what: str) -> None:
        if found := list(differences(filled(expected, self._saved), served, what)):
            raise Mismatch("; ".join(found[:3]))

    def _call(self, step: Call) -> None:
        response = self._target.send(self._request(step))
        status, _, code = (step.refused or "200").partition(" ")
        if response.status_code != int(status):
            served = f"{response.status_code} {response.text[:300]}"
            raise Mismatch(f"expected {step.refused or 200}, got {served}")
        self._compare(step.expect_headers, dict(response.headers), "headers")
        for name, header in step.save_headers.items():
            self._compare({header: {"$not": None}}, dict(response.headers), "headers")
            self._saved[name] = response.headers[header]
        if step.expect_raw is not None:
            self._compare(step.expect_raw, response.text, "answer")
            return
        answer = parsed(response.content)
        if code:
            named = {"code": code} if "refusal-codes" in self._hub.extensions else {}
            self._compare({"detail": {"$not": None}} | named, answer, "refusal")
        if step.expect is not None:
            self._compare(step.expect, answer, "answer")
        if not code and (operation := step.operation) and operation.answer:
            check_shape(operation.answer, answer, "answer")
        if step.save:
            self._saved[step.save] = answer

    def _request(self, step: Call) -> httpx.Request:
        method, path = filled_path(step.call, self._saved).split(" ", 1)
        text = step.raw if step.body is None else json.dumps(filled(step.body, self._saved))
        headers = {} if text is None else {"Content-Type": "application/json"}
        headers |= filled(step.headers, self._saved)
        content = (text or "").encode()
        variable = f"{step.actor}_KEY".upper() if str(step.actor).isidentifier() else "KEY"
        self._last_sent = curl(
            method, self._target.url + path, step.actor and variable, headers, content
        )
        return self._target.request(self._key(step.actor), method, path, headers, content)

    def _connect(self, step: Connect) -> None:
        url, key = self._target.socket_url, self._key(step.actor)
        self._last_sent = f"open {url} as {step.actor}, with the key in the {step.connect}"
        headers = {"Authorization": f"Bearer {key}"} if key and step.connect == "header" else {}
        query = f"?token={quote(key)}" if key and step.connect == "query" else ""
        try:
            opening = self._target.socket(query, headers)
            self._sockets[step.actor] = self._closing.enter_context(opening)
            status = None
        except InvalidStatus as refusal:
            status = str(refusal.response.status_code)
        if status != step.refused:
            raise Mismatch(f"the handshake got {status or 101}, not {step.refused or 101}")

    def _next_frame(self, actor: str | None) -> Json:
        """Passes over the rows of channels that other vectors share, such as `commons`."""
        patience = self._target.patience
        while True:
            try:
                frame = parsed(self._sockets[actor].recv(patience))
            except TimeoutError:
                raise Mismatch(f"{actor} got no frame in {patience:.0f} s") from None
            match frame:
                case {"envelope": {"channel": str(channel)}} if self._run not in channel:
                    continue
            return frame

    def _await_close(self, step: Closed) -> None:
        try:
            frame = self._next_frame(step.actor)
        except ConnectionClosed as closed:
            self._compare(step.closed, closed.rcvd and int(closed.rcvd.code), "the close code")
        else:
            raise Mismatch(f"expected the close code {step.closed}, got {json.dumps(frame)[:300]}")
