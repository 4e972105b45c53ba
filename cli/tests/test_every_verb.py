"""Counts the verbs that the tests beside this one take through the real program and a real hub."""

import ast
from pathlib import Path

from agora_cli.table import all_verbs

AS_A_PROCESS = {"agora", "start_agora", "on_terminal", "running"}
A_REAL_HUB = {"hub", "start_hub", "HubProcess"}


def verbs_run(source):
    """Those that succeed in a file that starts a hub. Asking for help does not count."""
    nodes = list(ast.walk(ast.parse(source)))
    if not A_REAL_HUB & {node.id for node in nodes if isinstance(node, ast.Name)}:
        return set()
    found = set()
    for call in nodes:
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in AS_A_PROCESS:
            words = [getattr(word, "value", None) for word in call.args]
            codes = [getattr(it.value, "value", 0) for it in call.keywords if it.arg == "code"]
            if "--help" not in words and not any(codes):
                found.update(words[:1])
    return found


def test_every_verb_succeeds_in_some_test():
    files = Path(__file__).parent.glob("test_*.py")
    run = set().union(*(verbs_run(file.read_text(encoding="utf-8")) for file in files))
    programs = {verb.target for verb in all_verbs().values() if verb.name in run}
    assert [verb.name for verb in all_verbs().values() if verb.target not in programs] == []


def test_only_a_real_success_counts():
    calls = 'agora("a"); agora("b", code=1); agora("c", "--help"); agora_here("d")'
    assert verbs_run(f"hub; {calls}") == {"a"}
    assert verbs_run(calls) == set()
