-- Which typos were fixed in a file, and later had to be fixed there again?
-- Either the typo came back or the first fix missed a copy: the fixes alone cannot tell.
SELECT misspelling, correction, project, path, count(DISTINCT change_id) AS fixes,
       date(min(date)) AS first_fixed, date(max(date)) AS last_fixed
FROM typos
WHERE landed
GROUP BY misspelling, correction, project, path
HAVING last_fixed > first_fixed
ORDER BY fixes DESC, julianday(last_fixed) - julianday(first_fixed) DESC,
         misspelling, correction, project, path
LIMIT 50;
