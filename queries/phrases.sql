-- Which phrases of real words are wrong wherever they stand?
-- `typomine show "PHRASE"` explains one. A phrase with no fixes was accepted in a review.
SELECT phrase, correction, fixes, round(confidence, 2) AS confidence, date(last_seen) AS last_fixed
FROM phrases
ORDER BY fixes DESC, phrase, correction
LIMIT 50;
