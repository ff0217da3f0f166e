-- What lets conclusions follow a change of the facts without being drawn afresh.

-- A `patch::log::Verb` as JSON. A change that has one now has a row.
ALTER TABLE _change ADD COLUMN verb TEXT;

-- An update adds pairs and entries out of order, so ids only rank the corrections of one word.
CREATE UNIQUE INDEX _pair_words ON _pair (old_word, new_word);
CREATE INDEX _entry_misspelling ON _entry (misspelling);

-- Finds the items that may tell of one change. leads.rs has the layout.
CREATE TABLE _lead (bucket INTEGER PRIMARY KEY, leads BLOB NOT NULL);

-- How the logs that announce no fix use each word.
CREATE TABLE _log_word (
    word TEXT PRIMARY KEY,
    changes INTEGER NOT NULL,
    authors BLOB NOT NULL  -- up to four of: a hash and a count, 32 bits each
) WITHOUT ROWID;

-- The verdicts on `old_word` look at `word`: a suspected or reviewed pair leads there. A row
-- may outlive its pair, which costs only time.
CREATE TABLE _chain (
    old_word TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (old_word, word)
) WITHOUT ROWID;
CREATE INDEX _chain_word ON _chain (word);

-- The backlog: what changed since the conclusions were drawn. With no row here, or no room,
-- they are drawn afresh.
CREATE TABLE _learned (
    last_item INTEGER NOT NULL,  -- items with higher ids are new
    millions INTEGER NOT NULL,   -- of changes
    room INTEGER NOT NULL        -- how many more may change before an update stops paying
);
CREATE TABLE _retracted_item (id INTEGER PRIMARY KEY);
CREATE TABLE _retracted_log (author TEXT, log TEXT NOT NULL);
CREATE TABLE _touched_word (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE _touched_pair (
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    PRIMARY KEY (old_word, new_word)
) WITHOUT ROWID;

-- The changes whose logs _log_word counts.
CREATE VIEW _counted_log AS
SELECT s.id, s.item_id, s.author, s.log
FROM _sighting s LEFT JOIN _change c ON c.id = s.id
WHERE NOT coalesce(c.announced, s.announced) AND s.id NOT IN (SELECT id FROM _same_change);

-- Takes back what was concluded of an item, and notes what else rested on it.
CREATE TRIGGER _item_retracted AFTER INSERT ON _retracted_item BEGIN
    INSERT INTO _retracted_log SELECT author, log FROM _counted_log WHERE item_id = new.id;
    INSERT OR IGNORE INTO _touched_pair
    SELECT old_word, new_word FROM _sighting s JOIN _edit e ON e.sighting_id = s.id
    WHERE s.item_id = new.id;
    DELETE FROM _pair_edit WHERE edit_id IN (
        SELECT e.id FROM _sighting s JOIN _edit e ON e.sighting_id = s.id WHERE s.item_id = new.id);
    DELETE FROM _change WHERE id IN (SELECT id FROM _sighting WHERE item_id = new.id);
    DELETE FROM _same_change WHERE id IN (SELECT id FROM _sighting WHERE item_id = new.id);
    DELETE FROM _same_mail WHERE id = new.id;
END;

-- An item that is read again keeps its id, so one with a retracted id is new too.
CREATE TRIGGER _learned_item_deleted BEFORE DELETE ON _item
WHEN old.id <= (SELECT last_item FROM _learned WHERE room >= 0)
BEGIN
    INSERT OR IGNORE INTO _retracted_item VALUES (old.id);
    -- SQLite gives the next item the highest id plus one.
    UPDATE _learned SET room = room - 1,
        last_item = min(last_item, (SELECT coalesce(max(id), 0) FROM _item WHERE id <> old.id));
END;

CREATE TRIGGER _sighting_updated AFTER UPDATE ON _sighting BEGIN
    DELETE FROM _learned;
END;
