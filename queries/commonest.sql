-- Which misspellings are fixed most often?
-- One change that corrects a word in thirty places is one fix and thirty occurrences.
SELECT misspelling, correction, fixes, occurrences
FROM dictionary
WHERE fixes > 0
ORDER BY fixes DESC, occurrences DESC, misspelling, correction
LIMIT 50;
