-- Are typos fixed in prose, comments, strings or identifiers?
-- A fix that spans two contexts counts in both. `spread` is the occurrences per fix: a
-- misspelled identifier is repeated wherever it is used.
SELECT context, count(*) AS fixes, sum(occurrences) AS occurrences,
       round(avg(occurrences), 1) AS spread
FROM (SELECT context, count(*) AS occurrences FROM typos GROUP BY context, change_id, pair_id)
GROUP BY context
ORDER BY fixes DESC, context;
