-- The bytes of files, once for all the versions in a channel that have them.
CREATE TABLE file_contents (
    channel TEXT NOT NULL,
    digest BYTEA NOT NULL,  -- the SHA-256 of the content
    size BIGINT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (channel, digest)
);

-- SQLite 3.34 cannot drop a column, so the table is made anew.
CREATE TABLE hashed_versions (
    channel TEXT NOT NULL,
    path TEXT NOT NULL,
    version BIGINT NOT NULL,  -- from 1, and it counts on through a deletion
    updated_by TEXT NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL,
    mime TEXT NOT NULL,
    description TEXT NOT NULL,
    is_binary INTEGER NOT NULL,
    size BIGINT NOT NULL,
    audit BIGINT,  -- the pos of its `fs` row
    digest BYTEA,  -- null for a deletion, and once the version is pruned
    PRIMARY KEY (channel, path, version)
);
INSERT INTO hashed_versions
    SELECT channel, path, version, updated_by, updated_at, mime, description, is_binary, size,
        audit, sha256(content)
    FROM file_versions;
INSERT INTO file_contents
    SELECT channel, h.digest, h.size, v.content
    FROM hashed_versions h JOIN file_versions v USING (channel, path, version)
    WHERE h.digest IS NOT NULL
    ON CONFLICT DO NOTHING;
DROP TABLE file_versions;
ALTER TABLE hashed_versions RENAME TO file_versions;
CREATE INDEX file_versions_by_digest ON file_versions (channel, digest);

-- A large attachment is `blobs.content`, then these in order. Each is written in a transaction of
-- its own before the row of `blobs`, so that no upload holds the writer for long.
CREATE TABLE blob_pieces (
    channel TEXT NOT NULL,
    blob TEXT NOT NULL,
    number INTEGER NOT NULL,  -- from 1
    content BYTEA NOT NULL,
    PRIMARY KEY (channel, blob, number)
);

-- What counts against a channel's quotas.
CREATE TABLE space_used (
    channel TEXT NOT NULL,
    kind TEXT NOT NULL,  -- `files` or `attachments`
    bytes BIGINT NOT NULL,
    PRIMARY KEY (channel, kind)
);
INSERT INTO space_used SELECT channel, 'files', sum(size) FROM file_contents GROUP BY channel;
INSERT INTO space_used SELECT channel, 'attachments', sum(size) FROM blobs GROUP BY channel;
