-- Who fixes the most typos?
-- These are the people who corrected them, not the people who made them.
SELECT author, count(*) AS fixes, count(DISTINCT change_id) AS changes
FROM fixes
WHERE verdict = 'accepted' AND author IS NOT NULL
GROUP BY author
ORDER BY fixes DESC, author
LIMIT 50;
