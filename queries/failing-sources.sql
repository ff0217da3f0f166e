-- Which sources fail, and since when?
-- A source is listed until a run reads it, or `retire` or `forget` names it.
-- `error` is that of its last failure.
WITH turns AS MATERIALIZED (
    -- Runs that were merged from shards have ids out of order, so they are numbered by time.
    SELECT id, command, started, options, row_number() OVER (ORDER BY started, id) AS turn FROM runs
), tries AS MATERIALIZED (
    SELECT s.location, s.error, r.started, r.turn,
           s.status = 'failed' AND r.command NOT IN ('forget', 'retire') AS failed
    FROM turns r JOIN run_sources s ON s.run_id = r.id
    UNION ALL
    -- A list of sources has a row of its own only in the runs that could not read it.
    SELECT json_extract(options, '$.from'), NULL, started, turn, 0 FROM turns r
    WHERE json_extract(options, '$.from') NOT IN (
        SELECT location FROM run_sources WHERE run_id = r.id AND status = 'failed' UNION ALL SELECT '')
), latest AS MATERIALIZED (
    SELECT location, max(turn) AS turn FROM tries WHERE NOT failed GROUP BY location
), recovery AS MATERIALIZED (
    -- A folder or an archive's index is no source itself. It has recovered when something under it is read.
    SELECT f.location,
           (SELECT max(turn) FROM latest l
            WHERE l.location = f.location
               OR instr(replace(l.location, '\', '/') || '/', rtrim(replace(f.location, '\', '/'), '/') || '/') = 1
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
