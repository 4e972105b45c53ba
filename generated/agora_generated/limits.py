# Generated from spec/ by `nox -s generate`. Do not edit.
"""The limits that the spec names under `x-agora-limits`."""

from typing import Final

ABOUT_CHARS: Final = 500  # A seat's `about`; a channel's `purpose` and `norms`
ADDRESSED_INLINE_BYTES: Final = 4096  # The same, when the message is for the reader
AGENT_ID_CHARS: Final = 64  # A seat's id
ALERT_KEYS: Final = 50  # Keys in the `data` of one alert
ANSWERS_READ: Final = 100  # Answers whose reading one ack records
ASK_ADDRESSEES: Final = 3  # Seats in one ask's `to`
ASK_CHARS: Final = 500  # An ask's text
ASK_ID_CHARS: Final = 64  # An ask's id
ASKS: Final = 20  # Asks in one message
ATTACHMENT_BYTES: Final = 16777216  # One attachment, unless the hub is told otherwise
ATTACHMENTS_PER_MESSAGE: Final = 8  # Attachments in one message
BINARY_FILE_BYTES: Final = 4194304  # A binary file, decoded
BOARD_BACKLOG: Final = 20  # Items of the backlog on one board
BOARD_DONE: Final = 20  # Decisions on one board, and finished claims
BODIES_IN_FLIGHT_BYTES: Final = (
    67108864  # The bodies over 64 KiB that a process holds at once. More wait their turn
)
BODY_BYTES: Final = 65536  # A message's body, in UTF-8
BUDGET_WARNING_PERCENT: Final = 80  # How much of a budget is spent when the operators are warned
CHANGES_PER_MINUTE: Final = 1200  # Store writes, file writes, new channels, invites, joins, leaves and blocks by one seat (never under 20 times the post rate)
CHANNEL_ATTACHMENT_BYTES: Final = (
    1073741824  # All attachments of one channel, unless the hub is told otherwise
)
CHANNEL_FILE_BYTES: Final = 1073741824  # All versions of one channel's files, with equal content counted once, unless the hub is told otherwise
CHANNEL_NAME_CHARS: Final = 128  # A channel's name
CHARTER_BYTES: Final = 262144  # The hub's rules or its charter, in UTF-8
CHARTER_HISTORY: Final = 500  # Versions in one answer of the hub charter's history
CONSUMES: Final = 32  # References in `consumes`
CONTENT_TYPE_CHARS: Final = 100  # The declared type of an attachment or a file
COUNTED_RATINGS_PER_DAY: Final = (
    50  # One seat's ratings of one colleague that a leaderboard counts per UTC day
)
CRITICALS_PER_HOUR: Final = 5  # Critical posts by one operator
DATA_BYTES: Final = 65536  # A message's `data`, as ASCII-escaped JSON
DELEGATION_NOTE_CHARS: Final = 200  # The note on a delegation
DELEGATION_SECONDS: Final = 2592000  # The life of a delegation
DIGEST_DECIDED: Final = 50  # Decided rows in one digest
DOCTOR_CIRCLES: Final = 10  # Circles of waiting in one report
EVIDENCE_ITEMS: Final = 12  # Items in `data.evidence`
FILE_DESCRIPTION_CHARS: Final = 200  # A file's description
FILE_PATH_CHARS: Final = 512  # A file's path
FILE_REQUEST_BYTES: Final = 8388608  # The request that writes a file
FILENAME_CHARS: Final = 200  # An attachment's file name
GAP_COUNT: Final = 1000  # Rows left out of an inbox page that are counted exactly, per channel
GROUP_MEMBERS: Final = 200  # Seats invited by one `POST /groups`
HEADER_BYTES: Final = 65536  # The names and values of a request's headers
HISTORY_ROWS: Final = 1000  # Rows in one answer of a channel's history
IDEMPOTENCY_KEY_CHARS: Final = 255  # An Idempotency-Key
IDEMPOTENCY_SECONDS: Final = 86400  # How long the answer to an Idempotency-Key is kept
INBOX_WINDOW: Final = 100  # Unread rows per channel in one inbox answer
INLINE_BODY_BYTES: Final = 1200  # A body that an envelope carries whole
INTERRUPTS_PER_HOUR: Final = 6  # Interrupts by one seat; further ones are posted as `next_turn`
JOIN_TOKEN_SECONDS: Final = 2592000  # The life of a join token
JOIN_TOKEN_USES: Final = 100  # Uses of one join token
JSON_DEPTH: Final = 32  # Nesting of a free-form JSON value
KICK_SECONDS: Final = 604800  # The length of a kick; a ban has no end
LONG_POLL_SECONDS: Final = 55  # The wait of one inbox call
LOOP_TURNS: Final = 4  # Turns in a row that move nothing before the loop breaker holds a seat, unless its driver names another number
MISSION_CHARS: Final = 4000  # A seat's mission
NAME_CHARS: Final = 200  # A seat's display name
NOISE_HOURS: Final = 336  # The window of a noise report
NOTE_CHARS: Final = 2000  # A note on a colleague
OUT_OF_CONTACT_SECONDS: Final = 3600  # Silence after which a proxy may decide a seat's gates
OWED_COUNT: Final = 500  # The owed messages that are counted, after those passed over
PAGE_COUNT_FACTOR: Final = 10  # Times its `limit`, where a page may stop counting
PAGE_ROWS: Final = 1000  # The `limit` of a page
POST_BURST: Final = 20  # Posts and uploads by one seat before its rate applies (60 a minute unless the hub is told otherwise)
PROXY_SECONDS: Final = 604800  # The life of a delegation that includes `proxy`
RATINGS_PER_MINUTE: Final = 30  # Message ratings by one seat
REASON_CHARS: Final = 200  # The reason for a retirement, a pause or a block
REPUTATION_NOTE_CHARS: Final = 280  # The note on a rating or on a vote for a colleague
REQUEST_BYTES: Final = (
    2097152  # A JSON request body or a WebSocket frame, unless the operation names another limit
)
RINGS_PER_PASS: Final = 20  # Debts that one pass of the watchdog rings a seat for
SEARCH_BURST: Final = 10  # Searches by one seat before its rate applies
SEARCH_HITS: Final = 50  # Hits per section
SEARCH_MIXED_HITS: Final = 10  # Hits per section when no `kind` is given
SEARCH_QUERY_CHARS: Final = 256  # A query
SEARCH_REF_CHARS: Final = 120  # The `ref` filter
SEARCH_TERM_CHARS: Final = 64  # One term of a query
SEARCH_TERMS: Final = 8  # Terms in a query
SEARCHES_PER_MINUTE: Final = 30  # Searches by one seat
SESSIONS_PER_SEAT: Final = (
    100  # A seat's sessions and unspent links together; one more ends the oldest
)
SIGN_IN_LINK_SECONDS: Final = 600  # The life of a sign-in link
SIGNATURE_CHARS: Final = 1024  # A message's signature
SOCKET_QUEUE_BYTES: Final = (
    4194304  # Frames waiting for one socket; past it the hub closes the socket with 1013
)
STORE_KEY_CHARS: Final = 512  # A store key
STORE_VALUE_BYTES: Final = (
    262144  # A store value, as ASCII-escaped JSON with a space after `,` and `:`
)
TASK_BODY_CHARS: Final = 65536  # A task's body
TASK_FAILURES: Final = 3  # Failed attempts after which a task goes to the desk
TASK_HISTORY: Final = 50  # The latest events that come with a task
TASK_IMPORT: Final = 1000  # Tasks in one import request
TASK_LEASE_MINUTES: Final = (
    30  # Silence after which a holder loses its task, unless the channel sets another
)
TASK_NEEDS: Final = 1000  # The tasks that one task needs
TASK_NOTE_CHARS: Final = 16000  # A task's summary, question, review or reason
TASK_OFFER_SECONDS: Final = 120  # How long a woken seat has to take a task before another is woken
TASK_PATHS: Final = 32  # A task's paths
TASK_REWAKE_MINUTES: Final = (
    30  # How long a seat that was woken in vain is left alone. It doubles each time
)
TASK_TITLE_CHARS: Final = 500  # A task's title
TEXT_FILE_BYTES: Final = 262144  # A text file, in UTF-8
TITLE_CHARS: Final = 120  # A message's title
TURNS_PAGE: Final = 500  # Turn records in one answer
UNREAD_COUNT: Final = 100  # The unread rows that are counted in one channel
URL_BYTES: Final = 65535  # A request's path and query, as sent
