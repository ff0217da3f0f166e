-- Which misspellings were fixed, yet are no entries of the dictionary?
-- Their fixes count in every total. A checker must not flag them, for the reason given.
SELECT old_word AS misspelling, correction, sum(fixes) AS fixes, max(confidence) AS confidence,
       min(slip) AS slip, date(max(last_fixed)) AS last_fixed, min(reason) AS reason
FROM (SELECT *, (SELECT max(date) FROM fixes WHERE pair_id = p.id) AS last_fixed
      FROM pairs p
      WHERE verdict = 'accepted' AND fixes > 0
        AND old_word NOT IN (SELECT misspelling FROM dictionary))
GROUP BY old_word, correction
ORDER BY fixes DESC, misspelling, correction;
