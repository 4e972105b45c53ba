-- Each list of what is unsettled can be read from any place in it. All of this is derived.

ALTER TABLE debts ADD COLUMN seq BIGINT NOT NULL DEFAULT 0;  -- of the root
ALTER TABLE debts ADD COLUMN proviso TEXT NOT NULL DEFAULT '';  -- records/debts.py lists them
UPDATE debts SET seq = (SELECT seq FROM messages WHERE pos = debts.root);
DROP INDEX debts_by_seat;
CREATE INDEX debts_in_order ON debts (seat, kind, root, message, channel, seq, since, proviso);

-- The open questions of each channel, on the lists that records/open_questions.py names.
CREATE TABLE open_questions (
    list TEXT NOT NULL,
    channel TEXT NOT NULL,
    message BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    sender TEXT NOT NULL,
    since DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (list, channel, message)
) WITHOUT ROWID;
DROP INDEX open_by_sender;
CREATE INDEX open_by_sender ON standings (sender, message) WHERE open;
CREATE INDEX open_in_channel ON standings (channel, message) WHERE open;
CREATE INDEX open_in_order ON standings (message) WHERE open;
CREATE INDEX receipts_by_message ON receipts (message, seat);
INSERT INTO properties (name, value) SELECT 'questions_to_list', ''
    WHERE EXISTS (SELECT 1 FROM messages);

-- When the store row was last written. It moves with the clock.
ALTER TABLE entry_tags ADD COLUMN at DOUBLE PRECISION NOT NULL DEFAULT 0;
CREATE INDEX entry_tags_by_age ON entry_tags (tag, at, channel, key);
CREATE INDEX entry_tags_by_age_in_channel ON entry_tags (tag, channel, at, key);
CREATE INDEX live_claims_in_order ON live_claims (holder, channel, key);
DROP INDEX claims_by_age;
INSERT INTO properties (name, value) SELECT 'entries_to_tag', ''
    WHERE EXISTS (SELECT 1 FROM store) ON CONFLICT DO NOTHING;

-- When a rule of the watchdog must next look at each of its subjects.
CREATE TABLE agenda (
    topic TEXT NOT NULL,
    channel TEXT NOT NULL,  -- empty where the subject is not of one channel
    subject TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (topic, channel, subject)
) WITHOUT ROWID;
CREATE INDEX agenda_in_order ON agenda (topic, due_at, channel, subject);
INSERT INTO properties (name, value) SELECT 'agenda_to_fill', ''
    WHERE EXISTS (SELECT 1 FROM seats);
-- Up to which position a seat's debts have had all their reminders.
CREATE TABLE rung_through (seat TEXT PRIMARY KEY, message BIGINT NOT NULL) WITHOUT ROWID;
-- These held every idle key. They now hold the latest time of each channel.
UPDATE alerts SET about = '[]' WHERE topic IN ('steward', 'phase');

DROP INDEX stuck_tasks;
CREATE INDEX stuck_tasks ON tasks (updated_at, number) WHERE stuck IS NOT NULL;
CREATE INDEX stuck_backlog ON tasks (channel, priority, number)
    WHERE stuck IS NOT NULL AND state = 'blocked';
CREATE INDEX tasks_at_rest ON tasks (number) WHERE state IN ('waiting', 'blocked', 'review');

CREATE INDEX operators ON seats (id) WHERE operator;
CREATE INDEX retired_seats ON seats (retired_at, id) WHERE retired_at IS NOT NULL;
CREATE INDEX public_channels ON channels (name) WHERE NOT private AND archived_at IS NULL;
CREATE INDEX archived_channels ON channels (name) WHERE archived_at IS NOT NULL;
CREATE INDEX charter_readers ON charter_receipts (scope, version, read_at, seat);
CREATE INDEX last_acts_by_age ON last_acts (act, at);

-- The sums of all of a seat's turns; with an empty seat, of the hub's. Null is unknown.
CREATE TABLE turn_totals (
    seat TEXT NOT NULL,
    unmoved BIGINT NOT NULL,  -- 1 for the turns that moved nothing, 0 for the others
    turns BIGINT NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,
    with_tokens BIGINT NOT NULL,
    with_cost BIGINT NOT NULL,
    cost DOUBLE PRECISION,
    total_tokens BIGINT,
    input_tokens BIGINT,
    cache_read_tokens BIGINT,
    cache_write_tokens BIGINT,
    output_tokens BIGINT,
    PRIMARY KEY (seat, unmoved)
) WITHOUT ROWID;
INSERT INTO turn_totals SELECT seat, CASE WHEN moved = 0 THEN 1 ELSE 0 END, count(*), sum(seconds),
    count(total_tokens), count(cost), sum(cost), sum(total_tokens), sum(input_tokens),
    sum(cache_read_tokens), sum(cache_write_tokens), sum(output_tokens) FROM turns GROUP BY 1, 2;
INSERT INTO turn_totals SELECT '', unmoved, sum(turns), sum(seconds), sum(with_tokens),
    sum(with_cost), sum(cost), sum(total_tokens), sum(input_tokens), sum(cache_read_tokens),
    sum(cache_write_tokens), sum(output_tokens) FROM turn_totals GROUP BY unmoved;
CREATE INDEX turns_of_task ON turns (task) WHERE task IS NOT NULL;
CREATE INDEX turns_by_task ON turns (channel, task) WHERE task IS NOT NULL;

-- Each seat that was ever judged in a channel, and the number of the latest change to that.
CREATE TABLE judged (
    target TEXT NOT NULL,
    channel TEXT NOT NULL,
    is_private BOOLEAN NOT NULL,
    change BIGINT NOT NULL,
    PRIMARY KEY (target, channel)
) WITHOUT ROWID;
INSERT INTO judged SELECT said.target, said.channel, channels.private, 1
    FROM (SELECT target, channel FROM ratings UNION SELECT target, channel FROM reputation_votes)
    AS said JOIN channels ON channels.name = said.channel;
CREATE INDEX judged_in_order ON judged (change);
CREATE INDEX judged_in_private ON judged (channel) WHERE is_private;
CREATE INDEX ratings_by_target ON ratings (target, channel);
CREATE INDEX reputation_votes_by_target ON reputation_votes (target, channel);
