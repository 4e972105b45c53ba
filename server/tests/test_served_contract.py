"""What a stranger gets from a hub without a key: the bundles, the spec's files and `/docs`."""

import html
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import pytest
from jsonschema import Draft7Validator

from testkit.contract import SPEC

ROOT = Path(__file__).parents[2]
SCHEMAS = SPEC["components"]["schemas"]


def text_of(hub, path):
    answer = hub.anonymous.send("GET", path)
    assert answer.status_code == 200, path
    return html.unescape(answer.text)


def test_the_bundle_and_each_file_of_the_spec_are_served_unchanged(hub):
    for file in ROOT / "openapi.json", *(ROOT / "spec").rglob("*.*"):
        path = f"/{file.relative_to(ROOT).as_posix()}"
        assert hub.anonymous.send("GET", path).content == file.read_bytes()


@pytest.mark.parametrize("path", ["/spec/..%2Fpyproject.toml", "/spec/rules", "/docs/base.html"])
def test_nothing_else_is_served(hub, path):
    assert hub.anonymous.send("GET", path).json()["code"] == "unknown_route"


def test_the_asyncapi_document_stands_alone_and_fits_real_frames(hub, ana, ben, room):
    document = hub.anonymous.get("/asyncapi.json")

    def target(reference):
        start, *steps = reference.split("/")
        assert start == "#"
        node = document
        for step in steps:
            node = node[step]
        return node

    assert all(map(target, re.findall(r'"\$ref": "(.*?)"', json.dumps(document))))
    payloads = {
        it["x-agora-union"]: [target(message["$ref"])["payload"] for message in it["messages"]]
        for it in document["operations"].values()
    }
    assert payloads == {name: SCHEMAS[name]["oneOf"] for name in ("ClientFrame", "HubFrame")}
    sent = Draft7Validator({"oneOf": payloads["HubFrame"], "components": document["components"]})
    with ben.socket() as socket:
        ana.say(room, "Ready?")
        frame = socket.receive()
    assert sent.is_valid(frame)
    assert not sent.is_valid(frame | {"envelope": {}})


def test_every_link_leads_somewhere_on_the_hub_even_under_a_prefix(hub):
    base = "https://example.com/team/"
    first = urljoin(base + "docs", hub.anonymous.send("GET", "/docs").headers["location"])
    pages, links = {}, {first}
    while unread := {urldefrag(link).url for link in links} - pages.keys():
        for url in unread:
            assert url.startswith(base)
            pages[url] = hub.anonymous.send("GET", "/" + url.removeprefix(base))
            assert pages[url].status_code == 200, url
            if "html" in pages[url].headers["content-type"]:
                found = re.findall(r'(?:href|src)="(.*?)"', pages[url].text)
                links |= {urljoin(url, link) for link in found}
    for url, fragment in map(urldefrag, links):
        assert not fragment or f'id="{fragment}"' in pages[url].text, f"{url}#{fragment}"
    rules = {f"{first}rules-{file.stem}" for file in (ROOT / "spec/rules").iterdir()}
    assert rules <= pages.keys()


def sections(page):
    return dict(re.findall(r'<section id="(\w+)">(.*?)</section>', page, re.S))


def test_every_operation_is_shown_with_its_parameters_and_refusals(hub):
    pages = (text_of(hub, f"/docs/{tag['name']}") for tag in SPEC["tags"])
    shown = sections("".join(pages))
    for operation in (it for item in SPEC["paths"].values() for it in item.values()):
        names = [it["name"] for it in operation.get("parameters", []) if "name" in it]
        for name in (*names, *operation["x-agora-refuses"]):
            assert f"<code>{name}</code>" in shown[operation["operationId"]]
    assert "<code>title_chars</code> (120)" in shown["post_message"]


def test_every_field_example_refusal_and_limit_is_shown(hub):
    shown = sections(text_of(hub, "/docs/schemas"))
    for name, schema in SCHEMAS.items():
        fields = [it for part in schema.get("allOf", [schema]) for it in part.get("properties", ())]
        for word in (*fields, *schema.get("enum", ())):
            assert f"<code>{word}</code>" in shown[name]
        for example in schema.get("examples", ()):
            assert json.dumps(example, indent=2, ensure_ascii=False) in shown[name], name
    for page in "refusals", "limits":
        assert set(re.findall(r'<tr id="(\w+)"', text_of(hub, f"/docs/{page}"))) == set(
            SPEC[f"x-agora-{page}"]
        )


def test_the_reference_is_not_loaded_with_the_hub():
    check = "import sys, agora_server.transport.app; sys.exit('jinja2' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
