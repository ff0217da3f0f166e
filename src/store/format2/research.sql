-- Origins, the project of a whole source, and the views that show them.

-- Of a database of format 1, `old_line_numbers.rs` fills it in.
ALTER TABLE _edit ADD COLUMN old_line_number INTEGER;

-- Facts: the commit that wrote a word which the commit `fix` replaced. The key is the word's
-- place and no id, so that a row outlives the finding of edits again and the rereading of items.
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

-- The repositories that were ever read with --origins.
CREATE TABLE _traced (source_id INTEGER PRIMARY KEY REFERENCES _source);

-- What a whole source is called. A sighting keeps the name that it gave itself.
CREATE TABLE _project (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    given TEXT,      -- with --project
    commonest TEXT,  -- among a repository's commits
    url TEXT         -- of a repository, or of the one that it was cloned from
);

CREATE TRIGGER _source_deleted_with_origins AFTER DELETE ON _source BEGIN
    DELETE FROM _origin WHERE source_id = old.id;
    DELETE FROM _traced WHERE source_id = old.id;
    DELETE FROM _project WHERE source_id = old.id;
END;

DROP VIEW changes;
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

DROP VIEW edits;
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
       e.old_line_number
FROM _pair_edit pe
JOIN _edit e ON e.id = pe.edit_id
JOIN _pair p ON p.id = pe.pair_id;

-- CROSS JOIN starts from the accepted pairs, which are few.
DROP VIEW typos;
CREATE VIEW typos AS
SELECT p.old_word AS misspelling, p.correction, p.slip, e.context,
       c.project, e.path, e.line, e.directory, e.file_type,
       c.author, c.date, c.announced, c.landed,
       e.old_line, e.new_line, e.old_column, e.new_column, e.new_word, e.change_id, e.pair_id,
       c.sha, c.url, e.old_line_number
FROM _pair p
CROSS JOIN edits e ON e.pair_id = p.id
JOIN changes c ON c.id = e.change_id
WHERE p.verdict = 'accepted' AND e.counted;

-- Any source that holds the fix may have traced it. Theirs differ only by their .mailmap.
CREATE VIEW origins AS
SELECT pe.change_id, pe.pair_id, p.old_word AS misspelling, e.path, e.line, o.sha, o.author,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.date, 'unixepoch') AS date,
       CASE WHEN s.date - o.date > -86400 THEN (s.date - o.date) / 86400 END AS days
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
