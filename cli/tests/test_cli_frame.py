"""What every verb has in common: its command line, its help, its failures and its output."""

import json
import os
import shlex
import socket
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import agora as sdk
from agora.errors import BadAnswer
from agora.streamed_json import StreamedObject
from agora.transport import Retries
from agora_cli.commands.posting import Post
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.inputs import duration
from agora_cli.table import all_verbs
from reference import cli as reference
from testkit.cli import AGORA, agora, agora_here, on_terminal, sign_in, start_agora

LISTED = [verb for verb in all_verbs().values() if not verb.hidden]


@pytest.fixture
def silent_url():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize("verb", LISTED, ids=lambda verb: verb.name)
def test_each_verb_has_help_and_an_example_that_parses(verb):
    program, name, *words = shlex.split(verb.example)
    assert (program, name) == ("agora", verb.name)
    assert verb.load()("agora").parse(words) is not None
    assert verb.example in agora_here(verb.name, "--help").out
    assert verb.example in agora_here("--help").out


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), reference.__doc__


def test_version_and_usage():
    assert agora("--version").out == f"agora {sdk.__version__}\n"
    bare = agora_here(code=2)
    assert (bare.out, "Usage" in bare.err) == ("", True)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("psot", "Did you mean `post`?"),
        ("--as ana post", "the verb comes first"),
        ("post --chanel c x", "Did you mean `--channel`?"),
        ("post --c c x", "could be"),
        ("post --channel", "--channel needs a value"),
        ("post --title --channel c", "--title needs a value"),
        ("post --critical=yes", "takes no value"),
        ("post --status opne", "one of open, reply"),
        ("post --channel c one two", "`two` is a word too many"),
        ("dm --to a --to b x", "already given"),
        ("history --limit many", "a whole number"),
        ("describe", "it needs --channel C"),
        ("register", "it needs ID"),
        ("whoami", "it needs --as ID"),
        ("fs --channel c raed x", "Did you mean `read`?"),
    ],
)
def test_a_malformed_line_is_explained_on_stderr(line, complaint):
    ran = agora_here(*line.split(), code=2)
    assert ran.out == ""
    assert complaint in ran.err


@given(title=st.text().filter(lambda text: text[:1] != "-"), body=st.text(), joined=st.booleans())
def test_any_value_reaches_the_verb_unchanged(title, body, joined):
    post = Post("agora post")
    option = [f"--title={title}"] if joined else ["--title", title]
    assert post.parse([*option, "--chan", "c", "--", body]) == [body]
    assert (post.title, post.channel) == (title, "c")


@pytest.mark.parametrize("body", ["-", "- item", "-1", "--- cut ---", "=> x", "-x marks it"])
def test_text_that_begins_with_a_dash_needs_no_escape(body):
    post = Post("agora post")
    assert post.parse([body, "--title", body]) == [body]
    assert post.title == body


def test_durations():
    assert [duration(it) for it in ("90s", "1.5H", "15m", "7d")] == [90, 5400, 900, 604800]
    for word in ("15", "0s", "-1h", "infd", "h", ""):
        with pytest.raises(Failure, match="a number and a unit"):
            duration(word)


def test_a_hub_that_is_down_is_one_sentence_from_every_verb(home, silent_url, monkeypatch):
    monkeypatch.setattr(Retries, "wait", lambda *_: 0)
    keys = {f"{silent_url}::{seat}": "agora_0" for seat in ("ana", "ben", "boss")}
    (home / "keys.json").write_text(json.dumps(keys))
    (home / "config.json").write_text(json.dumps({"url": silent_url, "admin_key": "key"}))
    for name in ("plan.md", "build.log", "rules.md"):
        (home.parent / name).write_text("text")
    need_no_hub = ("status", "embedding", "completion", "conformance")
    verbs = [it for it in LISTED if ".commands." in it.target and it.name not in need_no_hub]
    assert len(verbs) >= 50
    for verb in verbs:
        # An example's own --url is left out, so that nothing but our silent port is called.
        words = shlex.split(verb.example.partition(" --url")[0])[1:]
        [sentence] = agora_here(*words, code=1).err.splitlines()
        assert sentence.startswith(
            f"agora {verb.name} failed: Cannot reach the hub at {silent_url}"
        )


def test_bad_keys_files_and_bytes_are_sentences(hub, ana, home):
    sign_in(hub, ana)
    assert "admin key" in agora_here("rules", "--admin-key", "wrong", code=1).err
    assert (
        "No such file or directory. Check the path."
        in agora_here("rules", "--set", "absent.md", code=1).err
    )
    assert "Is a directory" in agora_here("rules", "--set", home, code=1).err
    assert agora("set-about", "--as", "ana", "caf\udce9", code=1).err.count("\n") == 1
    (home / "keys.json").write_text("{")
    assert "keys.json is damaged" in agora_here("whoami", "--as", "ana", code=1).err


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("agora post --channel room - <&-", 1, "stdin was empty"),
        ("agora whoami >&- 2>&-", 0, ""),
        ("echo hi >./~a.md; agora fs write a.md --channel room --file '~a.md'", 0, "3 bytes"),
        ("mkdir gone; cd gone; rmdir ../gone; agora whoami && agora status", 0, "fleet:"),
    ],
)
def test_odd_surroundings_give_no_traceback(hub, ana, room, tmp_path, line, code, said):
    sign_in(hub, ana)
    env = os.environ | {"PATH": f"{Path(AGORA).parent}:/usr/bin:/bin", "AGORA_AGENT_ID": "ana"}
    ran = subprocess.run(line, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (ran.returncode, "Traceback" in ran.stderr) == (code, False), ran.stderr
    assert said in ran.stdout + ran.stderr


def test_the_home_flag_beats_the_variable(hub, ana, home):
    sign_in(hub, ana)
    home.with_name("other").mkdir()
    for name in ("config.json", "keys.json"):
        (home / name).rename(home.with_name("other") / name)
    assert agora_here("whoami", "--as", "ana", "--home", "~/other").json["id"] == "ana"


def test_a_closed_pipe_ends_quietly(hub, ana):
    sign_in(hub, ana)
    with start_agora("channels", "--as", "ana") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_colour_is_for_terminals_and_members_cannot_send_their_own(hub, ana, room):
    sign_in(hub, ana)
    ana.say(room, "\x1b]0;owned\x07 \x9b2J \u202eend")
    words = ("--as", "ana", "--channel", room)
    _, coloured = on_terminal("ledger", *words, env={"NO_COLOR": "", "TERM": "xterm"})
    assert "\x1b[32mverified=True" in coloured
    assert "]0;owned 2J end" in coloured
    assert "\x1b" not in on_terminal("ledger", *words, env={"NO_COLOR": "1"})[1]
    for verb in ("ledger", "history"):
        assert not set(agora_here(verb, *words).out) & set("\x1b\x07\x9b\u202e")
    exact = agora_here("history", *words, "--json")
    assert exact.json[-1]["body"] == "\x1b]0;owned\x07 \x9b2J \u202eend"
    assert output.safe(exact.out) == exact.out


def test_completion_in_a_real_bash():
    script = agora("completion", "bash").out
    asking = 'COMP_WORDS=(agora post --status re); COMP_CWORD=3; _agora; echo "${COMPREPLY[@]}"'
    path = {"PATH": f"{Path(AGORA).parent}:/usr/bin:/bin"}
    offered = subprocess.check_output(["bash", "-c", script + asking], env=path, text=True)
    assert offered.split() == ["reply", "resolved"]


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["who"], ["whoami", "who"]),
        (["fs", "r"], ["read", "rm"]),
        (["fs", "read", ""], []),
        (["post", "--not"], ["--notice-kind", "--notice-key"]),
        (["nothing", ""], []),
    ],
)
def test_completion_candidates(words, offered):
    assert agora_here("completion", "--candidates", "--", *words).out.split() == offered


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(VALUES, max_size=4), VALUES, st.integers(1, 9), st.sampled_from([None, 1]))
def test_streamed_json_is_read_alike_however_it_is_cut(items, other, size, indent):
    whole = {"before": other, "turns": items, "after": other}
    text = json.dumps(whole, indent=indent, ensure_ascii=False).encode()
    streamed = StreamedObject(text[at : at + size] for at in range(0, len(text), size))
    assert list(streamed.items("turns")) == items
    assert streamed.rest == {"before": other, "after": other}
    with pytest.raises(BadAnswer, match="broke off"):
        list(StreamedObject([text[:-size]]).items("turns"))


def test_json_is_utf_8_in_any_locale(hub, ana):
    sign_in(hub, ana)
    ana.put("/me/about", about="café")
    ran = agora("whoami", "--as", "ana", env={"PYTHONIOENCODING": "ascii"})
    assert ran.json["about"] == "café"
