-- How many typos are fixed without a word about it in the log?
-- Silent fixes are found only by `ingest --all-commits`.
SELECT CASE WHEN announced THEN 'announced' ELSE 'silent' END AS kind,
       count(*) AS fixes, round(100.0 * count(*) / sum(count(*)) OVER (), 1) AS percent,
       count(DISTINCT change_id) AS changes, count(DISTINCT old_word) AS misspellings
FROM fixes
WHERE verdict = 'accepted'
GROUP BY kind
ORDER BY kind;
