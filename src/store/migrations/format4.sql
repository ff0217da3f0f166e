-- Takes format 3 to format 4.

CREATE TABLE _retired (location TEXT PRIMARY KEY) WITHOUT ROWID;
