-- A row is a sign-in link until it is spent, and then the session that the link opened.
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    seat TEXT NOT NULL,
    is_open INTEGER NOT NULL,
    seconds DOUBLE PRECISION NOT NULL,  -- the life of the session
    origin TEXT NOT NULL,
    label TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX sessions_by_seat ON sessions (seat, created_at);
