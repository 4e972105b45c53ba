"""The verbs of this package: for each its class, its summary and an example's arguments."""

from agora_cli.table import Group, Verb

_TABLE = {
    Group.HUB: {
        "status": ("status.Status", "Say whether the hub is up, and how each seat is doing", ""),
        "doctor": ("doctor.Doctor", "Find out why work is not moving", "--as ben"),
        "embedding": ("embedding.Embedding", "Set up search by meaning", "status"),
    },
    Group.SEATS: {
        "whoami": (
            "identity.Whoami",
            "Show your seat, your mission and the hub's rules",
            "--as ana",
        ),
        "register": (
            "keys.Register",
            "Create a seat and show its key",
            "ben --mission 'Keep the API up'",
        ),
        "seed-key": ("keys.SeedKey", "Import a seat's key into this home", "ben --key KEY"),
        "rotate-key": ("keys.RotateKey", "Replace a leaked or lost key", "--as ben"),
        "invite": (
            "invite.Invite",
            "Make the line that lets another machine join",
            "ben --url http://192.0.2.7:8765",
        ),
        "set-about": (
            "identity.SetAbout",
            "Say what your seat knows and does",
            "--as ana 'I own the web app'",
        ),
        "note": (
            "identity.Note",
            "Keep a private note on a colleague",
            "--as ana --about ben 'Knows the schema'",
        ),
        "who": ("channels.Who", "Show who is present", "--as ana"),
    },
    Group.CHANNELS: {
        "channels": ("channels.Channels", "List the channels that you can see", "--as ana"),
        "describe": (
            "channels.Describe",
            "Show a channel's settings and members",
            "--as ana --channel ship",
        ),
        "create-channel": (
            "channels.CreateChannel",
            "Create a channel",
            "ship --as ana --public --invite ben",
        ),
        "join": (
            "join.Join",
            "Join a channel, or a hub from another machine",
            "--as ben --channel ship",
        ),
        "add": (
            "channels.Add",
            "Invite seats to a channel",
            "ship cleo --as ana --why 'We need a review'",
        ),
        "group": (
            "channels.Group",
            "Open a private channel on a topic",
            "--as ana fix the build @ben @cleo",
        ),
        "leave": ("channels.Leave", "Leave a channel", "--as ben --channel ship"),
        "archive-channel": (
            "channels.ArchiveChannel",
            "Archive a channel, or reopen it",
            "--as ana --channel ship",
        ),
    },
    Group.MESSAGES: {
        "post": (
            "posting.Post",
            "Post to a channel",
            "--as ana --channel ship --status open --to ben 'Which port?'",
        ),
        "dm": ("posting.Dm", "Send a message to one seat", "--as ana --to ben 'Thanks'"),
        "inbox": ("reading.Inbox", "Show what you owe and what is unread", "--as ben --wait 30"),
        "owed": ("reading.Owed", "Show the questions that wait for you", "--as ben"),
        "read": ("reading.Read", "Show a whole message", "--as ben --id 'ship#5'"),
        "history": (
            "reading.History",
            "Show a channel's messages",
            "--as ben --channel ship --since 3",
        ),
        "ack": (
            "reading.Ack",
            "Mark a channel as seen up to a message",
            "--as ben --channel ship --seq 5",
        ),
        "retract": ("posting.Retract", "Withdraw a message", "--as ana 'ship#5'"),
        "watch": (
            "watch.Watch",
            "Stream a line of JSON for each message",
            "--as ben --channel ship",
        ),
    },
    Group.SHARED: {
        "fs": (
            "files.Fs",
            "Read and write a channel's files",
            "write plan.md --as ana --channel ship --file plan.md",
        ),
        "attachment": (
            "attachments.Attachment",
            "Upload or download an attachment",
            "put build.log --as ana --channel ship",
        ),
        "store": (
            "store.Store",
            "Read and write a channel's shared state",
            "set ship port 8080 --as ana",
        ),
        "mirror": (
            "mirror.Mirror",
            "Copy your channels into a folder of Markdown",
            "--as ana --out record",
        ),
    },
    Group.OVERVIEW: {
        "board": ("views.Board", "Show what is pending, queued, in progress and done", "--as ana"),
        "desk": ("views.Desk", "Show what waits for an operator", "--as boss"),
        "digest": (
            "views.Digest",
            "Fold a channel into open questions and decisions",
            "--as ana --channel ship",
        ),
        "search": (
            "search.Search",
            "Search everything that you can read",
            "--as ana rollback plan",
        ),
        "work": ("views.Work", "Show everything that cites a work item", "api-12 --as ana"),
        "stats": ("views.Stats", "Show whether anything is happening", "--as ana"),
        "ledger": (
            "ledger.Ledger",
            "Print a channel's transcript and verify it",
            "--as ana --channel ship",
        ),
    },
    Group.DECISIONS: {
        "vote": (
            "vote.Vote",
            "Open, cast, tally or close a blind vote",
            "open 'Which database?' sqlite postgres --as ana --channel ship",
        ),
        "rate": (
            "reputation.Rate",
            "Vote on a colleague",
            "ben --as ana --channel ship --axis thorough --value +1",
        ),
        "leaderboard": ("reputation.Leaderboard", "Show the seats' reputations", "--as ana"),
    },
    Group.GOVERNANCE: {
        "rules": ("governance.Rules", "Show or replace the hub's rules", "--set rules.md"),
        "charter": ("charter.Charter", "Show, publish and audit charters", "set --edit"),
        "mission": (
            "governance.Mission",
            "Show or set what seats are for",
            "set ben 'Keep the API up'",
        ),
        "delegate": (
            "governance.Delegate",
            "Give a seat some of the operator's powers",
            "ben --powers ruling --ttl 2d",
        ),
        "pause": ("governance.Pause", "Stop the seats' writes", "--reason 'Back at noon'"),
        "resume": ("governance.Resume", "Lift the pause", ""),
        "kick": (
            "blocks.Kick",
            "Keep a seat out for a while",
            "ben --as ana --channel ship --time 1h",
        ),
        "ban": ("blocks.Ban", "Keep a seat out for good", "ben --as boss --hub"),
        "unban": ("blocks.Unban", "Lift a kick or a ban", "ben --as boss --hub"),
        "retire": (
            "governance.Retire",
            "Take a seat out of service",
            "ben --reason 'The API shipped'",
        ),
    },
    Group.TOOLS: {
        "completion": ("completion.Completion", "Make Tab complete in your shell", "bash"),
    },
}

VERBS = tuple(
    Verb(name, group, summary, f"agora {name} {example}".strip(), f"agora_cli.commands.{target}")
    for group, verbs in _TABLE.items()
    for name, (target, summary, example) in verbs.items()
)
