-- The public views. docs/sql.md describes every column.

CREATE VIEW sources AS
SELECT id, kind, location FROM _source;

CREATE VIEW messages AS
SELECT id, message_id, in_reply_to, list, subject, author,
       strftime('%Y-%m-%dT%H:%M:%SZ', date, 'unixepoch') AS date, kind
FROM _mail
WHERE id NOT IN (SELECT id FROM _same_mail);

CREATE VIEW changes AS
SELECT s.id, s.project,
       coalesce(c.revision, s.revision) AS revision,
       coalesce(c.sha, s.sha) AS sha,
       s.author,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.date, 'unixepoch') AS date,
       s.log,
       coalesce(c.announced, s.announced) AS announced,
       s.role IN ('commit', 'commit-mail') AS landed,
       coalesce(c.reverted, 0) AS reverted,
       coalesce(c.url, s.url) AS url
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
       END AS file_type
FROM _pair_edit pe
JOIN _edit e ON e.id = pe.edit_id
JOIN _pair p ON p.id = pe.pair_id;

CREATE VIEW pairs AS
SELECT id, old_word, new_word, class, fixes, confidence, verdict, reason, correction,
       slip, typed, meant
FROM _pair;

-- A fix is stood for by its first edit. With GROUP BY, every query would read all the edits.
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

-- CROSS JOIN starts from the accepted pairs, which are few.
CREATE VIEW typos AS
SELECT p.old_word AS misspelling, p.correction, p.slip, e.context,
       c.project, e.path, e.line, e.directory, e.file_type,
       c.author, c.date, c.announced, c.landed,
       e.old_line, e.new_line, e.old_column, e.new_column, e.new_word, e.change_id, e.pair_id
FROM _pair p
CROSS JOIN edits e ON e.pair_id = p.id
JOIN changes c ON c.id = e.change_id
WHERE p.verdict = 'accepted' AND e.counted;

CREATE VIEW dictionary AS
SELECT misspelling, correction, fixes, occurrences, confidence,
       strftime('%Y-%m-%dT%H:%M:%SZ', first_seen, 'unixepoch') AS first_seen,
       strftime('%Y-%m-%dT%H:%M:%SZ', last_seen, 'unixepoch') AS last_seen
FROM _entry
ORDER BY id;

CREATE VIEW reviews AS
SELECT misspelling, nullif(correction, '') AS correction,
       CASE WHEN accepted THEN 'accept' ELSE 'reject' END AS decision,
       strftime('%Y-%m-%dT%H:%M:%SZ', date / 1000, 'unixepoch') AS date
FROM _review;

CREATE VIEW problems AS
SELECT source_id, location, reason FROM _problem;
