-- How many typos are fixed without a word about it in the log?
-- Silent fixes are found only in the changes that `ingest --all-commits` searched. Unless
-- `searched` equals `all_changes` in both rows, `percent` understates them.
WITH looked_at AS (
    SELECT announced, count(*) AS all_changes, sum(searched) AS searched
    FROM changes GROUP BY announced
)
SELECT CASE WHEN announced THEN 'announced' ELSE 'silent' END AS kind,
       count(*) AS fixes, round(100.0 * count(*) / sum(count(*)) OVER (), 1) AS percent,
       count(DISTINCT change_id) AS changes, count(DISTINCT old_word) AS misspellings,
       all_changes, searched
FROM fixes JOIN looked_at USING (announced)
WHERE verdict = 'accepted'
GROUP BY kind
ORDER BY kind;
