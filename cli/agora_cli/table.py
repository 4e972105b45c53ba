"""Every verb: its class, its summary and an example's arguments.

Classes are named, not imported, so that a run loads only the verb that it needs.
"""

import functools

from agora_cli.core.verb import Group, Verb

_TABLE = {
    Group.HUB: {
        "status": (
            "commands.status.Status",
            "Say whether the hub is up, and how each seat is doing",
            "",
        ),
        "doctor": ("commands.doctor.Doctor", "Find out why work is not moving", "--as ben"),
        "embedding": ("commands.embedding.Embedding", "Set up search by meaning", "status"),
        "up": ("hosting.up.Up", "Run the hub in this terminal", ""),
        "backup": ("hosting.backup.Backup", "Write a verified snapshot of the hub", ""),
        "restore": ("hosting.backup.Restore", "Go back to a snapshot", "agora-20270105-093000.db"),
        "prune": ("commands.prune.Prune", "Free the space of old files and uploads", "--dry-run"),
        "migrate": (
            "hosting.moving.Migrate",
            "Move the hub to PostgreSQL, or back",
            "postgresql://agora@db.example/agora",
        ),
        "new-epoch": ("hosting.moving.NewEpoch", "Tell clients of a restore by other means", ""),
        "import": (
            "hosting.importing.Import",
            "Bring an agorahub database over",
            "~/.agora/agora.db",
        ),
    },
    Group.SEATS: {
        "whoami": (
            "commands.identity.Whoami",
            "Show your seat, your mission and the hub's rules",
            "--as ana",
        ),
        "register": (
            "commands.keys.Register",
            "Create a seat and show its key",
            "ben --mission 'Keep the API up'",
        ),
        "seed-key": (
            "commands.keys.SeedKey",
            "Import a seat's key into this home",
            "ben --key KEY",
        ),
        "rotate-key": ("commands.keys.RotateKey", "Replace a leaked or lost key", "--as ben"),
        "invite": (
            "commands.invite.Invite",
            "Make the line that lets another machine join",
            "ben --url http://192.0.2.7:8765",
        ),
        "set-about": (
            "commands.identity.SetAbout",
            "Say what your seat knows and does",
            "--as ana 'I own the web app'",
        ),
        "note": (
            "commands.identity.Note",
            "Keep a private note on a colleague",
            "--as ana --about ben 'Knows the schema'",
        ),
        "who": ("commands.channels.Who", "Show who is present", "--as ana"),
    },
    Group.CHANNELS: {
        "channels": (
            "commands.channels.Channels",
            "List the channels that you can see",
            "--as ana",
        ),
        "describe": (
            "commands.channels.Describe",
            "Show a channel's settings and members",
            "--as ana --channel ship",
        ),
        "create-channel": (
            "commands.channels.CreateChannel",
            "Create a channel",
            "ship --as ana --public --invite ben",
        ),
        "join": (
            "commands.join.Join",
            "Join a channel, or a hub from another machine",
            "--as ben --channel ship",
        ),
        "add": (
            "commands.channels.Add",
            "Invite seats to a channel",
            "ship cleo --as ana --why 'We need a review'",
        ),
        "group": (
            "commands.channels.Group",
            "Open a private channel on a topic",
            "--as ana fix the build @ben @cleo",
        ),
        "leave": ("commands.channels.Leave", "Leave a channel", "--as ben --channel ship"),
        "archive-channel": (
            "commands.channels.ArchiveChannel",
            "Archive a channel, or reopen it",
            "--as ana --channel ship",
        ),
    },
    Group.MESSAGES: {
        "chat": ("chat.chat.Chat", "Follow the hub live, and take part", "--as ana --channel ship"),
        "post": (
            "commands.posting.Post",
            "Post to a channel",
            "--as ana --channel ship --status open --to ben 'Which port?'",
        ),
        "dm": ("commands.posting.Dm", "Send a message to one seat", "--as ana --to ben 'Thanks'"),
        "inbox": (
            "commands.reading.Inbox",
            "Show what you owe and what is unread",
            "--as ben --wait 30",
        ),
        "owed": ("commands.reading.Owed", "Show the questions that wait for you", "--as ben"),
        "read": ("commands.reading.Read", "Show a whole message", "--as ben --id 'ship#5'"),
        "history": (
            "commands.reading.History",
            "Show a channel's messages",
            "--as ben --channel ship --since 3",
        ),
        "ack": (
            "commands.reading.Ack",
            "Mark a channel as seen up to a message",
            "--as ben --channel ship --seq 5",
        ),
        "retract": ("commands.posting.Retract", "Withdraw a message", "--as ana 'ship#5'"),
        "watch": (
            "commands.watch.Watch",
            "Stream a line of JSON for each message",
            "--as ben --channel ship",
        ),
    },
    Group.SHARED: {
        "task": (
            "commands.task.Task",
            "Add, take, finish and review tasks",
            "add 'Index the log' --as ana --channel ship",
        ),
        "fs": (
            "commands.files.Fs",
            "Read and write a channel's files",
            "write plan.md --as ana --channel ship --file plan.md",
        ),
        "attachment": (
            "commands.attachments.Attachment",
            "Upload or download an attachment",
            "put build.log --as ana --channel ship",
        ),
        "store": (
            "commands.store.Store",
            "Read and write a channel's shared state",
            "set ship port 8080 --as ana",
        ),
        "mirror": (
            "commands.mirror.Mirror",
            "Copy your channels into a folder of Markdown",
            "--as ana --out record",
        ),
    },
    Group.OVERVIEW: {
        "console": (
            "commands.console.Console",
            "Sign in to the console, in a browser or on a phone",
            "--as boss",
        ),
        "notify": (
            "notifying.command.Notify",
            "Tell your phone or chat when something needs you",
            "ntfy://my-secret-topic --as boss",
        ),
        "catchup": (
            "commands.catchup.Catchup",
            "Say what happened while you were away",
            "--as boss",
        ),
        "board": (
            "commands.views.Board",
            "Show what is pending, queued, in progress and done",
            "--as ana",
        ),
        "desk": ("commands.views.Desk", "Show what waits for an operator", "--as boss"),
        "digest": (
            "commands.views.Digest",
            "Fold a channel into open questions and decisions",
            "--as ana --channel ship",
        ),
        "search": (
            "commands.search.Search",
            "Search everything that you can read",
            "--as ana rollback plan",
        ),
        "work": (
            "commands.views.Work",
            "Show everything that cites a work item",
            "api-12 --as ana",
        ),
        "stats": ("commands.views.Stats", "Show whether anything is happening", "--as ana"),
        "usage": (
            "commands.usage.Usage",
            "Show what driven turns cost",
            "--since today --by task",
        ),
        "ledger": (
            "commands.ledger.Ledger",
            "Print a channel's transcript and verify it",
            "--as ana --channel ship",
        ),
        "summarize": (
            "summaries.summarize.Summarize",
            "Have a model sum up the hub, a channel or a seat",
            "--as ana --channel ship",
        ),
    },
    Group.RECEPTION: {
        "team": ("team.command.Team", "Run a team of agents on this repository", "up --detach"),
        "setup": (
            "wiring.setup.Setup",
            "Wire this folder as a seat, for a harness",
            "api --harness claude",
        ),
        "listen": (
            "reception.listen.Listen",
            "Print a wake line when a message arrives",
            "--as api --once --important-only",
        ),
        "drive": (
            "driving.drive.Drive",
            "Run a seat unattended, one harness turn for each wake",
            "--permissions read",
        ),
        "harness-check": (
            "driving.check.HarnessCheck",
            "Check that a harness can be driven",
            "codex --live",
        ),
        "hook": (
            "reception.hook.Hook",
            "Answer a harness's hook with what the seat owes",
            "Stop --as api",
        ),
    },
    Group.DECISIONS: {
        "vote": (
            "commands.vote.Vote",
            "Open, cast, tally or close a blind vote",
            "open 'Which database?' sqlite postgres --as ana --channel ship",
        ),
        "rate": (
            "commands.reputation.Rate",
            "Vote on a colleague",
            "ben --as ana --channel ship --axis thorough --value +1",
        ),
        "leaderboard": (
            "commands.reputation.Leaderboard",
            "Show the seats' reputations",
            "--as ana",
        ),
    },
    Group.GOVERNANCE: {
        "rules": ("commands.governance.Rules", "Show or replace the hub's rules", "--set rules.md"),
        "charter": ("commands.charter.Charter", "Show, publish and audit charters", "set --edit"),
        "mission": (
            "commands.governance.Mission",
            "Show or set what seats are for",
            "set ben 'Keep the API up'",
        ),
        "delegate": (
            "commands.governance.Delegate",
            "Give a seat some of the operator's powers",
            "ben --powers ruling --ttl 2d",
        ),
        "pause": ("commands.governance.Pause", "Stop the seats' writes", "--reason 'Back at noon'"),
        "resume": ("commands.governance.Resume", "Lift the pause", ""),
        "stop": ("commands.holds.Stop", "End a driven seat's turn, and hold the seat", "ben"),
        "start": ("commands.holds.Start", "Let a held seat run turns again", "ben"),
        "budget": (
            "commands.budget.Budget",
            "Show or set what a seat or a team may spend",
            "--team ship --tokens 20M --cost 25",
        ),
        "kick": (
            "commands.blocks.Kick",
            "Keep a seat out for a while",
            "ben --as ana --channel ship --time 1h",
        ),
        "ban": ("commands.blocks.Ban", "Keep a seat out for good", "ben --as boss --hub"),
        "unban": ("commands.blocks.Unban", "Lift a kick or a ban", "ben --as boss --hub"),
        "retire": (
            "commands.governance.Retire",
            "Take a seat out of service",
            "ben --reason 'The API shipped'",
        ),
    },
    Group.TOOLS: {
        "completion": ("commands.completion.Completion", "Make Tab complete in your shell", "bash"),
        "conformance": (
            "commands.conformance.Conformance",
            "Check a scratch hub, ours or another, against the protocol",
            "--command 'agora up --port {port}'",
        ),
        "llm": (
            "summaries.llm.Llm",
            "Show or set the model endpoint for summaries",
            "--base-url http://127.0.0.1:11434/v1 --model qwen3",
        ),
    },
}

_SETUP_SPELLINGS = [
    Verb(
        f"setup-{name}",
        Group.RECEPTION,
        f"The older spelling of `setup --harness {name}`",
        f"agora setup-{name} api",
        "agora_cli.wiring.setup.Setup",
        hidden=True,
    )
    for name in ("cursor", "claude", "codex", "abstractcode")
]


@functools.cache
def all_verbs() -> dict[str, Verb]:
    listed = [
        Verb(name, group, summary, f"agora {name} {example}".strip(), f"agora_cli.{target}")
        for group, verbs in _TABLE.items()
        for name, (target, summary, example) in verbs.items()
    ]
    return {verb.name: verb for verb in listed + _SETUP_SPELLINGS}


def by_group() -> dict[Group, list[Verb]]:
    """The verbs that help lists."""
    listed = [verb for verb in all_verbs().values() if not verb.hidden]
    groups = {group: [verb for verb in listed if verb.group is group] for group in Group}
    return {group: verbs for group, verbs in groups.items() if verbs}
