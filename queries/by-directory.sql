-- In which directories are the most typos fixed?
-- A fix that spans two directories counts in both. Subdirectories count apart.
SELECT project, directory, count(DISTINCT change_id || ' ' || pair_id) AS fixes,
       count(DISTINCT path) AS files
FROM typos
GROUP BY project, directory
ORDER BY fixes DESC, project, directory
LIMIT 50;
