-- Which pairs came closest to the dictionary without entering it?
-- `typomine review` steps through them.
SELECT old_word, new_word, fixes, round(confidence, 2) AS confidence, reason
FROM pairs
WHERE verdict = 'doubtful'
ORDER BY pairs.confidence DESC, fixes DESC, old_word, new_word
LIMIT 50;
