-- How long do typos live in each project, and how many do their own authors fix?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
-- A young project cannot have old typos.
WITH lived AS (
    SELECT DISTINCT change_id, pair_id, o.sha, days, project, o.author = c.author AS is_own
    FROM origins o JOIN changes c ON c.id = change_id
    WHERE days IS NOT NULL
)
SELECT project, count(*) AS typos,
       min(days) FILTER (WHERE share >= 0.25) AS lower_quartile_days,
       min(days) FILTER (WHERE share >= 0.5) AS median_days,
       min(days) FILTER (WHERE share >= 0.75) AS upper_quartile_days,
       round(100.0 * avg(is_own), 1) AS self_fixed_percent
FROM (SELECT *, cume_dist() OVER (PARTITION BY project ORDER BY days) AS share FROM lived)
GROUP BY project
ORDER BY typos DESC, project;
