-- How much was read, and what was learned from it?
-- A fix is one misspelling corrected by one change, in however many places. An entry is one
-- misspelling with one correction, so a misspelling can have several.
SELECT (SELECT count(*) FROM sources) AS sources,
       (SELECT count(*) FROM messages) AS messages,
       changes, announced_changes,
       (SELECT count(*) FROM edits) AS edits,
       (SELECT count(*) FROM pairs) AS pairs,
       fixing_changes, fixes,
       (SELECT count(*) FROM dictionary) AS entries,
       (SELECT count(*) FROM pairs WHERE verdict = 'doubtful') AS doubtful,
       (SELECT count(*) FROM problems) AS problems,
       first_date, last_date, searched_changes,
       (SELECT count(DISTINCT misspelling) FROM dictionary) AS misspellings
FROM (SELECT count(*) AS changes, count(*) FILTER (WHERE announced) AS announced_changes,
             min(date) AS first_date, max(date) AS last_date,
             count(*) FILTER (WHERE searched) AS searched_changes
      FROM changes),
     (SELECT count(DISTINCT change_id) AS fixing_changes, count(*) AS fixes
      FROM fixes WHERE verdict = 'accepted');
