-- The project and the commit of the clearest fix of each entry. The order rests on content alone.
SELECT misspelling, correction, project, sha
FROM (SELECT d.misspelling, d.correction, c.project, c.sha,
             row_number() OVER (
                 PARTITION BY d.misspelling, d.correction
                 ORDER BY p.new_word <> lower(d.correction), c.announced DESC,
                          round(e.confidence, 2) DESC, c.date DESC, c.sha) AS place
      FROM dictionary d
      CROSS JOIN pairs p ON p.old_word = d.misspelling
      CROSS JOIN edits e ON e.pair_id = p.id
      CROSS JOIN changes c ON c.id = e.change_id
      WHERE p.verdict = 'accepted' AND e.counted AND c.sha IS NOT NULL
        -- A fix that wrote another misspelling supports each correction of that one.
        AND (p.correction = d.correction OR p.new_word <> lower(p.correction)))
WHERE place = 1;
