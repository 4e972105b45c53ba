"""From a command line to the verb that it names."""

import agora
from agora.protocol.text import did_you_mean
from agora_cli import failures, output
from agora_cli.failures import UsageError
from agora_cli.table import all_verbs


def dispatch(words: list[str]) -> int:
    """Runs the command line and returns its exit code."""
    return failures.guarded("agora", lambda: _dispatch(words))


def _dispatch(words: list[str]) -> int:
    verbs = all_verbs()
    match words:
        case [name, *rest] if name in verbs:
            return verbs[name].load().launch(verbs[name], rest)
        case ["help", name, *_]:
            return _dispatch([name, "--help"])
        case ["--version" | "-V", *_]:
            output.say(f"agora {agora.__version__}")
            return 0
        case [] | ["help"] | ["--help" | "-h", *_]:
            from agora_cli.manual import overview

            (output.say if words else output.note)(overview())
            return 0 if words else failures.USAGE
    if words[0].startswith("-"):
        raise UsageError(f"the verb comes first, and options such as {words[0]} after it.")
    raise UsageError(f"there is no verb `{words[0]}`.{did_you_mean(words[0], verbs)}")
