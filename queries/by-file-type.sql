-- In which types of file are the most typos fixed?
-- A fix that spans two types counts in both.
SELECT file_type, count(DISTINCT change_id || ' ' || pair_id) AS fixes,
       count(DISTINCT misspelling) AS misspellings
FROM typos
GROUP BY file_type
ORDER BY fixes DESC, file_type
LIMIT 50;
