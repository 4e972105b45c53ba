-- One row.
CREATE TABLE hub (
    format BIGINT NOT NULL,
    terms TEXT  -- JSON of the settings in which the running processes must agree
);
INSERT INTO hub (format) VALUES (0);

-- What each batch of the last minute has to tell the other processes. It is never empty.
CREATE TABLE events (
    number BIGINT PRIMARY KEY,  -- in the order of the commits, without gaps
    process BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,  -- by the hub's clock
    stored_at TIMESTAMPTZ NOT NULL DEFAULT clock_timestamp(),
    content TEXT NOT NULL
);
INSERT INTO events (number, process, at, content) VALUES (0, 0, 0, '');

-- A long document has several rows, since a tsvector holds only so many positions.
CREATE TABLE search_words (number BIGINT NOT NULL, words TSVECTOR NOT NULL);
CREATE INDEX search_words_by_number ON search_words (number);
CREATE INDEX search_words_by_word ON search_words USING gin (words);

-- A member may make these values longer than a B-tree allows.
ALTER TABLE work_citations DROP CONSTRAINT work_citations_pkey;
CREATE INDEX work_citations_by_item ON work_citations USING hash (item);
DROP INDEX live_claims_by_holder;
CREATE INDEX live_claims_by_holder ON live_claims (holder);  -- without `source`

-- SQLite ends every index with the row's key, and these queries count on that order.
DROP INDEX decided_by_channel;
CREATE INDEX decided_by_channel ON standings (channel, message) WHERE decided;
DROP INDEX messages_by_parent;
CREATE INDEX messages_by_parent ON messages (parent, pos) WHERE parent IS NOT NULL;

-- Reads pass over the index entries of what was settled until a vacuum, which by default would wait
-- for a fifth of the history.
ALTER TABLE standings SET (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500, vacuum_index_cleanup = on
);

-- The planner's samples would keep words that have since been retracted.
ALTER TABLE messages
    ALTER title SET STATISTICS 0, ALTER body SET STATISTICS 0, ALTER data SET STATISTICS 0;
ALTER TABLE search_words ALTER words SET STATISTICS 0;
ALTER TABLE events ALTER content SET STATISTICS 0;

-- jsonb refuses NUL, so it is escaped here as it is in text.
CREATE FUNCTION json_values(document TEXT, path JSONPATH) RETURNS TABLE (value TEXT)
LANGUAGE sql IMMUTABLE ROWS 3 AS $$
    SELECT found #>> '{}' FROM jsonb_path_query(
        replace(replace(replace(document, '\\', '\u005c'),
            '\u0001', '\u0001\u0002'), '\u0000', '\u0001\u0001')::jsonb,
        path
    ) AS found WHERE found <> 'null'
$$;

CREATE FUNCTION count_vectors() RETURNS TRIGGER LANGUAGE plpgsql AS $$ BEGIN
    UPDATE embedding_models
    SET documents = documents + counted.total * CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END
    FROM (SELECT model, count(*) AS total FROM changed GROUP BY model) AS counted
    WHERE id = counted.model;
    RETURN NULL;
END $$;
CREATE TRIGGER vectors_added AFTER INSERT ON vectors REFERENCING NEW TABLE AS changed
    EXECUTE FUNCTION count_vectors();
CREATE TRIGGER vectors_removed AFTER DELETE ON vectors REFERENCING OLD TABLE AS changed
    EXECUTE FUNCTION count_vectors();
