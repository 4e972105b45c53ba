"""A whole run: the vectors, then the fuzzing."""

from collections.abc import Callable, Collection, Iterator

from agora_conformance import _playing, _spec, _vectors
from agora_conformance._vectors import Abilities
from agora_conformance.fuzzing import Fuzzing, fuzz
from agora_conformance.report import Report, Result
from agora_conformance.target import Target

Progress = Callable[[str], None]


def domains() -> list[str]:
    return sorted({*_vectors.shipped(), *(operation.domain for operation in _spec.operations())})


def check(
    target: Target,
    *,
    dialect: str = "agora",
    only: Collection[str] = (),
    fuzzing: Fuzzing | None = None,
    progress: Progress = lambda _: None,
) -> Report:
    hub = Abilities(target.extensions(), dialect)
    chosen = only or domains()
    results = []
    for domain, vectors in _vectors.shipped().items():
        for vector in vectors if domain in chosen else ():
            progress(f"{domain}: {vector.name}"[:78])
            results.append(_playing.play(domain, vector, target, hub))
    if fuzzing:
        results += _fuzzed(target, hub, chosen, fuzzing, progress)
    return Report(target.url, dialect, sorted(hub.extensions), results)


def _fuzzed(
    target: Target, hub: Abilities, chosen: Collection[str], fuzzing: Fuzzing, progress: Progress
) -> Iterator[Result]:
    # The spec marks an operation as an extension, and the vectors that call it say of which.
    unmet = {
        operation: reason
        for vectors in _vectors.shipped().values()
        for vector in vectors
        if (reason := vector.why_skipped(hub))
        for operation in vector.operations()
        if operation.is_extension and not hub.extensions.issuperset(vector.extensions)
    }
    operations = [op for op in _spec.operations() if op.domain in chosen]
    yield from (
        Result(op.domain, "fuzz", op.label, skipped=unmet[op]) for op in operations if op in unmet
    )
    offered = [op for op in operations if op not in unmet]
    yield from fuzz(target, offered, hub.extensions, fuzzing, progress, frames="push" in chosen)
