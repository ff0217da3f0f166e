-- What could not be read?
-- One row for each source and cause. The `problems` view has every item.
SELECT s.location AS source, p.reason, count(*) AS items, min(p.location) AS example
FROM problems p JOIN sources s ON s.id = p.source_id
GROUP BY s.location, p.reason
ORDER BY items DESC, source, reason;
