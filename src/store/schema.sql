-- Format 1. Tables are private; views.sql holds what users may rely on.
-- Dates are seconds since 1970. Hashes are 64-bit xxh3.

-- Learning reads whole tables, and larger pages take fewer system calls.
PRAGMA page_size = 16384;

-- Facts: what each source said. Rows are added and deleted, never changed, and nothing here
-- depends on another source. So `merge` is a union and `forget` a delete.

CREATE TABLE _source (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL UNIQUE,
    scope TEXT NOT NULL,    -- JSON: the options of every ingest so far
    progress TEXT NOT NULL  -- JSON: what the source looked like when it was last read whole
);

-- One mail or commit in one source.
CREATE TABLE _item (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES _source,
    digest INTEGER NOT NULL,  -- of its bytes, or the start of its sha
    pass INTEGER NOT NULL     -- hash of the scope it was read with; 0 asks for another try
);
CREATE INDEX _item_source ON _item (source_id);

CREATE TABLE _mail (
    id INTEGER PRIMARY KEY REFERENCES _item,
    key INTEGER NOT NULL,  -- equal for copies of one message
    date INTEGER,
    kind TEXT NOT NULL,
    list TEXT,
    message_id TEXT,
    in_reply_to TEXT,
    author TEXT,
    subject TEXT
);

CREATE TABLE _sighting (
    id INTEGER PRIMARY KEY,
    item_id INTEGER NOT NULL REFERENCES _item,
    role TEXT NOT NULL,
    date INTEGER,
    revision INTEGER,
    title INTEGER NOT NULL,  -- hash of the letters and digits of the log's first line
    announced INTEGER NOT NULL,
    size INTEGER,            -- lines replaced; null if the diff was not read
    sha TEXT,
    project TEXT,
    author TEXT,
    review TEXT,             -- D1234, #77 or owner/repository#77
    relation TEXT,           -- JSON: what the log says that it reverts, restores or copies
    url TEXT,
    log TEXT NOT NULL
);
CREATE INDEX _sighting_item ON _sighting (item_id);

CREATE TABLE _patch (
    id INTEGER PRIMARY KEY,
    sighting_id INTEGER NOT NULL REFERENCES _sighting,
    path TEXT NOT NULL,
    hunks TEXT NOT NULL
);
CREATE INDEX _patch_sighting ON _patch (sighting_id);

CREATE TABLE _problem (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES _source,
    item_id INTEGER REFERENCES _item,
    location TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX _problem_item ON _problem (item_id, source_id);

CREATE TABLE _review (
    misspelling TEXT NOT NULL,
    correction TEXT NOT NULL,  -- empty: whatever the correction
    accepted INTEGER NOT NULL,
    date INTEGER NOT NULL,  -- in milliseconds, since `merge` keeps the later decision
    PRIMARY KEY (misspelling, correction)
);

-- A cache of what the differ finds in _patch.
CREATE TABLE _edit (
    id INTEGER PRIMARY KEY,
    sighting_id INTEGER NOT NULL REFERENCES _sighting,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    class TEXT NOT NULL,
    context TEXT NOT NULL,
    site INTEGER NOT NULL,   -- hash of the file's name and the words around the edit
    marks INTEGER NOT NULL,  -- bits: see differ::Marks
    old_column INTEGER NOT NULL,
    new_column INTEGER NOT NULL,
    old_line TEXT NOT NULL,
    new_line TEXT NOT NULL
);
CREATE INDEX _edit_sighting ON _edit (sighting_id);

-- Cascades by trigger, since foreign keys would cost a look-up on every insert.
CREATE TRIGGER _source_deleted AFTER DELETE ON _source BEGIN
    DELETE FROM _item WHERE source_id = old.id;
    DELETE FROM _problem WHERE item_id IS NULL AND source_id = old.id;
END;
CREATE TRIGGER _item_deleted AFTER DELETE ON _item BEGIN
    DELETE FROM _mail WHERE id = old.id;
    DELETE FROM _sighting WHERE item_id = old.id;
    DELETE FROM _problem WHERE item_id = old.id;
END;
CREATE TRIGGER _sighting_deleted AFTER DELETE ON _sighting BEGIN
    DELETE FROM _patch WHERE sighting_id = old.id;
    DELETE FROM _edit WHERE sighting_id = old.id;
END;

-- Conclusions: drawn from the facts, and brought up to date after every change to them.

CREATE TABLE _state (
    stale INTEGER NOT NULL,  -- facts changed since the conclusions were drawn
    rules INTEGER NOT NULL   -- version of the rules that filled _edit and drew them
);
INSERT INTO _state VALUES (0, 0);

-- A message or change takes the id of its best record. The others point to it.
CREATE TABLE _same_mail (id INTEGER PRIMARY KEY, best_id INTEGER NOT NULL);
CREATE TABLE _same_change (id INTEGER PRIMARY KEY, best_id INTEGER NOT NULL);
CREATE INDEX _same_change_best ON _same_change (best_id);

-- What is known of a change beyond its best sighting. Most changes have no row.
CREATE TABLE _change (
    id INTEGER PRIMARY KEY,
    revision INTEGER,
    sha TEXT,
    url TEXT,
    announced INTEGER NOT NULL,
    reverted INTEGER NOT NULL
);

CREATE TABLE _pair (
    id INTEGER PRIMARY KEY,
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    class TEXT NOT NULL,
    slip TEXT,
    typed TEXT NOT NULL,
    meant TEXT NOT NULL,
    fixes INTEGER NOT NULL,
    confidence REAL NOT NULL,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    correction TEXT,
    signals TEXT  -- JSON: [name, weight] for each signal behind the confidence
);

-- The edits of each change, each once.
CREATE TABLE _pair_edit (
    edit_id INTEGER PRIMARY KEY,
    pair_id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    counted INTEGER NOT NULL
);
CREATE INDEX _pair_edit_pair ON _pair_edit (pair_id, change_id);

-- Sorted by misspelling, then best correction first.
CREATE TABLE _entry (
    id INTEGER PRIMARY KEY,
    misspelling TEXT NOT NULL,
    correction TEXT NOT NULL,
    fixes INTEGER NOT NULL,
    occurrences INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_seen INTEGER,
    last_seen INTEGER
);
