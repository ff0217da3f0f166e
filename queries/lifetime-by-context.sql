-- Do typos live longer in prose, comments, strings or identifiers?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
-- A fix is traced if the commit that wrote the word is known for at least one of its places.
WITH written AS (
    SELECT DISTINCT change_id, pair_id, o.sha, days, context
    FROM origins o JOIN typos USING (change_id, pair_id, edit_id)
), lived AS (
    SELECT *, cume_dist() OVER (PARTITION BY context ORDER BY days) AS share
    FROM written WHERE days IS NOT NULL
), coverage AS (
    SELECT context, count(*) AS fixes, sum(is_traced) AS traced_fixes
    FROM (SELECT context, count(days) > 0 AS is_traced
          FROM written GROUP BY context, change_id, pair_id)
    GROUP BY context
)
SELECT context, count(days) AS typos,
       min(days) FILTER (WHERE share >= 0.25) AS lower_quartile_days,
       min(days) FILTER (WHERE share >= 0.5) AS median_days,
       min(days) FILTER (WHERE share >= 0.75) AS upper_quartile_days,
       fixes, traced_fixes, round(100.0 * traced_fixes / fixes, 1) AS traced_percent
FROM coverage LEFT JOIN lived USING (context)
WHERE EXISTS (SELECT 1 FROM lived)
GROUP BY context
ORDER BY typos DESC, context;
