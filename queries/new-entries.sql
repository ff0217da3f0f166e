-- Which entries and phrases did the last run add to the dictionary?
-- For an earlier run, put its id in the place of the subquery. `export --new-in` writes the same
-- entries, and with `--phrases` the same phrases.
SELECT misspelling, correction, d.fixes, round(d.confidence, 2) AS confidence
FROM run_entries e
JOIN (SELECT misspelling, correction, fixes, confidence FROM dictionary
      UNION ALL
      SELECT phrase, correction, fixes, confidence FROM phrases) d USING (misspelling, correction)
WHERE e.run_id = (SELECT max(id) FROM runs) AND e.change = 'added'
ORDER BY d.fixes DESC, misspelling, correction;
