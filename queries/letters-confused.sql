-- Which letter is typed in place of which?
-- Only misspellings that differ from their correction in one letter, with the commonest of each.
SELECT typed, meant, sum(fixes) AS fixes, example
FROM (SELECT typed, meant, fixes,
             first_value(old_word || ' -> ' || correction)
                 OVER (PARTITION BY typed, meant ORDER BY fixes DESC, old_word) AS example
      FROM pairs
      WHERE verdict = 'accepted' AND fixes > 0 AND typed GLOB '[a-z]' AND meant GLOB '[a-z]')
GROUP BY typed, meant
ORDER BY fixes DESC, typed, meant;
