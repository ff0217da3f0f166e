
-- Facts: the words of each repository's tree.

CREATE TABLE _tree (
    source_id INTEGER PRIMARY KEY REFERENCES _source,
    sha TEXT NOT NULL,         -- of the commit
    missing TEXT NOT NULL,     -- JSON: the blobs that the clone lacked
    readers INTEGER NOT NULL,  -- the version that counted
    root TEXT                  -- the earliest commit that was read, which forks share
);

CREATE TABLE _word (
    source_id INTEGER NOT NULL REFERENCES _tree,
    word TEXT NOT NULL,
    files INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (source_id, word)
) WITHOUT ROWID;

CREATE TRIGGER _source_deleted_with_tree AFTER DELETE ON _source BEGIN
    DELETE FROM _tree WHERE source_id = old.id;
END;
CREATE TRIGGER _tree_deleted AFTER DELETE ON _tree BEGIN
    INSERT OR IGNORE INTO _touched_word SELECT word FROM _word
    WHERE source_id = old.source_id AND word IN (SELECT old_word FROM _chain);
    DELETE FROM _word WHERE source_id = old.source_id;
END;

-- Conclusions.

ALTER TABLE _entry ADD COLUMN automatic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE _entry ADD COLUMN alternatives TEXT;

-- Until they are drawn again, no entry is automatic, and readers are warned.
UPDATE _state SET stale = 1 WHERE rules > 0;

DROP VIEW dictionary;
CREATE VIEW dictionary AS
SELECT misspelling, correction, fixes, occurrences, confidence,
       strftime('%Y-%m-%dT%H:%M:%SZ', first_seen, 'unixepoch') AS first_seen,
       strftime('%Y-%m-%dT%H:%M:%SZ', last_seen, 'unixepoch') AS last_seen,
       automatic, alternatives
FROM _entry
ORDER BY misspelling, id;

-- `shared` is the number of letters with which both words start.
CREATE VIEW slips AS
SELECT typed, meant,
       substr(substr(new_word, 1, shared), -1) AS letter_before,
       substr(new_word, shared + length(meant) + 1, 1) AS letter_after,
       slip, count(*) AS pairs, sum(fixes) AS fixes, min(old_word) AS example
FROM (SELECT *, (WITH RECURSIVE start (letters) AS (
                     SELECT 0
                     UNION ALL
                     SELECT letters + 1 FROM start
                     WHERE letters < length(old_word)
                       AND substr(old_word, letters + 1, 1) = substr(new_word, letters + 1, 1))
                 SELECT max(letters) FROM start) AS shared
      FROM _pair
      WHERE verdict = 'accepted' AND fixes > 0 AND old_word IN (SELECT misspelling FROM _entry))
GROUP BY 1, 2, 3, 4, 5;
