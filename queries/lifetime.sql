-- How long does a typo live before it is fixed?
-- Needs `ingest --origins`. A typo is a misspelling that one commit wrote and another fixed, in
-- however many places. Those not yet fixed are missing, so true lifetimes are longer.
WITH lived AS (
    SELECT DISTINCT change_id, pair_id, sha, days FROM origins WHERE days IS NOT NULL
), spans (lifetime, from_days, until_days) AS (
    VALUES ('under a day', 0, 1), ('1 to 6 days', 1, 7), ('1 to 4 weeks', 7, 30),
           ('1 to 6 months', 30, 183), ('6 to 12 months', 183, 365), ('1 to 2 years', 365, 730),
           ('2 to 5 years', 730, 1826), ('5 to 10 years', 1826, 3652), ('over 10 years', 3652, 9e9)
)
SELECT lifetime, from_days, count(days) AS typos,
       round(100.0 * count(days) / sum(count(days)) OVER (), 1) AS percent,
       round(100.0 * sum(count(days)) OVER (ORDER BY from_days) / sum(count(days)) OVER (), 1)
           AS cumulative_percent
FROM spans LEFT JOIN lived ON days >= from_days AND days < until_days
WHERE EXISTS (SELECT 1 FROM lived)
GROUP BY from_days
ORDER BY from_days;
