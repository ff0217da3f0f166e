-- Which sources have gone quiet?
-- These were read without error, and had nothing new, in every run since `last_new`. That is null
-- if no recorded run found anything new.
WITH tries AS MATERIALIZED (
    SELECT s.location, s.new_items, s.status, r.started, r.turn
    FROM (SELECT id, started, row_number() OVER (ORDER BY started, id) AS turn
          FROM runs WHERE command IN ('ingest', 'mine')) r
    JOIN run_sources s ON s.run_id = r.id
    WHERE s.location IN (SELECT location FROM sources WHERE NOT retired)
), latest AS (
    SELECT location, max(iif(new_items > 0, turn, 0)) AS new_turn,
           max(iif(new_items > 0, started, NULL)) AS last_new,
           max(iif(status = 'failed', turn, 0)) = max(turn) AS is_failing
    FROM tries GROUP BY location
)
SELECT location, last_new, max(started) AS last_read, count(*) AS quiet_runs,
       CAST(julianday(max(started)) - julianday(coalesce(last_new, min(started))) AS INTEGER) AS quiet_days
FROM latest JOIN tries USING (location)
WHERE turn > new_turn AND status NOT IN ('failed', 'retired') AND NOT is_failing
GROUP BY location
ORDER BY quiet_days DESC, quiet_runs DESC, location
LIMIT 50;
