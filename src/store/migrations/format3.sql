-- Takes format 2 to format 3.

CREATE TABLE _phrase (
    pair_id INTEGER NOT NULL,
    phrase TEXT NOT NULL,
    correction TEXT NOT NULL,
    fixes INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_seen INTEGER,
    last_seen INTEGER,
    PRIMARY KEY (pair_id, phrase, correction)
) WITHOUT ROWID;

-- A location is no longer unique by itself, and SQLite cannot drop that constraint in place.
CREATE TEMP TABLE old_source AS SELECT * FROM _source;
DROP TABLE _source;
CREATE TABLE _source (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL,
    scope TEXT NOT NULL,
    progress TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    UNIQUE (location, fingerprint)
);
INSERT INTO _source SELECT *, '' FROM temp.old_source;
DROP TABLE temp.old_source;

CREATE TABLE _run (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL,
    command TEXT NOT NULL,
    started INTEGER NOT NULL,
    finished INTEGER,
    version TEXT NOT NULL,
    options TEXT NOT NULL,
    error TEXT,
    roster INTEGER,
    shard TEXT
);

CREATE TABLE _roster (
    hash INTEGER NOT NULL,
    position INTEGER NOT NULL,
    location TEXT NOT NULL,
    PRIMARY KEY (hash, position)
) WITHOUT ROWID;

CREATE TABLE _run_source (
    run_id INTEGER NOT NULL REFERENCES _run,
    position INTEGER NOT NULL,
    location TEXT NOT NULL,
    status TEXT NOT NULL,
    new_items INTEGER NOT NULL,
    removed_items INTEGER NOT NULL,
    error TEXT,
    PRIMARY KEY (run_id, position)
) WITHOUT ROWID;

CREATE TABLE _run_entry (
    run_id INTEGER NOT NULL REFERENCES _run,
    misspelling TEXT NOT NULL,
    correction TEXT NOT NULL,
    added INTEGER NOT NULL,
    PRIMARY KEY (run_id, misspelling, correction)
) WITHOUT ROWID;

ALTER TABLE _sighting ADD COLUMN authorship INTEGER;
ALTER TABLE _pair_edit ADD COLUMN confidence REAL NOT NULL DEFAULT 0;

ALTER TABLE _origin ADD COLUMN replacements INTEGER;
