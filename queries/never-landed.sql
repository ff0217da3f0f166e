-- Which fixes were proposed, and never seen to land?
-- These typos may still be there, unless the commit is in a source that was not read.
SELECT DISTINCT misspelling, correction, project, path, date(date) AS proposed, author
FROM typos
WHERE NOT landed
ORDER BY proposed DESC, misspelling, correction, project, path, author;
