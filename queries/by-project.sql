-- What share of each project's changes fix a typo?
-- A high share can mean careless writers or careful readers.
WITH fixed AS (
    SELECT change_id, count(*) AS fixes FROM fixes WHERE verdict = 'accepted' GROUP BY change_id
)
SELECT project, count(*) AS changes, count(change_id) AS fixing_changes,
       round(100.0 * count(change_id) / count(*), 2) AS percent,
       coalesce(sum(fixes), 0) AS fixes,
       coalesce(sum(fixes) FILTER (WHERE NOT announced), 0) AS silent_fixes
FROM changes LEFT JOIN fixed ON change_id = id
GROUP BY project
ORDER BY fixes DESC, changes DESC, project;
