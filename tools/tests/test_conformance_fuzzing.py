"""Schemathesis on our hub, whose answers the test kit also holds to the closed schemas."""

import itertools
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
import tomllib

import pytest

from agora_conformance import _spec
from agora_conformance._fuzz_plan import DISRUPTIVE, HUB_WIDE, NEVER, PUBLISHED
from agora_conformance.fuzzing import Fuzzing, fuzz
from agora_conformance.report import Report
from agora_conformance.target import Target


def fuzzed(hub, effort, leaving_out=()):
    """The hub's clock races meanwhile, so that budgets refill and sweeps meet the fuzzed data."""
    done = threading.Event()

    def race():
        while not done.wait(0.25):
            hub.advance(60)

    clock = threading.Thread(target=race)
    clock.start()
    try:
        with Target(hub.url, hub.admin_key) as target:
            operations = [op for op in _spec.operations() if op.id not in leaving_out]
            extensions = target.extensions()
            results = list(fuzz(target, operations, extensions, effort, print, frames=True))
    finally:
        done.set()
        clock.join()
    return Report(hub.url, "agora", sorted(extensions), results)


def test_the_plan_names_only_operations_of_the_spec():
    assert {*DISRUPTIVE, *HUB_WIDE} <= {operation.id for operation in _spec.operations()}
    assert set(NEVER) <= {operation.label for operation in _spec.operations()}


def test_no_other_request_holds_a_url_for_the_hub_to_call():
    document = _spec.document()
    for operation in _spec.operations():
        entry = document["paths"][operation.path][operation.method.lower()]
        if body := entry.get("requestBody", {}).get("content", {}).get("application/json"):
            schema = document["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
            assert ("url" in schema.get("properties", {})) == (operation.label in NEVER)


@pytest.mark.timeout(600)
def test_a_short_run_finds_nothing_and_gets_into_every_operation(hub):
    report = fuzzed(hub, Fuzzing(examples=3, seed=1, phases=("examples", "coverage", "fuzzing")))
    assert report.passed, report.as_text()
    results = report.results
    assert {result.name for result in results if not result.accepted} == set(NEVER)
    assert not sum(result.cases for result in results if result.name in NEVER)
    assert not hub.anonymous.get("/healthz")["paused"]


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("dialect", "seed"), [("agora", 2), ("agorahub", 3)])
def test_short_stateful_runs_find_nothing(start_hub, dialect, seed):
    effort = Fuzzing(examples=10, seed=seed, phases=("stateful",))
    report = fuzzed(start_hub(dialect=dialect), effort, leaving_out=(*DISRUPTIVE, *HUB_WIDE))
    assert report.passed, report.as_text()
    requests = [result for result in report.results if result.domain != "push"]
    assert sum(result.accepted > 0 for result in requests) > 3


def test_the_published_configuration_never_sets_an_endpoint():
    config = tomllib.loads((PUBLISHED / "schemathesis.toml").read_text())
    off = {it.get("include-name") for it in config["operations"] if it.get("enabled") is False}
    assert off >= set(NEVER)


@pytest.mark.named
@pytest.mark.timeout(900)
def test_a_stock_run_with_the_published_configuration_finds_nothing(hub, boss, tmp_path):
    folder = shutil.copytree(PUBLISHED, tmp_path / "run")
    keys = {"AGORA_API_KEY": boss.key, "AGORA_ADMIN_KEY": hub.admin_key, "no_proxy": "*"}
    line = [sys.executable, "-m", "schemathesis.cli", "run", f"{hub.url}/openapi.json"]
    line += shlex.split(os.environ.get("AGORA_TEST_FUZZ_FLAGS", ""))
    assert subprocess.run(line, cwd=folder, env=os.environ | keys).returncode == 0
    assert boss.get("/whoami"), "a run that lost its key has tested nothing"


@pytest.mark.named
@pytest.mark.timeout(0)
def test_a_long_run_finds_nothing(hub):
    """On one hub, whose data grows. A new seed for each round, so that findings show early."""
    wanted, cases = int(os.environ.get("AGORA_TEST_FUZZ_CASES", 100_000)), 0
    started, failed = time.monotonic(), []
    for seed in itertools.count(int(os.environ.get("AGORA_TEST_FUZZ_SEED", 1))):
        report = fuzzed(hub, Fuzzing(examples=min(100, max(wanted // 500, 1)), seed=seed))
        failed += [] if report.passed else [seed]
        # Frames are cheap, and do not count.
        cases += sum(result.cases for result in report.results if result.domain != "push")
        seconds = time.monotonic() - started
        print(f"{report.as_text()}\nseed {seed}: {cases:,} requests so far, in {seconds:.0f} s")
        print(*hub.faults, sep="\n", flush=True)
        if cases >= wanted:
            break
    assert not failed
