-- The whole schema of the current format, from which a new database is made.
--
-- Names that start with an underscore are private. The views at the end are public, and
-- docs/views.md describes each of their columns. Dates are seconds since 1970, and hashes are
-- 64-bit xxh3.
--
-- A change to a table or index also needs a step in migrations/. Views and triggers hold no data,
-- so a migration simply replaces them with the ones here.

-- Learning reads whole tables, and larger pages need fewer system calls for that.
PRAGMA page_size = 16384;

----------------------------------------------------------------------------------------------------
-- Facts are what each source said. None depends on another source, so `merge` is a union and
-- `forget` is a delete.

CREATE TABLE _source (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location TEXT NOT NULL,
    scope TEXT NOT NULL,        -- JSON: the options of every ingest so far
    progress TEXT NOT NULL,     -- JSON: what the source looked like when it was last read whole
    fingerprint TEXT NOT NULL,  -- a one-way hash of the secret query fields of a URL, or empty
    UNIQUE (location, fingerprint)
);

-- An item is one mail or commit in one source.
CREATE TABLE _item (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES _source,
    digest INTEGER NOT NULL,  -- a hash of the mail's bytes, or the start of the commit's sha
    pass INTEGER NOT NULL     -- a hash of the scope that it was read with; 0 asks for another try
);
CREATE INDEX _item_source ON _item (source_id);
-- This index covers one item in 64. A fork uses it to find the sources that have already diffed its
-- commits. An index of all items would slow every ingest down.
CREATE INDEX _item_sample ON _item (digest) WHERE digest & 63 = 0;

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
    title INTEGER NOT NULL,  -- a hash of the letters and digits of the log's first line
    announced INTEGER NOT NULL,
    size INTEGER,            -- the number of replaced lines; null if the diff was not read
    sha TEXT,
    project TEXT,
    author TEXT,
    review TEXT,             -- D1234, #77 or owner/repository#77
    relation TEXT,           -- JSON: what the log says that it reverts, restores or copies
    url TEXT,
    log TEXT NOT NULL,
    authorship INTEGER       -- a 32-bit hash of a commit's author line, if it has patches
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
    correction TEXT NOT NULL,  -- empty if the decision holds for every correction
    accepted INTEGER NOT NULL,
    date INTEGER NOT NULL,     -- in milliseconds, since `merge` keeps the later decision
    PRIMARY KEY (misspelling, correction)
);

-- Each repository has one tree whose words are counted in _word.
CREATE TABLE _tree (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    sha TEXT NOT NULL,         -- the commit that has this tree
    missing TEXT NOT NULL,     -- JSON: the blobs that the clone lacked
    readers INTEGER NOT NULL,  -- the version of the readers that counted the words
    root TEXT                  -- the earliest commit that was read, which forks share
);

CREATE TABLE _word (
    source_id INTEGER NOT NULL REFERENCES _tree,
    word TEXT NOT NULL,
    files INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (source_id, word)
) WITHOUT ROWID;

-- An origin is the commit that wrote a word which the commit `fix` replaced. Its key is the word's
-- place and not an id, so that it stays valid when edits are found again or items are read again.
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
    -- This is a hash of the grafts and replaced commits that the word was traced through, or 0 if
    -- the repository had none. It is null if a release with other rules traced the word.
    replacements INTEGER,
    UNIQUE (fix, path, old_line_number, old_column, old_word, source_id)
);
CREATE INDEX _origin_source ON _origin (source_id);

-- These repositories were read with --origins at least once.
CREATE TABLE _traced (source_id INTEGER PRIMARY KEY REFERENCES _source);

-- This is the project name of a whole source. A sighting also keeps the name that it gave itself.
CREATE TABLE _project (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    given TEXT,      -- the name given with --project
    commonest TEXT,  -- the commonest name among a repository's commits
    url TEXT         -- the URL of a repository, or of the one that it was cloned from
);

-- Edits are a cache of what the differ finds in _patch.
CREATE TABLE _edit (
    id INTEGER PRIMARY KEY,
    sighting_id INTEGER NOT NULL REFERENCES _sighting,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    class TEXT NOT NULL,
    context TEXT NOT NULL,
    site INTEGER NOT NULL,   -- a hash of the file's name and the words around the edit
    marks INTEGER NOT NULL,  -- the bits of `Marks`
    old_column INTEGER NOT NULL,
    new_column INTEGER NOT NULL,
    old_line TEXT NOT NULL,
    new_line TEXT NOT NULL,
    old_line_number INTEGER
);
CREATE INDEX _edit_sighting ON _edit (sighting_id);

-- Deletes cascade by trigger, since foreign keys would cost a look-up on every insert.
CREATE TRIGGER _source_deleted AFTER DELETE ON _source BEGIN
    DELETE FROM _item WHERE source_id = old.id;
    DELETE FROM _problem WHERE item_id IS NULL AND source_id = old.id;
END;
CREATE TRIGGER _source_deleted_with_tree AFTER DELETE ON _source BEGIN
    DELETE FROM _tree WHERE source_id = old.id;
END;
CREATE TRIGGER _source_deleted_with_origins AFTER DELETE ON _source BEGIN
    DELETE FROM _origin WHERE source_id = old.id;
    DELETE FROM _traced WHERE source_id = old.id;
    DELETE FROM _project WHERE source_id = old.id;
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
CREATE TRIGGER _tree_deleted AFTER DELETE ON _tree BEGIN
    INSERT OR IGNORE INTO _touched_word SELECT word FROM _word
    WHERE source_id = old.source_id AND word IN (SELECT old_word FROM _chain);
    DELETE FROM _word WHERE source_id = old.source_id;
END;

----------------------------------------------------------------------------------------------------
-- Conclusions are drawn from the facts, and brought up to date after every change to them.

CREATE TABLE _state (
    stale INTEGER NOT NULL,  -- whether facts changed since the conclusions were drawn
    rules INTEGER NOT NULL   -- the version of the rules that filled _edit; 0 before the first fact
);
INSERT INTO _state VALUES (0, 0);

-- Of the copies of a message or the sightings of a change, the best one gives the whole its id.
-- These tables point from each of the others to the best one.
CREATE TABLE _same_mail (id INTEGER PRIMARY KEY, best_id INTEGER NOT NULL);
CREATE TABLE _same_change (id INTEGER PRIMARY KEY, best_id INTEGER NOT NULL);
CREATE INDEX _same_change_best ON _same_change (best_id);

-- This holds what is known of a change beyond its best sighting. Most changes have no row.
CREATE TABLE _change (
    id INTEGER PRIMARY KEY,
    revision INTEGER,
    sha TEXT,
    url TEXT,
    announced INTEGER NOT NULL,
    reverted INTEGER NOT NULL,
    verb TEXT  -- JSON: a `patch::log::Verb`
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
CREATE UNIQUE INDEX _pair_words ON _pair (old_word, new_word);

-- This lists each edit of a change once, however many sightings show it.
CREATE TABLE _pair_edit (
    edit_id INTEGER PRIMARY KEY,
    pair_id INTEGER NOT NULL,
    change_id INTEGER NOT NULL,
    counted INTEGER NOT NULL,
    confidence REAL NOT NULL DEFAULT 0  -- of this one edit, from its own place and change
);
CREATE INDEX _pair_edit_pair ON _pair_edit (pair_id, change_id);

-- An update adds entries out of order, so ids only rank the corrections of one word, best first.
CREATE TABLE _entry (
    id INTEGER PRIMARY KEY,
    misspelling TEXT NOT NULL,
    correction TEXT NOT NULL,
    fixes INTEGER NOT NULL,
    occurrences INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_seen INTEGER,
    last_seen INTEGER,
    automatic INTEGER NOT NULL DEFAULT 0,
    alternatives TEXT
);
CREATE INDEX _entry_misspelling ON _entry (misspelling);

-- The phrases that are wrong wherever they stand, each under the pair of words in which it differs
-- from its correction. Reviews are applied by the view `phrases`.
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

-- Leads find the items that may belong to one change. leads.rs describes the layout of a bucket.
CREATE TABLE _lead (bucket INTEGER PRIMARY KEY, leads BLOB NOT NULL);

-- This counts how the logs that announce no fix use each word.
CREATE TABLE _log_word (
    word TEXT PRIMARY KEY,
    changes INTEGER NOT NULL,
    authors BLOB NOT NULL  -- up to four pairs of a hash and a count, 32 bits each
) WITHOUT ROWID;

-- These are the changes whose logs _log_word counts.
CREATE VIEW _counted_log AS
SELECT s.id, s.item_id, s.author, s.log
FROM _sighting s LEFT JOIN _change c ON c.id = s.id
WHERE NOT coalesce(c.announced, s.announced) AND s.id NOT IN (SELECT id FROM _same_change);

-- The verdicts on `old_word` depend on those on `word`, because a chain of suspected or reviewed
-- pairs leads from one to the other. A row may outlive its pair, which only slows an update down.
CREATE TABLE _chain (
    old_word TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (old_word, word)
) WITHOUT ROWID;
CREATE INDEX _chain_word ON _chain (word);

----------------------------------------------------------------------------------------------------
-- The backlog is what changed since the conclusions were drawn. If _learned has no row, or its
-- `room` is used up, all conclusions are drawn afresh instead of being updated.

CREATE TABLE _learned (
    last_item INTEGER NOT NULL,  -- items with higher ids are new
    millions INTEGER NOT NULL,   -- the number of changes, in whole millions
    room INTEGER NOT NULL        -- how many more items may change before an update stops paying
);
CREATE TABLE _retracted_item (id INTEGER PRIMARY KEY);
CREATE TABLE _retracted_log (author TEXT, log TEXT NOT NULL);
CREATE TABLE _touched_word (word TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE _touched_pair (
    old_word TEXT NOT NULL,
    new_word TEXT NOT NULL,
    PRIMARY KEY (old_word, new_word)
) WITHOUT ROWID;

-- This withdraws the conclusions about an item, and notes the logs and pairs to count again.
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

-- Deleting an item retracts it, if conclusions were drawn from it. An item that is read again is
-- deleted and inserted with the same id, so a retracted id that is in _item counts as new.
-- `last_item` is lowered when the highest id is deleted, because the next new item reuses that id.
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

----------------------------------------------------------------------------------------------------
-- The record of each ingest, mine, merge, forget and retire. No conclusion depends on it.

CREATE TABLE _run (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL,   -- a random number, by which `merge` knows a run that it already has
    command TEXT NOT NULL,
    started INTEGER NOT NULL,
    finished INTEGER,
    version TEXT NOT NULL,
    options TEXT NOT NULL,  -- JSON
    error TEXT,
    roster INTEGER,         -- the hash of its list of sources, once it has finished
    shard TEXT              -- the database that it was merged from
);

-- A roster is the list of a run's sources. Runs with the same list share one, so a nightly run
-- stores nothing for an unchanged source.
CREATE TABLE _roster (
    hash INTEGER NOT NULL,
    position INTEGER NOT NULL,
    location TEXT NOT NULL,
    PRIMARY KEY (hash, position)
) WITHOUT ROWID;

-- These are the sources that a run read, found shrunk or failed on. Unchanged ones have no row.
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

-- These are the entries and phrases that a run added or removed. Only a phrase has a space.
CREATE TABLE _run_entry (
    run_id INTEGER NOT NULL REFERENCES _run,
    misspelling TEXT NOT NULL,
    correction TEXT NOT NULL,
    added INTEGER NOT NULL,  -- 0 if the run removed it
    PRIMARY KEY (run_id, misspelling, correction)
) WITHOUT ROWID;

-- These sources, folders and indexes were retired, and have not been read since.
CREATE TABLE _retired (location TEXT PRIMARY KEY) WITHOUT ROWID;

----------------------------------------------------------------------------------------------------
-- The public views.

CREATE VIEW sources AS
SELECT id, kind, location, location IN (SELECT location FROM _retired) AS retired FROM _source;

CREATE VIEW runs AS
SELECT id, command,
       strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') AS started,
       strftime('%Y-%m-%dT%H:%M:%SZ', finished, 'unixepoch') AS finished,
       version, options,
       CASE WHEN finished IS NULL THEN 'unfinished' WHEN error IS NULL THEN 'ok' ELSE 'failed' END AS outcome,
       error,
       coalesce((SELECT max(position) + 1 FROM _roster WHERE hash = r.roster),
                (SELECT count(*) FROM _run_source WHERE run_id = r.id)) AS sources,
       (SELECT count(*) FROM _run_source WHERE run_id = r.id AND status = 'failed') AS sources_failed,
       (SELECT coalesce(sum(new_items), 0) FROM _run_source WHERE run_id = r.id) AS new_items,
       (SELECT coalesce(sum(removed_items), 0) FROM _run_source WHERE run_id = r.id) AS removed_items,
       (SELECT count(*) FROM _run_entry
        WHERE run_id = r.id AND added AND NOT instr(misspelling, ' ')) AS entries_added,
       (SELECT count(*) FROM _run_entry
        WHERE run_id = r.id AND NOT added AND NOT instr(misspelling, ' ')) AS entries_removed,
       shard,
       (SELECT count(*) FROM _run_entry
        WHERE run_id = r.id AND added AND instr(misspelling, ' ')) AS phrases_added,
       (SELECT count(*) FROM _run_entry
        WHERE run_id = r.id AND NOT added AND instr(misspelling, ' ')) AS phrases_removed
FROM _run r;

CREATE VIEW run_sources AS
SELECT run_id, location, status, new_items, removed_items, error FROM _run_source
UNION ALL
SELECT r.id, location, 'unchanged', 0, 0, NULL
FROM _run r JOIN _roster listed ON listed.hash = r.roster
WHERE NOT EXISTS (SELECT 1 FROM _run_source WHERE run_id = r.id AND position = listed.position);

CREATE VIEW run_entries AS
SELECT run_id, misspelling, correction, CASE WHEN added THEN 'added' ELSE 'removed' END AS change,
       CASE WHEN instr(misspelling, ' ') THEN 'phrase' ELSE 'word' END AS kind
FROM _run_entry;

CREATE VIEW messages AS
SELECT id, message_id, in_reply_to, list, subject, author,
       strftime('%Y-%m-%dT%H:%M:%SZ', date, 'unixepoch') AS date, kind
FROM _mail
WHERE id NOT IN (SELECT id FROM _same_mail);

-- A change's project is chosen among the sources of all its equal sightings, so that it does not
-- depend on which fork was read first. A name given with --project wins.
CREATE VIEW changes AS
SELECT s.id,
       -- Forks hold equal sightings of a commit, and which of them is `s` depends on their order.
       coalesce((SELECT coalesce(given, commonest) AS name
                 FROM _sighting twin
                 JOIN _item i ON i.id = twin.item_id JOIN _project USING (source_id)
                 WHERE twin.id IN (SELECT s.id UNION ALL SELECT id FROM _same_change WHERE best_id = s.id)
                   AND twin.role = s.role AND twin.project IS s.project
                 ORDER BY given IS NULL, name IS NOT twin.project, name NULLS LAST LIMIT 1),
                s.project) AS project,
       coalesce(c.revision, s.revision) AS revision,
       coalesce(c.sha, s.sha) AS sha,
       s.author,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.date, 'unixepoch') AS date,
       s.log,
       coalesce(c.announced, s.announced) AS announced,
       s.role IN ('commit', 'commit-mail') AS landed,
       coalesce(c.reverted, 0) AS reverted,
       coalesce(c.url, s.url) AS url,
       s.size IS NOT NULL OR EXISTS (
           SELECT 1 FROM _same_change same JOIN _sighting other USING (id)
           WHERE same.best_id = s.id AND other.size IS NOT NULL) AS searched
FROM _sighting s LEFT JOIN _change c ON c.id = s.id
WHERE s.id NOT IN (SELECT id FROM _same_change);

CREATE VIEW sightings AS
SELECT DISTINCT coalesce(same.best_id, s.id) AS change_id, i.source_id,
       coalesce(copy.best_id, m.id) AS message, s.role
FROM _sighting s
JOIN _item i ON i.id = s.item_id
LEFT JOIN _same_change same ON same.id = s.id
LEFT JOIN _mail m ON m.id = i.id
LEFT JOIN _same_mail copy ON copy.id = m.id;

CREATE VIEW edits AS
SELECT pe.change_id, pe.pair_id, e.path, e.line, e.old_word, e.new_word,
       CASE e.class WHEN 'misspelling' THEN p.class ELSE e.class END AS class,
       p.slip, e.context, e.old_line, e.new_line, e.old_column, e.new_column, pe.counted,
       -- Trimming every character but a slash from the right leaves what precedes the name.
       rtrim(rtrim(e.path, replace(e.path, '/', '')), '/') AS directory,
       CASE WHEN instr(e.path, '.')
             AND NOT instr(substr(e.path, length(rtrim(e.path, replace(e.path, '.', '')))), '/')
            THEN lower(substr(e.path, length(rtrim(e.path, replace(e.path, '.', '')))))
            ELSE substr(e.path, length(rtrim(e.path, replace(e.path, '/', ''))) + 1)
       END AS file_type,
       e.old_line_number, pe.edit_id, pe.confidence
FROM _pair_edit pe
JOIN _edit e ON e.id = pe.edit_id
JOIN _pair p ON p.id = pe.pair_id;

CREATE VIEW pairs AS
SELECT id, old_word, new_word, class, fixes, confidence, verdict, reason, correction,
       slip, typed, meant
FROM _pair;

-- A fix is represented by its first counted edit. GROUP BY is avoided, because it would make every
-- query read all the edits.
CREATE VIEW fixes AS
SELECT f.change_id, f.pair_id, p.old_word, p.new_word, p.correction, p.class, p.verdict,
       (SELECT count(*) FROM _pair_edit
        WHERE pair_id = f.pair_id AND change_id = f.change_id AND counted) AS occurrences,
       c.project, c.author, c.date, c.announced, c.landed
FROM _pair p
CROSS JOIN _pair_edit f ON f.pair_id = p.id
JOIN changes c ON c.id = f.change_id
WHERE f.counted
  AND f.edit_id = (SELECT min(edit_id) FROM _pair_edit
                   WHERE pair_id = f.pair_id AND change_id = f.change_id AND counted);

-- CROSS JOIN makes SQLite start from the accepted pairs, which are few.
CREATE VIEW typos AS
SELECT p.old_word AS misspelling, p.correction, p.slip, e.context,
       c.project, e.path, e.line, e.directory, e.file_type,
       c.author, c.date, c.announced, c.landed,
       e.old_line, e.new_line, e.old_column, e.new_column, e.new_word, e.change_id, e.pair_id,
       c.sha, c.url, e.old_line_number, e.edit_id
FROM _pair p
CROSS JOIN edits e ON e.pair_id = p.id
JOIN changes c ON c.id = e.change_id
WHERE p.verdict = 'accepted' AND e.counted;

-- Several sources may hold a fix and have traced it, so one of their origins is chosen. They differ
-- only in the author's name, which comes from each source's .mailmap.
CREATE VIEW origins AS
SELECT pe.change_id, pe.pair_id, p.old_word AS misspelling, e.path, e.line, o.sha, o.author,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.date, 'unixepoch') AS date,
       CASE WHEN s.date - o.date > -86400 THEN (s.date - o.date) / 86400 END AS days,
       pe.edit_id
FROM _pair p
CROSS JOIN _pair_edit pe ON pe.pair_id = p.id
JOIN _edit e ON e.id = pe.edit_id
JOIN _sighting s ON s.id = e.sighting_id
LEFT JOIN _origin o ON o.rowid = (
    SELECT rowid FROM _origin
    WHERE (fix, path, old_line_number, old_column, old_word)
        = (s.sha, e.path, e.old_line_number, e.old_column, e.old_word)
    ORDER BY author, sha LIMIT 1)
WHERE p.verdict = 'accepted' AND pe.counted;

CREATE VIEW dictionary AS
SELECT misspelling, correction, fixes, occurrences, confidence,
       strftime('%Y-%m-%dT%H:%M:%SZ', first_seen, 'unixepoch') AS first_seen,
       strftime('%Y-%m-%dT%H:%M:%SZ', last_seen, 'unixepoch') AS last_seen,
       automatic, alternatives
FROM _entry
ORDER BY misspelling, id;

-- A phrase that a review accepted is listed whether or not a fix made it.
CREATE VIEW phrases AS
SELECT phrase, correction, fixes, confidence,
       strftime('%Y-%m-%dT%H:%M:%SZ', first_seen, 'unixepoch') AS first_seen,
       strftime('%Y-%m-%dT%H:%M:%SZ', last_seen, 'unixepoch') AS last_seen
FROM (SELECT phrase, correction, fixes, confidence, first_seen, last_seen
      FROM _phrase p
      WHERE NOT EXISTS (SELECT 1 FROM _review r
                        WHERE r.misspelling = p.phrase AND lower(r.correction) IN ('', p.correction))
      UNION ALL
      SELECT r.misspelling, r.correction, coalesce(p.fixes, 0), 1.0, p.first_seen, p.last_seen
      FROM _review r
      LEFT JOIN _phrase p ON p.phrase = r.misspelling AND p.correction = lower(r.correction)
      WHERE r.accepted AND instr(r.misspelling, ' '))
ORDER BY phrase, confidence < 1, fixes DESC, correction;

-- `shared` is the number of letters with which both words start.
CREATE VIEW slips AS
SELECT typed, meant,
       substr(substr(lower(correction), 1, shared), -1) AS letter_before,
       substr(lower(correction), shared + length(meant) + 1, 1) AS letter_after,
       slip, count(*) AS pairs, sum(fixes) AS fixes, min(old_word) AS example
FROM (SELECT *, (WITH RECURSIVE start (letters) AS (
                     SELECT 0
                     UNION ALL
                     SELECT letters + 1 FROM start
                     WHERE letters < length(old_word)
                       AND substr(old_word, letters + 1, 1) = substr(lower(correction), letters + 1, 1))
                 SELECT max(letters) FROM start) AS shared
      FROM _pair
      WHERE verdict = 'accepted' AND fixes > 0 AND old_word IN (SELECT misspelling FROM _entry))
GROUP BY 1, 2, 3, 4, 5;

CREATE VIEW reviews AS
SELECT misspelling, nullif(correction, '') AS correction,
       CASE WHEN accepted THEN 'accept' ELSE 'reject' END AS decision,
       strftime('%Y-%m-%dT%H:%M:%SZ', date / 1000, 'unixepoch') AS date
FROM _review;

CREATE VIEW problems AS
SELECT source_id, location, reason FROM _problem;
