"""The endpoints that openapi-python-client parsed, with our `x-` keys, for the templates."""

import re
from dataclasses import dataclass
from pathlib import Path

from openapi_python_client.parser import GeneratorData
from openapi_python_client.parser.openapi import Endpoint
from openapi_python_client.parser.properties import Property
from openapi_python_client.parser.properties.enum_property import EnumProperty

from generate.bundle import PAGING, Bundle, Json, access_of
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
    prop: Property
    schema: Json

    @property
    def is_enum(self) -> bool:
        return isinstance(self.prop, EnumProperty)

    @property
    def lists_enums(self) -> bool:
        return isinstance(getattr(self.prop, "inner_property", None), EnumProperty)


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
    answer: Property
    endpoint: Endpoint
    raw: Json

    @property
    def returns(self) -> str:
        return type_of(self.answer)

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

    @property
    def type_variables(self) -> list[str]:
        """The hub's own types that the handler takes."""
        return self.context if self.paged is None else [*self.context, "Page"]

    @property
    def paged(self) -> tuple[str, ...] | None:
        lists = self.raw.get("x-agora-paged")
        return None if lists is None else () if lists is True else tuple(lists)

    @property
    def query_names(self) -> tuple[str, ...]:
        own = tuple(it.name for it in self.parameters if it.place == "query")
        return own if self.paged is None else (*own, *PAGING)

    def type_names(self) -> set[str]:
        types = [self.body or "", self.returns, *(p.type for p in self.parameters)]
        return set(re.findall(r"\w+", " ".join(types)))


def by_domain(spec: Bundle, data: GeneratorData) -> dict[str, list[Operation]]:
    collections = data.endpoint_collections_by_tag
    endpoints = {str(e.name): e for found in collections.values() for e in found.endpoints}
    domains: dict[str, list[Operation]] = {}
    for path, _, raw in spec.operations():
        operation = _operation(spec, path, raw, endpoints[raw["operationId"]])
        domains.setdefault(raw["tags"][0], []).append(operation)
    return dict(sorted(domains.items()))


def in_models(spec: Bundle, annotation: str) -> str:
    """`list[Message]` as `list[models.messages.Message]`."""
    home = spec.domain_of_schema
    return re.sub(
        r"\w+", lambda it: f"models.{home[it[0]]}.{it[0]}" if it[0] in home else it[0], annotation
    )


def type_of(prop: Property) -> str:
    return re.sub(r"\bFile\b", "Blob", prop.get_type_string(no_optional=True).as_unembedded_code())


def _operation(spec: Bundle, path: str, raw: Json, endpoint: Endpoint) -> Operation:
    parsed = [*endpoint.path_parameters, *endpoint.query_parameters, *endpoint.header_parameters]
    props = {prop.name.get_untrusted_value(): prop for prop in parsed}
    # A hub's responder and the SDK's transport deal with pages, for every operation alike.
    paging = PAGING if "x-agora-paged" in raw else ()
    declared = [it for it in own_parameters(spec, raw) if it["name"] not in paging]
    parameters = [
        Parameter(
            name=python_name(parameter),
            wire_name=parameter["name"],
            place=parameter["in"],
            type=type_of(props[parameter["name"]]),
            required=parameter.get("required", False),
            has_default="default" in parameter["schema"],
            repeated=parameter["schema"].get("type") == "array",
            prop=props[parameter["name"]],
            schema=parameter["schema"],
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
        parameters_model=parameters_model(spec, raw) if parameters or paging else None,
        body=type_of(endpoint.bodies[0].prop) if endpoint.bodies else None,
        answer=next(r.prop for r in endpoint.responses if r.status_code.pattern == "200"),
        endpoint=endpoint,
        raw=raw,
    )
