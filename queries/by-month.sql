-- What share of each month's changes fix a typo?
-- Silent fixes are found only by `ingest --all-commits`.
WITH fixed AS (
    SELECT change_id, count(*) AS fixes FROM fixes WHERE verdict = 'accepted' GROUP BY change_id
)
SELECT substr(date, 1, 7) AS month, count(*) AS changes, count(change_id) AS fixing_changes,
       round(100.0 * count(change_id) / count(*), 2) AS percent,
       coalesce(sum(fixes), 0) AS fixes,
       coalesce(sum(fixes) FILTER (WHERE NOT announced), 0) AS silent_fixes
FROM changes LEFT JOIN fixed ON change_id = id
WHERE date IS NOT NULL
GROUP BY month
ORDER BY month;
