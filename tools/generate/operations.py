"""Reads the operations with openapi-python-client, in the form that the templates need."""

import re
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment
from openapi_python_client import Project
from openapi_python_client.config import Config, ConfigFile, MetaType
from openapi_python_client.parser import GeneratorData
from openapi_python_client.parser.errors import GeneratorError
from openapi_python_client.parser.openapi import Endpoint
from openapi_python_client.parser.properties import Property

from generate.bundle import Bundle, Json, SpecError, access_of
from generate.models import own_parameters, parameters_model, python_name

TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Parameter:
    name: str
    wire_name: str
    place: str
    type: str
    required: bool
    has_default: bool
    repeated: bool


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    route_path: str
    access: str
    parameters: list[Parameter]
    parameters_model: str | None
    body: str | None
    returns: str
    raw: Json

    @property
    def streams(self) -> bool:
        return bool(self.raw.get("x-agora-streams"))

    @property
    def waits(self) -> bool:
        return self.streams or bool(self.raw.get("x-agora-waits"))

    @property
    def context(self) -> list[str]:
        """The types of the handler's leading arguments."""
        if self.waits:
            return ["Session"]
        return ["Tx", "Seat"] if self.access == "seat" else ["Tx"]

    def type_names(self) -> set[str]:
        types = [self.body or "", self.returns, *(p.type for p in self.parameters)]
        return set(re.findall(r"\w+", " ".join(types)))


def parse(spec: Bundle) -> tuple[dict[str, list[Operation]], Environment]:
    """The operations by domain, and the environment that renders our templates."""
    config = Config.from_sources(ConfigFile(), MetaType.NONE, Path(), "utf-8", False, Path())
    data = GeneratorData.from_dict(spec.document, config=config)
    if isinstance(data, GeneratorError):
        raise SpecError(f"{data.header}: {data.detail}")
    collections = data.endpoint_collections_by_tag
    errors = [*data.errors, *(e for found in collections.values() for e in found.parse_errors)]
    if errors:
        raise SpecError("\n".join(f"{error.header}: {error.detail}" for error in errors))
    endpoints = {str(e.name): e for found in collections.values() for e in found.endpoints}
    domains: dict[str, list[Operation]] = {}
    for path, _, raw in spec.operations():
        operation = _operation(spec, path, raw, endpoints[raw["operationId"]])
        domains.setdefault(raw["tags"][0], []).append(operation)
    environment = Project(openapi=data, config=config, custom_template_path=TEMPLATES).env
    environment.filters["tuple"] = tuple
    environment.filters["in_models"] = lambda annotation: _in_models(spec, annotation)
    return dict(sorted(domains.items())), environment


def _in_models(spec: Bundle, annotation: str) -> str:
    """`list[Message]` as `list[models.messages.Message]`."""
    home = spec.domain_of_schema
    return re.sub(
        r"\w+", lambda it: f"models.{home[it[0]]}.{it[0]}" if it[0] in home else it[0], annotation
    )


def _type(prop: Property) -> str:
    return re.sub(r"\bFile\b", "Blob", prop.get_type_string(no_optional=True).as_unembedded_code())


def _operation(spec: Bundle, path: str, raw: Json, endpoint: Endpoint) -> Operation:
    parsed = [*endpoint.path_parameters, *endpoint.query_parameters, *endpoint.header_parameters]
    types = {prop.name.get_untrusted_value(): _type(prop) for prop in parsed}
    declared = own_parameters(spec, raw)
    parameters = [
        Parameter(
            name=python_name(parameter),
            wire_name=parameter["name"],
            place=parameter["in"],
            type=types[parameter["name"]],
            required=parameter.get("required", False),
            has_default="default" in parameter["schema"],
            repeated=parameter["schema"].get("type") == "array",
        )
        for parameter in declared
    ]
    route_path = path
    for name in (p["name"] for p in declared if p.get("x-multi-segment")):
        route_path = route_path.replace(f"{{{name}}}", f"{{{name}:path}}")
    return Operation(
        name=str(endpoint.name),
        method=endpoint.method.upper(),
        path=path,
        route_path=route_path,
        access=access_of(raw),
        parameters=parameters,
        parameters_model=parameters_model(raw) if parameters else None,
        body=_type(endpoint.bodies[0].prop) if endpoint.bodies else None,
        returns=_type(next(r.prop for r in endpoint.responses if r.status_code.pattern == "200")),
        raw=raw,
    )
