-- Takes format 2 to format 3.

CREATE TABLE _phrase (
    pair_id INTEGER NOT NULL,
    phrase TEXT NOT NULL,
    correction TEXT NOT NULL,
    fixes INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_seen INTEGER,
    last_seen INTEGER,
    PRIMARY KEY (pair_id, phrase, correction)
) WITHOUT ROWID;
