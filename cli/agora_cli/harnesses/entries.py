"""The kinds of thing that an adapter puts into a workspace. Each can be added and taken out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from agora_cli.harnesses import jsonc, toml_text
from agora_cli.harnesses.edits import Edits, Uneditable

_OUR_COMMAND = re.compile(r"""(?:^|[\s/'"])agora['"]? (?:hook|listen)\b|hooks/agora_wait\.sh""")


class Entry(Protocol):
    def add(self, edits: Edits) -> None: ...

    def remove(self, edits: Edits) -> None: ...


class _Document:
    """A JSON file, or a TOML file, as the edits so far have left it."""

    def __init__(self, edits: Edits, name: str) -> None:
        self._edits, self._name = edits, name
        self._format: Any = toml_text if name.endswith(".toml") else jsonc

    def get(self, path: Sequence[jsonc.Key], kind: type = object) -> Any:
        value = self._apply(self._format.load)
        for depth, key in enumerate(path):
            self._expect(path[:depth], value, list if isinstance(key, int) else dict)
            if isinstance(key, str) and key not in value:
                return None
            value = value[key]
        self._expect(path, value, kind)
        return value

    def put(self, path: Sequence[jsonc.Key], value: object) -> None:
        self._edits.write(self._name, self._apply(self._format.put, path, value))
        self.get(path)  # a text that no longer parses must not be saved

    def drop(self, path: Sequence[jsonc.Key]) -> None:
        """What this leaves empty goes too, up to the file itself, unless it holds a comment."""
        while len(path) > 1 and len(self.get(path[:-1])) == 1 and not self._has_comment(path[:-1]):
            path = path[:-1]
        text = self._apply(self._format.drop, path)
        self._edits.write(self._name, text if text.strip("{} \t\n") else None)

    def _has_comment(self, path: Sequence[jsonc.Key]) -> bool:
        """TOML's comments outlive the table that they stand in."""
        text = self._edits.read(self._name)
        is_json = self._format is jsonc
        return is_json and jsonc.comments(jsonc.drop(text, path)) != jsonc.comments(text)

    def _apply(self, function: Callable[..., Any], *arguments: object) -> Any:
        text = self._edits.read(self._name)
        try:
            return function(
                text if text.strip() or self._format is toml_text else "{}\n", *arguments
            )
        except (ValueError, RecursionError) as error:
            raise Uneditable(self._edits.path(self._name), error) from error

    def _expect(self, path: Sequence[jsonc.Key], value: object, kind: type) -> None:
        if not isinstance(value, kind):
            place = f"`{'.'.join(map(str, path))}`" if path else "its content"
            wanted = "a list" if kind is list else "an object"
            raise Uneditable(self._edits.path(self._name), f"{place} is not {wanted}")


@dataclass(frozen=True)
class Setting:
    """One value in a JSON or TOML file that is otherwise the user's."""

    file: str
    path: tuple[str, ...]
    value: object

    def current(self, edits: Edits) -> Any:
        return _Document(edits, self.file).get(self.path)

    def add(self, edits: Edits) -> None:
        if self.current(edits) != self.value:
            _Document(edits, self.file).put(self.path, self.value)

    def remove(self, edits: Edits) -> None:
        if self.current(edits) is not None:
            _Document(edits, self.file).drop(self.path)


@dataclass(frozen=True)
class Default(Setting):
    """A value that the harness needs and others may rely on: set if absent, and never removed."""

    def add(self, edits: Edits) -> None:
        if self.current(edits) is None:
            super().add(edits)

    def remove(self, edits: Edits) -> None:
        pass


@dataclass(frozen=True)
class Hooks:
    """One item in each event's list under `hooks`: a handler, or a group of handlers."""

    file: str
    items: Mapping[str, object]

    def add(self, edits: Edits) -> None:
        document = _Document(edits, self.file)
        for event in dict.fromkeys([*self._events(document), *self.items]):
            listed = document.get(("hooks", event), list) or []
            wanted = [self.items[event]] if event in self.items else []
            if [item for item in listed if _our_handlers(item)] != wanted:
                self._clear(document, event)
                for item in wanted:
                    end = len(document.get(("hooks", event), list) or [])
                    document.put(("hooks", event, end), item)

    def remove(self, edits: Edits) -> None:
        Hooks(self.file, {}).add(edits)

    def _events(self, document: _Document) -> list[str]:
        events = document.get(("hooks",), dict) or {}
        return [event for event, listed in events.items() if isinstance(listed, list)]

    def _clear(self, document: _Document, event: str) -> None:
        for index, item in reversed(list(enumerate(document.get(("hooks", event)) or []))):
            ours = _our_handlers(item)
            if ours and len(ours) == len(_handlers(item)):
                document.drop(("hooks", event, index))
            else:
                for place in reversed(ours):
                    document.drop(("hooks", event, index, "hooks", place))


def _handlers(item: object) -> list[object]:
    group = item.get("hooks") if isinstance(item, dict) else None
    return group if isinstance(group, list) else [item]


def _our_handlers(item: object) -> list[int]:
    return [
        place
        for place, handler in enumerate(_handlers(item))
        if isinstance(handler, dict) and _OUR_COMMAND.search(str(handler.get("command")))
    ]


@dataclass(frozen=True)
class OwnFile:
    """A file that is wholly Agora's. With no text, one that must not be there."""

    file: str
    text: str | None

    def add(self, edits: Edits) -> None:
        self.remove(edits) if self.text is None else edits.write(self.file, self.text)

    def remove(self, edits: Edits) -> None:
        edits.delete(self.file)
