-- Which slips are made most often, and between which letters?
-- A slip reads as the letters around [typed|meant]: recieve is c[ie|ei]v.
SELECT letter_before || '[' || typed || '|' || meant || ']' || letter_after AS place,
       slip, pairs, fixes, example
FROM slips
WHERE slip <> 'several'
ORDER BY pairs DESC, fixes DESC, place
LIMIT 50;
