-- What is the median life of a typo, and how many of the fixes does it rest on?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
-- A fix is traced if the commit that wrote the word is known for at least one of its places.
WITH written AS (
    SELECT DISTINCT change_id, pair_id, sha, days FROM origins
), lived AS (
    SELECT days, cume_dist() OVER (ORDER BY days) AS share FROM written WHERE days IS NOT NULL
)
SELECT *, round(100.0 * traced_fixes / fixes, 1) AS traced_percent
FROM (SELECT count(*) AS typos,
             min(days) FILTER (WHERE share >= 0.25) AS lower_quartile_days,
             min(days) FILTER (WHERE share >= 0.5) AS median_days,
             min(days) FILTER (WHERE share >= 0.75) AS upper_quartile_days
      FROM lived),
     (SELECT count(*) AS fixes, sum(is_traced) AS traced_fixes
      FROM (SELECT count(days) > 0 AS is_traced FROM written GROUP BY change_id, pair_id))
WHERE typos > 0;
