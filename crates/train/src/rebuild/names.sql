-- The entries whose correction is a word of some author's name, with that word.
WITH RECURSIVE parts (word, rest) AS (
    SELECT '', author || ' ' FROM (SELECT DISTINCT lower(author) AS author FROM changes)
    UNION
    SELECT substr(rest, 1, instr(rest, ' ') - 1), substr(rest, instr(rest, ' ') + 1)
    FROM parts WHERE rest <> ''
)
SELECT misspelling, replace(lower(correction), '''s', '') AS name
FROM dictionary
WHERE name IN (SELECT word FROM parts);
