-- Everything here is derived. A document's number is a message's pos, or minus an id below.

-- What is searched besides the log. A changed document gets a new id, so ids rise with time.
CREATE TABLE search_documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    channel TEXT NOT NULL,  -- empty for a seat
    ref TEXT NOT NULL,
    created_at REAL NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (channel, ref)
);

-- By document number. It holds no copy of the text.
CREATE VIRTUAL TABLE search_words USING fts5 (
    title, text, name_parts, content = '', tokenize = 'porter unicode61 remove_diacritics 0'
);

CREATE INDEX retracted_messages ON messages (pos) WHERE retracted_at IS NOT NULL;
