-- Does the rate at which typos are written fall?
-- Needs `ingest --origins`, and counts the changes of traced projects alone. Typos not yet fixed
-- are missing, and late years lack the most. So the rate is of those fixed within a year, which is
-- complete for all but the last two rows. Silent fixes count only where changes were `searched`.
WITH written AS (
    SELECT DISTINCT change_id, pair_id, o.sha, o.date, days, project
    FROM origins o JOIN changes c ON c.id = change_id
    WHERE days IS NOT NULL
), yearly AS (
    SELECT CAST(substr(date, 1, 4) AS INTEGER) AS year, count(*) AS typos,
           sum(days < 365) AS fixed_within_a_year
    FROM written GROUP BY year
)
SELECT year, changes, searched, coalesce(typos, 0) AS typos,
       coalesce(fixed_within_a_year, 0) AS fixed_within_a_year,
       round(1000.0 * coalesce(fixed_within_a_year, 0) / changes, 1) AS per_thousand_changes
FROM (SELECT CAST(substr(date, 1, 4) AS INTEGER) AS year,
             count(*) AS changes, sum(searched) AS searched
      FROM changes
      WHERE landed AND date IS NOT NULL AND project IN (SELECT project FROM written)
      GROUP BY year)
LEFT JOIN yearly USING (year)
ORDER BY year;
