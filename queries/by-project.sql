-- What share of each project's changes fix a typo?
-- A high share can mean careless writers or careful readers.
-- `percent` is too low unless every change was `searched`, which takes `ingest --all-commits`.
-- Compare rows by `announced_percent`, of all changes, and by `silent_percent`, of the searched
-- changes that announce no fix.
WITH fixed AS (
    SELECT change_id, count(*) AS fixes FROM fixes WHERE verdict = 'accepted' GROUP BY change_id
)
SELECT project, count(*) AS changes, count(change_id) AS fixing_changes,
       round(100.0 * count(change_id) / count(*), 2) AS percent,
       coalesce(sum(fixes), 0) AS fixes,
       coalesce(sum(fixes) FILTER (WHERE NOT announced), 0) AS silent_fixes,
       sum(searched) AS searched,
       round(100.0 * count(change_id) FILTER (WHERE announced) / count(*), 2) AS announced_percent,
       round(100.0 * count(change_id) FILTER (WHERE NOT announced)
             / count(*) FILTER (WHERE searched AND NOT announced), 2) AS silent_percent
FROM changes LEFT JOIN fixed ON change_id = id
GROUP BY project
ORDER BY fixes DESC, changes DESC, project;
