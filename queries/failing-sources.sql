-- Which sources fail, and since when?
-- A source is listed until a run reads it or `forget` names it. `error` is that of its last failure.
WITH tries AS MATERIALIZED (
    -- Runs that were merged from shards have ids out of order, so they are numbered by time.
    SELECT s.location, s.error, r.started, r.turn, s.status = 'failed' AND r.command <> 'forget' AS failed
    FROM (SELECT id, command, started, row_number() OVER (ORDER BY started, id) AS turn FROM runs) r
    JOIN run_sources s ON s.run_id = r.id
), latest AS MATERIALIZED (
    SELECT location, max(turn) AS turn FROM tries WHERE NOT failed GROUP BY location
), recovery AS MATERIALIZED (
    -- A folder or an archive's index is no source itself. It has recovered when something under it is read.
    SELECT f.location,
           (SELECT max(turn) FROM latest l
            WHERE l.location = f.location
               OR instr(l.location || '/', rtrim(f.location, '/') || '/') = 1
                  AND f.location NOT IN (SELECT location FROM sources)) AS turn
    FROM (SELECT DISTINCT location FROM tries WHERE failed) f
)
SELECT location, min(started) AS failing_since, max(started) AS last_tried, count(*) AS failures,
       min(last_error) AS error
FROM (SELECT t.*, first_value(t.error) OVER (PARTITION BY location ORDER BY t.turn DESC) AS last_error
      FROM tries t JOIN recovery r USING (location)
      WHERE t.failed AND t.turn >= coalesce(r.turn, 0))
GROUP BY location
ORDER BY failing_since, location;
