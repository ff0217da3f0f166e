-- Which misspellings have more than one correction?
-- A spell checker can flag these, but only a reader can fix them.
SELECT misspelling, sum(fixes) AS fixes,
       group_concat(correction || ' (' || fixes || ')', ', ') AS corrections
FROM (SELECT * FROM dictionary ORDER BY misspelling, fixes DESC, correction)
GROUP BY misspelling
HAVING count(*) > 1
ORDER BY fixes DESC, misspelling;
