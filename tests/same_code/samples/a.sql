-- @S
CREATE TABLE a (b);
INSERT INTO a VALUES ('it''s
-- @S
'), ('\'), ('/* @S */');
