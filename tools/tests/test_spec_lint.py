"""Each pattern that broke a generator is rewritten by the bundler, or refused with its remedy."""

import copy
import shutil
from pathlib import Path

import pytest

from generate.bundle import Bundle, SpecError, bundle
from generate.portable import portable, unportable

SPEC = Path(__file__).parents[2] / "spec"
OBJECT = {"type": "object", "properties": {"a": {"type": "string"}}}
LINE = {"$ref": "#/components/schemas/Line"}


def holding(field):
    return {"Probe": {"type": "object", "properties": {"field": field}}}


@pytest.fixture(scope="module")
def source():
    return bundle(SPEC)


def with_schemas(spec, schemas):
    document = copy.deepcopy(spec.document)
    document["components"]["schemas"] |= schemas
    return Bundle(document, {})


@pytest.mark.parametrize(
    ("field", "published"),
    [
        ({"type": "integer"}, {"type": "integer", "format": "int64"}),
        ({"type": ["number", "null"]}, {"type": ["number", "null"], "format": "double"}),
        ({"const": "a"}, {"const": "a", "pattern": "^a$"}),
        (LINE | {"default": ""}, {"type": "string", "maxLength": 65536, "default": ""}),
    ],
)
def test_what_would_be_refused_is_rewritten_first(source, field, published):
    assert len(list(unportable(with_schemas(portable(source), holding(field))))) == 1
    result = portable(with_schemas(source, holding(field)))
    assert result.document["components"]["schemas"]["Probe"]["properties"]["field"] == published
    assert list(unportable(result)) == []


def test_a_map_gets_a_name(source):
    result = portable(with_schemas(source, holding({"type": ["object", "null"]})))
    assert result.document["components"]["schemas"]["Probe"]["properties"]["field"] == {
        "anyOf": [{"$ref": "#/components/schemas/JsonObject"}, {"type": "null"}]
    }


@pytest.mark.parametrize(
    ("schemas", "remedy"),
    [
        (holding({"type": "integer", "format": "int32"}), "make it int64"),
        (holding({"type": "array", "items": {"type": "number", "format": "float"}}), "double"),
        (holding(OBJECT), "use a $ref"),
        (holding({"type": "string", "enum": ["a"]}), "use a $ref"),
        (holding({"type": ["string", "boolean"]}), "use a $ref"),
        (holding({"anyOf": [LINE, {"type": "boolean"}]}), "use a $ref"),
        ({"Probe": {"oneOf": [LINE], "discriminator": {"propertyName": "a"}}}, "a `const`"),
        ({"ProbeWindows": OBJECT}, "build constraint"),
        ({"NewChannel": OBJECT}, "the constructor of Channel"),
    ],
)
def test_a_schema_that_cannot_be_rewritten_is_refused(source, schemas, remedy):
    (fault,) = unportable(portable(with_schemas(source, schemas)))
    assert fault.startswith(*schemas)
    assert remedy in fault


def test_an_address_a_second_scheme_and_an_upload_without_a_type_are_refused(source):
    published = portable(source)
    document = published.document
    document["servers"] = [{"url": "http://127.0.0.1:8765"}]
    document["components"]["securitySchemes"]["other"] = {"type": "http", "scheme": "bearer"}
    document["paths"]["/channels/{channel}/attachments"]["post"]["parameters"] = []
    places = [fault.partition(":")[0] for fault in unportable(published)]
    assert places == ["servers", "securitySchemes", "upload_attachment"]


def test_an_operation_names_its_role_and_not_a_scheme(tmp_path):
    file = shutil.copytree(SPEC, tmp_path / "spec") / "service.yaml"
    file.write_text(file.read_text().replace("x-agora-role: anyone", "security: []"))
    with pytest.raises(SpecError, match="describe_service: in place of `security`"):
        bundle(file.parent)
