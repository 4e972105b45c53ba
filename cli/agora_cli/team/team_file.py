"""`agora.toml`. It comes with a clone, so it names no hub and holds no secret."""

import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from agora.backlog import QUEUE_SUFFIX
from agora.protocol.names import AGENT_ID_FORM, COMMONS, HUB_ALERTS, is_agent_id
from agora.protocol.text import did_you_mean
from agora_cli.core import inputs
from agora_cli.core.failures import Failure
from agora_cli.harnesses.adapters import catalogue
from agora_cli.harnesses.turns import Level
from agora_generated import limits

NAME = "agora.toml"

Role = Literal["lead", "worker", "reviewer"]
Tools = Literal["core", "all"]

_Key = tuple[str, ...]
_KINDS = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a number",
    "list_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}
_SET = {"P": "Set ", "p": "set "}
_NOT_HERE = {"url", "hub", "key", "api_key", "admin_key", "token"}


def _one_of(known: Callable[[], Sequence[str]]) -> AfterValidator:
    def check(word: str) -> str:
        if word not in known():
            hint = did_you_mean(word.lower(), known())
            raise ValueError(f"cannot be `{word}`.{hint} It is one of: {', '.join(known())}.")
        return word

    return AfterValidator(check)


def _seat_id(word: str) -> str:
    if not is_agent_id(word):
        raise ValueError(f"cannot name a seat `{word}`. Use {AGENT_ID_FORM}.")
    return word


def _channel(word: str) -> str:
    """It also names branches and a folder."""
    if word in (COMMONS, HUB_ALERTS):
        raise ValueError(f"cannot be `{word}`, which is the hub's own. Choose another name.")
    if not is_agent_id(word):
        raise ValueError(f"cannot be `{word}`. Use {AGENT_ID_FORM}.")
    if not is_agent_id(word + QUEUE_SUFFIX):
        raise ValueError(f"is too long to name the seat `{word}{QUEUE_SUFFIX}`. Shorten it.")
    return word


def _plain_word(word: str) -> str:
    """It goes onto a harness's command line."""
    if not re.fullmatch(r"[^\s\0-]\S*", word):
        raise ValueError(f"cannot be `{word}`. Give one word that does not begin with a dash.")
    return word


def _inside(word: str) -> str:
    path = PurePosixPath(word)
    if path.is_absolute() or not path.parts or {"..", ".git", "~"} & set(path.parts):
        raise ValueError(f"cannot hold `{word}`. Give a path inside the repository, such as .env.")
    return str(path)


def _command(text: str) -> str:
    """What the user confirms must be all that runs."""
    if not all(it.isprintable() or it in "\n\t" for it in text):
        raise ValueError("holds a control character. Take it out.")
    return text.strip()


_Word = Annotated[str, AfterValidator(_plain_word)]
_SeatId = Annotated[str, AfterValidator(_seat_id)]
_Command = Annotated[str, AfterValidator(_command)]


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Budget(_Table):
    tokens: int | None = Field(None, gt=0)
    usd: float | None = Field(None, gt=0)

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if self.tokens is None and self.usd is None:
            raise ValueError("limits nothing. Give it `tokens` or `usd`, or leave it out.")
        return self


class Seat(_Table):
    harness: Annotated[str, _one_of(lambda: list(catalogue()))]
    mission: str = Field("", max_length=limits.MISSION_CHARS)
    role: Role = "worker"
    model: _Word | None = None
    provider: _Word | None = None
    reasoning_effort: _Word | None = None
    permissions: Level | None = None
    tools: Tools = "core"
    budget: Budget | None = None

    @property
    def level(self) -> Level:
        return self.permissions or catalogue()[self.harness].default_level


class Team(_Table):
    channel: Annotated[str, AfterValidator(_channel)]
    operator: _SeatId
    base: _Word | None = None
    setup: _Command = ""
    copied: list[Annotated[str, AfterValidator(_inside)]] = Field([], alias="copy")
    check: _Command = ""
    check_minutes: float = Field(30, gt=0)
    turns_at_once: int = Field(4, gt=0)
    budget: Budget | None = None
    seats: dict[_SeatId, Seat]

    @property
    def queue(self) -> str:
        """The seat under whose name tasks land or come back."""
        return f"{self.channel}{QUEUE_SUFFIX}"

    def with_role(self, role: Role) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.role == role]


class TeamFile:
    """A file without a fault, and the means to point at one of its lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._text = inputs.read_text(str(path))
        except inputs.EmptyInput:
            raise Failure(f"{path} is empty. Delete it, and run `agora team init`.") from None
        try:
            self.team = Team.model_validate(tomllib.loads(self._text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise Failure(f"{path} is not TOML: {error}. Mend that line.") from None
        except ValidationError as error:
            # A mistyped key is also a missing one, and the typo is the cause.
            first = min(error.errors(), key=lambda fault: fault["type"] == "missing")
            raise self.fault(*_explained(first)) from None
        if not self.team.with_role("worker"):
            raise self.fault(("seats",), "No seat is a worker. Add one, or take a `role` out.")
        if self.team.operator in self.team.seats:
            sentence = "The operator is you, so no seat can have that id. Rename one of them."
            raise self.fault(("seats", self.team.operator), sentence)
        if self.team.queue in (self.team.operator, *self.team.seats):
            sentence = f"`{self.team.queue}` is the merge queue's own seat. Choose another id."
            raise self.fault(("seats", self.team.queue), sentence)

    def fault(self, key: _Key, sentence: str) -> Failure:
        line = _line_of(self._text, key)
        return Failure(f"{self.path}{f', line {line}' if line else ''}: {sentence}")


def in_file_terms(sentence: str) -> str:
    """A driver's remedy names its flags, which here are a seat's keys."""
    flags = "--(permissions|model|provider|reasoning-effort)"
    sentence = re.sub(rf"\b([Pp])ass (?={flags})", lambda it: _SET[it[1]], sentence)
    return re.sub(flags, lambda it: f"`{it[1].replace('-', '_')}`", sentence)


def _explained(fault: ErrorDetails) -> tuple[_Key, str]:
    key = tuple(it for it in fault["loc"] if isinstance(it, str) and it != "[key]")
    name, kind, facts = f"`{key[-1]}`", fault["type"], fault.get("ctx", {})
    if kind == "extra_forbidden":
        return key, _unknown(key)
    if kind == "missing":
        place = f"[{'.'.join(key[:-1])}]" if key[:-1] else "The file"
        return key[:-1], f"{place} needs {name}. `agora team init` writes an example."
    if kind == "value_error":
        return key, f"{'You' if '[key]' in fault['loc'] else name} {facts['error']}"
    if kind == "literal_error":
        words = get_args({"role": Role, "permissions": Level, "tools": Tools}[key[-1]])
        hint = did_you_mean(str(fault["input"]).lower(), words)
        return key, f"{name} cannot be `{fault['input']}`.{hint} It is one of: {', '.join(words)}."
    if kind == "greater_than":
        return key, f"{name} must be above 0."
    if kind == "string_too_long":
        return key, f"{name} is over {facts['max_length']:,} characters. Shorten it."
    if key[-1] == "budget":
        return key, f"{name} must be a table, such as {{ tokens = 5_000_000 }}."
    return key, f"{name} must be {_KINDS[kind]}." if kind in _KINDS else f"{name}: {fault['msg']}."


def _unknown(key: _Key) -> str:
    *table, name = key
    model = Seat if len(table) == 2 and table[0] == "seats" else Budget if table else Team
    known = _keys(model)
    if name in _NOT_HERE and model is not Budget:
        return f"There is no key `{name}`. The hub and its keys come from your Agora home."
    if model is Seat and name in _keys(Team):
        return f"`{name}` is the team's, not a seat's. Move it above the first [seats.…] line."
    hint = did_you_mean(name.lower(), known) or f" The keys here are: {', '.join(known)}."
    return f"There is no key `{name}`.{hint}"


def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _line_of(text: str, key: _Key) -> int | None:
    """The last line that names the key and has no such key above it. tomllib keeps no lines."""
    lines = text.split("\n")
    for number in range(len(lines), 0, -1) if key else ():
        line = lines[number - 1]
        if key[-1] in line and not line.lstrip().startswith("#"):
            try:
                above: Any = tomllib.loads("\n".join(lines[: number - 1]))
            except tomllib.TOMLDecodeError:
                continue  # the line is inside a value
            for name in key:
                above = above.get(name) if isinstance(above, dict) else None
            if above is None:
                return number
    return None
