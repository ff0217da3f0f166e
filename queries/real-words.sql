-- Which real words are written in place of which?
-- A list of words cannot catch these. Only announced fixes count: other changes swap similar
-- words for reasons of their own.
SELECT old_word AS written, new_word AS meant, count(*) AS fixes
FROM fixes
WHERE class = 'real-word' AND announced
GROUP BY old_word, new_word
ORDER BY fixes DESC, written, meant
LIMIT 50;
