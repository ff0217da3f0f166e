-- Which words are misspelled in the most ways?
-- Each word's misspellings are listed commonest first.
SELECT correction AS word, count(*) AS ways, sum(fixes) AS fixes,
       group_concat(misspelling, ', ') AS misspellings
FROM (SELECT * FROM dictionary ORDER BY correction, fixes DESC, misspelling)
GROUP BY correction
HAVING ways > 1
ORDER BY ways DESC, fixes DESC, word
LIMIT 50;
