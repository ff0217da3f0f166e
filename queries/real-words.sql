-- Which real words are written in place of which?
-- A list of words cannot catch these. Only announced fixes count: other changes swap similar
-- words for reasons of their own. From a confidence of 0.8, most pairs are real corrections.
SELECT f.old_word AS written, f.new_word AS meant, count(*) AS fixes,
       round(confidence, 2) AS confidence
FROM fixes f JOIN pairs p ON p.id = pair_id
WHERE f.class = 'real-word' AND announced
GROUP BY written, meant
ORDER BY count(*) DESC, written, meant
LIMIT 50;
