"""Writes the pydantic models, one module per domain, with datamodel-code-generator."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from generate.bundle import Bundle, Json

OPTIONS = """
    --ignore-pyproject --input-file-type openapi --output-model-type pydantic_v2.BaseModel
    --target-python-version 3.11 --base-class agora_generated.bases.Model
    --open-enums all --open-enum-base-class-map {"StrEnum":"agora_generated.bases.OpenEnum"}
    --deserialize-default-values enum --formatters builtin --no-allow-remote-refs
    --use-annotated --strict-nullable --collapse-root-models --use-type-alias --use-default
    --collapse-constrained-root-models-as-annotated --use-exact-imports
    --use-schema-description --disable-timestamp --disable-warnings
""".split()  # noqa: SIM905


def own_parameters(spec: Bundle, operation: Json) -> list[Json]:
    """The parameters that a handler sees. The transport alone deals with Idempotency-Key."""
    parameters = map(spec.resolve, operation.get("parameters", []))
    return [parameter for parameter in parameters if parameter["name"] != "Idempotency-Key"]


def python_name(parameter: Json) -> str:
    return str(parameter["name"]).lower().removeprefix("x-agora-").replace("-", "_")


def parameters_model(spec: Bundle, operation: Json) -> str:
    """Operations that take the same parameters share a model, since each slows a hub's start."""
    wanted = _parameters_schema(spec, operation)
    first = next(it for *_, it in spec.operations() if _parameters_schema(spec, it) == wanted)
    return str(first["operationId"]).title().replace("_", "") + "Params"


def _parameters_schema(spec: Bundle, operation: Json) -> Json:
    parameters = own_parameters(spec, operation)
    return {
        "type": "object",
        "required": [python_name(p) for p in parameters if p.get("required")],
        "properties": {python_name(p): p["schema"] for p in parameters},
    }


def write_models(spec: Bundle, package: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "openapi.json")
        source.write_text(_schemas_by_module(spec), encoding="utf-8")
        header = "# Generated from spec/ by `nox -s generate`. Do not edit."
        command = [sys.executable, "-m", "datamodel_code_generator", *OPTIONS]
        command += ["--custom-file-header", header]
        subprocess.run([*command, "--input", source, "--output", package], check=True)


def _frame_type(spec: Bundle, frame: Json) -> str:
    schema = spec.resolve(frame)
    own = schema.get("allOf", [schema])[-1]
    return str(own["properties"]["type"]["const"])


def _schemas_by_module(spec: Bundle) -> str:
    """A document whose schemas are named `<module>.<Name>`, which the generator splits on."""
    home = spec.domain_of_schema
    schemas = {
        f"{home[name]}.{name}": {key: value for key, value in schema.items() if key != "examples"}
        for name, schema in spec.document["components"]["schemas"].items()
    }
    for union in (schema for schema in schemas.values() if "oneOf" in schema):
        # Not in the spec, where it breaks Rust. With it, an error names the faults of one frame.
        mapping = {_frame_type(spec, frame): frame["$ref"] for frame in union["oneOf"]}
        union["discriminator"] = {"propertyName": "type", "mapping": mapping}
    for _, _, operation in spec.operations():
        if own_parameters(spec, operation):
            # The operation parser drops bounds such as `minimum`; a model keeps them.
            name = parameters_model(spec, operation)
            schemas[f"parameters.{name}"] = _parameters_schema(spec, operation)
    document = {"openapi": "3.1.0", "paths": {}, "components": {"schemas": schemas}}
    # A bound that only repeats the request's would make a client name it, and not the field's own.
    most = spec.document["x-agora-limits"]["request_bytes"]["value"]
    text = re.sub(
        r', "maxLength": (\d+)', lambda it: it[0] if int(it[1]) < most else "", json.dumps(document)
    )
    return re.sub(
        r"#/components/schemas/(\w+)",
        lambda ref: f"#/components/schemas/{home[ref[1]]}.{ref[1]}",
        text,
    )
