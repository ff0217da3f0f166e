-- What share of typos do their own authors fix, and how soon?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
-- Authors are compared by name, after .mailmap, so one person with two names counts as two.
WITH lived AS (
    SELECT DISTINCT change_id, pair_id, o.sha, days,
           CASE WHEN o.author = c.author THEN 'its author' ELSE 'someone else' END AS fixed_by
    FROM origins o JOIN changes c ON c.id = change_id
    WHERE days IS NOT NULL AND o.author IS NOT NULL AND c.author IS NOT NULL
)
SELECT fixed_by, count(*) AS typos,
       round(100.0 * count(*) / sum(count(*)) OVER (), 1) AS percent,
       min(days) FILTER (WHERE share >= 0.5) AS median_days
FROM (SELECT *, cume_dist() OVER (PARTITION BY fixed_by ORDER BY days) AS share FROM lived)
GROUP BY fixed_by
ORDER BY fixed_by;
