-- Which words are misspelled in the most ways?
-- Each word's misspellings are listed commonest first. Those that are no entries count too.
WITH misspelled AS (
    SELECT misspelling, correction, fixes FROM dictionary
    UNION ALL
    SELECT old_word, correction, sum(fixes) FROM pairs
    WHERE verdict = 'accepted' AND fixes > 0
      AND old_word NOT IN (SELECT misspelling FROM dictionary)
    GROUP BY old_word, correction
)
SELECT correction AS word, count(*) AS ways, sum(fixes) AS fixes,
       group_concat(misspelling, ', ') AS misspellings
FROM (SELECT * FROM misspelled ORDER BY correction, fixes DESC, misspelling)
GROUP BY correction
HAVING ways > 1
ORDER BY ways DESC, fixes DESC, word
LIMIT 50;
