-- To which lists were the patches mailed that were never seen to land?
-- A patch that went to several lists counts for the first of them in the alphabet.
WITH mailed AS (
    SELECT change_id, min(list) AS list
    FROM sightings LEFT JOIN messages m ON m.id = message
    WHERE role NOT IN ('commit', 'commit-mail')
    GROUP BY change_id
)
SELECT list, project, count(*) AS patches
FROM mailed CROSS JOIN changes c ON c.id = change_id
WHERE NOT landed
GROUP BY list, project
ORDER BY patches DESC, list, project;
