-- AUTOINCREMENT, so that the id of a deleted result never comes to mean another.
CREATE TABLE results (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    record TEXT NOT NULL,
    -- Changes whenever a server takes the run over. A write under any other value is refused.
    owner INTEGER NOT NULL,
    beat_at INTEGER NOT NULL,
    stop_asked INTEGER NOT NULL DEFAULT 0
);

-- Rows are ordered by slot, then by arrival. A harvest gives each of its pages a slot.
CREATE TABLE rows (
    key INTEGER PRIMARY KEY,
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    cells TEXT NOT NULL
);
CREATE INDEX rows_in_order ON rows (result, slot);

CREATE TABLE failures (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    failure TEXT NOT NULL
);
CREATE INDEX failures_in_order ON failures (result, slot);

-- The next two tables are the only ones that hold whole addresses.
CREATE TABLE recipes (
    result INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE,
    job TEXT NOT NULL,
    cursor TEXT
);

CREATE TABLE addresses (
    row INTEGER PRIMARY KEY REFERENCES rows ON DELETE CASCADE,
    link TEXT,
    source TEXT NOT NULL
);

CREATE TABLE site_memory (site TEXT, label TEXT, fingerprint TEXT, used_at INTEGER, PRIMARY KEY (site, label));
