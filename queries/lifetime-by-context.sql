-- Do typos live longer in prose, comments, strings or identifiers?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
WITH lived AS (
    SELECT DISTINCT change_id, pair_id, o.sha, days, context
    FROM origins o JOIN typos USING (change_id, pair_id, path, line)
    WHERE days IS NOT NULL
)
SELECT context, count(*) AS typos,
       min(days) FILTER (WHERE share >= 0.25) AS lower_quartile_days,
       min(days) FILTER (WHERE share >= 0.5) AS median_days,
       min(days) FILTER (WHERE share >= 0.75) AS upper_quartile_days
FROM (SELECT *, cume_dist() OVER (PARTITION BY context ORDER BY days) AS share FROM lived)
GROUP BY context
ORDER BY typos DESC, context;
