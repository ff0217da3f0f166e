-- Besides misspellings, what do the patches change?
-- Every pair counts here, whatever its verdict. The example is the commonest of its class.
SELECT class, count(*) AS pairs, sum(fixes) AS fixes,
       (SELECT old_word || ' -> ' || new_word FROM pairs WHERE class = p.class
        ORDER BY old_word = '' OR new_word = '', fixes DESC, old_word, new_word) AS example
FROM pairs p
GROUP BY class
ORDER BY fixes DESC, class;
