"""The verbs of this package."""

from agora_cli.table import Group, Verb

VERBS = (
    Verb(
        "summarize",
        Group.OVERVIEW,
        "Have a model sum up the hub, a channel or a seat",
        "agora summarize --as ana --channel ship",
        "agora_cli.summaries.summarize.Summarize",
    ),
    Verb(
        "llm",
        Group.TOOLS,
        "Show or set the model endpoint for summaries",
        "agora llm --base-url http://127.0.0.1:11434/v1 --model qwen3",
        "agora_cli.summaries.llm.Llm",
    ),
)
