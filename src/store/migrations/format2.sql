-- Takes format 1 to format 2. This step is released, so it never changes.

ALTER TABLE _change ADD COLUMN verb TEXT;

CREATE UNIQUE INDEX _pair_words ON _pair (old_word, new_word);
CREATE INDEX _entry_misspelling ON _entry (misspelling);

CREATE TABLE _lead (bucket INTEGER PRIMARY KEY, leads BLOB NOT NULL);

CREATE TABLE _log_word (
    word TEXT PRIMARY KEY,
    changes INTEGER NOT NULL,
    authors BLOB NOT NULL
) WITHOUT ROWID;

CREATE TABLE _chain (
    old_word TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (old_word, word)
) WITHOUT ROWID;
CREATE INDEX _chain_word ON _chain (word);

CREATE TABLE _learned (
    last_item INTEGER NOT NULL,
    millions INTEGER NOT NULL,
    room INTEGER NOT NULL
);
CREATE TABLE _retracted_item (id INTEGER PRIMARY KEY);
CREATE TABLE _retracted_log (author TEXT, log TEXT NOT NULL);
CREATE TABLE _touched_word (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE _touched_pair (
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    PRIMARY KEY (old_word, new_word)
) WITHOUT ROWID;

CREATE TABLE _tree (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    sha TEXT NOT NULL,
    missing TEXT NOT NULL,
    readers INTEGER NOT NULL,
    root TEXT
);

CREATE TABLE _word (
    source_id INTEGER NOT NULL REFERENCES _tree,
    word TEXT NOT NULL,
    files INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (source_id, word)
) WITHOUT ROWID;

ALTER TABLE _entry ADD COLUMN automatic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE _entry ADD COLUMN alternatives TEXT;

UPDATE _state SET stale = 1 WHERE rules > 0;

CREATE INDEX _item_sample ON _item (digest) WHERE digest & 63 = 0;

ALTER TABLE _edit ADD COLUMN old_line_number INTEGER;

CREATE TABLE _origin (
    fix TEXT NOT NULL,
    path TEXT NOT NULL,
    old_line_number INTEGER NOT NULL,
    old_column INTEGER NOT NULL,
    old_word TEXT NOT NULL,
    source_id INTEGER NOT NULL REFERENCES _source,
    sha TEXT NOT NULL,
    author TEXT,
    date INTEGER,
    UNIQUE (fix, path, old_line_number, old_column, old_word, source_id)
);
CREATE INDEX _origin_source ON _origin (source_id);

CREATE TABLE _traced (source_id INTEGER PRIMARY KEY REFERENCES _source);

CREATE TABLE _project (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    given TEXT,
    commonest TEXT,
    url TEXT
);

INSERT INTO _project (source_id, commonest)
SELECT id, (SELECT s.project FROM _item i CROSS JOIN _sighting s ON s.item_id = i.id
            WHERE i.source_id = _source.id
            GROUP BY s.project ORDER BY count(*) DESC, s.project LIMIT 1)
FROM _source WHERE kind = 'git';
