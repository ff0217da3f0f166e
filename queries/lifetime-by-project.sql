-- How long do typos live in each project, and how many do their own authors fix?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
-- A fix is traced if the commit that wrote the word is known for at least one of its places.
-- A young project cannot have old typos.
WITH written AS (
    SELECT DISTINCT change_id, pair_id, o.sha, days, project, o.author = c.author AS is_own
    FROM origins o JOIN changes c ON c.id = change_id
), lived AS (
    SELECT *, cume_dist() OVER (PARTITION BY project ORDER BY days) AS share
    FROM written WHERE days IS NOT NULL
), coverage AS (
    SELECT project, count(*) AS fixes, sum(is_traced) AS traced_fixes
    FROM (SELECT project, count(days) > 0 AS is_traced FROM written GROUP BY change_id, pair_id)
    GROUP BY project
)
SELECT c.project, count(days) AS typos,
       min(days) FILTER (WHERE share >= 0.25) AS lower_quartile_days,
       min(days) FILTER (WHERE share >= 0.5) AS median_days,
       min(days) FILTER (WHERE share >= 0.75) AS upper_quartile_days,
       round(100.0 * avg(is_own), 1) AS self_fixed_percent,
       fixes, traced_fixes, round(100.0 * traced_fixes / fixes, 1) AS traced_percent
FROM coverage c LEFT JOIN lived ON lived.project IS c.project
WHERE EXISTS (SELECT 1 FROM lived)
GROUP BY c.project
ORDER BY typos DESC, c.project;
