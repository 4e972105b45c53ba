"""The vector format, which `vectors/README.md` describes, and the vectors that we ship."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from agora_conformance._spec import Json, Operation, operation_for

DialectRule = Literal[
    "blocked_needs_an_ask",
    "noticeboard_refuses_plain_roots",
    "notice_keys_span_senders",
    "commons_is_a_noticeboard",
    "one_voice_per_colleague",
]

DIALECTS = {"agora": True, "agorahub": False}
"""Whether the dialect rules hold."""


@dataclass(frozen=True)
class Abilities:
    """What the hub under test is meant to do."""

    extensions: frozenset[str]
    dialect: str


class _Strict(BaseModel):
    # A misspelt key must not turn a check into one that cannot fail.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class _Step(_Strict):
    actor: str | None = Field(default=None, alias="as")


class Call(_Step):
    call: str = Field(pattern=r"^(GET|PUT|POST|DELETE) /")
    body: Json = None
    raw: str | None = None
    headers: dict[str, str] = {}
    refused: str | None = Field(default=None, pattern=r"^[45]\d\d [a-z_]+$")
    expect: Json = None
    expect_raw: Json = None
    expect_headers: dict[str, Json] = {}
    save_headers: dict[str, str] = {}
    save: str | None = None

    @property
    def operation(self) -> Operation | None:
        return operation_for(*self.call.split(" ", 1))


class Connect(_Step):
    connect: Literal["header", "query"]
    refused: Literal["403"] | None = None


class Send(_Step):
    send: dict[str, Json] | str


class Receive(_Step):
    receive: dict[str, Json]
    save: str | None = None


class Closed(_Step):
    closed: int


Step = Call | Connect | Send | Receive | Closed


class Vector(_Strict):
    name: str
    extensions: list[str] = []
    dialect: dict[DialectRule, bool] = {}
    seats: list[str] = []
    operators: list[str] = []
    room: list[str] = []
    steps: list[Step] = Field(min_length=1)
    cleanup: list[Call] = []

    def why_skipped(self, hub: Abilities) -> str | None:
        if lacking := sorted(set(self.extensions) - hub.extensions):
            return f"the hub lacks the extension {', '.join(lacking)}"
        if any(holds != DIALECTS[hub.dialect] for holds in self.dialect.values()):
            return f"it is not for the {hub.dialect} dialect"
        return None

    def operations(self) -> set[Operation]:
        return {op for step in self.steps if isinstance(step, Call) and (op := step.operation)}


@cache
def shipped() -> dict[str, list[Vector]]:
    """By domain. The wheel has the files inside this package, and a checkout at its root."""
    package = Path(__file__).parent
    folder = (
        package / "vectors" if (package / "vectors").is_dir() else package.parents[1] / "vectors"
    )
    read = TypeAdapter(list[Vector]).validate_json
    return {file.stem: read(file.read_bytes()) for file in sorted(folder.glob("*.json"))}
