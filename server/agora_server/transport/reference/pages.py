"""Renders every page. They lie in one folder, so each links to another by its bare name."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from agora_generated import limits
from agora_server.transport.reference.shapes import Json, Shapes


def _code(_renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    """A file of the rules becomes a link, and a limit's name is followed by its value."""
    text = tokens[place].content
    if re.fullmatch(r"(spec/)?rules/\w+\.md", text):
        return f'<a href="{_page_of(text)}"><code>{text}</code></a>'
    # A single word, such as `asks`, means the field and not the limit.
    value = vars(limits).get(text.upper()) if text.islower() and "_" in text else None
    return f"<code>{escape(text)}</code>" + (f" ({value:,})" if value else "")


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("code_inline", _code)


def render(openapi: bytes, sources: dict[str, str]) -> dict[str, str]:
    """Each page by its name. `sources` has the files of the spec by their paths."""
    spec = json.loads(openapi)
    rules = {_page_of(path): text for path, text in sources.items() if path.endswith(".md")}
    titles = {page: text.partition("\n")[0].removeprefix("# ") for page, text in rules.items()}
    operations: dict[str, list[Json]] = defaultdict(list)
    for path, item in spec["paths"].items():
        for method, operation in item.items():
            operations[operation["tags"][0]].append(operation | {"method": method, "path": path})
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"prose": _prose, "inline": _inline, "json": _json}
    templates.globals |= {
        "spec": spec,
        "shapes": Shapes(spec),
        "operations": operations,
        "titles": titles,
    }

    plan: dict[str, tuple[str, Json]] = {"": ("index.html", {}), "style.css": ("style.css", {})}
    plan |= {name: (f"{name}.html", {}) for name in ("frames", "schemas", "refusals", "limits")}
    plan |= {tag["name"]: ("domain.html", {"tag": tag}) for tag in spec["tags"]}
    plan |= {page: ("rules.html", {"text": text}) for page, text in rules.items()}
    return {
        page: templates.get_template(template).render(values, page=page)
        for page, (template, values) in plan.items()
    }


def _page_of(path: str) -> str:
    subject = PurePosixPath(path).stem
    return "spec" if subject == "README" else f"rules-{subject}"


def _target(link: str) -> str:
    """Where a link between the spec's files leads among the pages."""
    path, mark, fragment = link.partition("#")
    if path.endswith(".yaml"):
        return f"../spec/{PurePosixPath(path).name}"
    return _page_of(path) + mark + fragment if path.endswith(".md") else link


def _prose(text: str) -> Markup:
    """Markdown as HTML, with GitHub's anchors on its headings."""
    tokens = _MARKDOWN.parse(text)
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            words = re.sub(r"[^\w\- ]", "", tokens[place + 1].content.lower())
            token.attrSet("id", words.replace(" ", "-"))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("href", _target(str(child.attrs["href"])))
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _inline(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


def _json(value: Json, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)
