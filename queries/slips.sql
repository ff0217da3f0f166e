-- What kinds of slip make the misspellings?
-- The example is the most often fixed of its kind.
SELECT slip, sum(fixes) AS fixes,
       round(100.0 * sum(fixes) / sum(sum(fixes)) OVER (), 1) AS percent,
       count(*) AS pairs, example
FROM (SELECT slip, fixes,
             first_value(old_word || ' -> ' || correction)
                 OVER (PARTITION BY slip ORDER BY fixes DESC, old_word, new_word) AS example
      FROM pairs
      WHERE verdict = 'accepted' AND fixes > 0 AND slip IS NOT NULL)
GROUP BY slip
ORDER BY fixes DESC, slip;
