-- One item in 64, by which a fork finds the sources that have already diffed its commits.
-- An index of all items would slow every ingest down.
CREATE INDEX _item_sample ON _item (digest) WHERE digest & 63 = 0;
