-- Journalled tables have an AUTOINCREMENT id, so that an id in the undo journal is never reused.
-- Their foreign keys are deferred, so that undo may restore rows in any order.

CREATE TABLE game (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    code       TEXT NOT NULL UNIQUE,
    definition TEXT NOT NULL, -- JSON, shaped like game.toml
    base       TEXT           -- the definition as last imported, which tells the user's edits apart
) STRICT;

CREATE TABLE printing (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id   INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    name      TEXT NOT NULL,
    set_code  TEXT NOT NULL,
    number    TEXT NOT NULL,
    source_id TEXT NOT NULL,
    fields    TEXT NOT NULL,              -- a JSON object of strings
    own       INTEGER NOT NULL,           -- typed in by the user, so never touched by an update
    base      TEXT,                       -- JSON: the imported card, once the user has edited it
    removed   INTEGER NOT NULL DEFAULT 0, -- kept, so that an update does not bring the card back
    front     INTEGER REFERENCES image DEFERRABLE INITIALLY DEFERRED,
    back      INTEGER REFERENCES image DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX printing_by_game ON printing (game_id);

-- Scans live in the database, so that backups and transactions cover them. They never change.
CREATE TABLE image (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    bytes  BLOB NOT NULL
) STRICT;

CREATE TABLE holding (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id     INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    printing_id INTEGER REFERENCES printing DEFERRABLE INITIALLY DEFERRED,
    sealed      INTEGER NOT NULL,
    name        TEXT NOT NULL, -- name, set, number and source id are as typed
    set_code    TEXT NOT NULL,
    number      TEXT NOT NULL,
    source_id   TEXT NOT NULL,
    quantity    INTEGER NOT NULL CHECK (quantity > 0),
    condition   TEXT NOT NULL,
    finish      TEXT NOT NULL,
    language    TEXT NOT NULL,
    location    TEXT NOT NULL,
    borrower    TEXT NOT NULL,
    price       INTEGER, -- hundredths, for one copy
    currency    TEXT NOT NULL,
    bought_on   TEXT,
    bought_at   TEXT NOT NULL,
    notes       TEXT NOT NULL,
    import_id   INTEGER REFERENCES collection_import DEFERRABLE INITIALLY DEFERRED
) STRICT;
CREATE INDEX holding_by_printing ON holding (printing_id, game_id);

CREATE TABLE collection_import (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    file    TEXT NOT NULL,
    digest  TEXT NOT NULL
) STRICT;

CREATE TABLE want (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    name     TEXT NOT NULL,
    quantity INTEGER NOT NULL CHECK (quantity > 0),
    UNIQUE (game_id, name)
) STRICT;

CREATE TABLE deck (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id   INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    name      TEXT NOT NULL UNIQUE,
    format    TEXT,
    notes     TEXT NOT NULL,
    tags      TEXT NOT NULL, -- JSON
    assembled INTEGER NOT NULL,
    lines     TEXT NOT NULL, -- JSON: [{section, name, quantity, set?, number?, source_id?}]
    lineup    TEXT NOT NULL  -- JSON: [{card, place}]
) STRICT;

CREATE TABLE deck_version (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    deck_id  INTEGER NOT NULL REFERENCES deck DEFERRABLE INITIALLY DEFERRED,
    saved_at TEXT NOT NULL,
    lines    TEXT NOT NULL
) STRICT;
CREATE INDEX version_by_deck ON deck_version (deck_id);

CREATE TABLE deck_result (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    deck_id   INTEGER NOT NULL REFERENCES deck DEFERRABLE INITIALLY DEFERRED,
    played_on TEXT NOT NULL,
    result    TEXT NOT NULL CHECK (result IN ('win', 'draw', 'loss')),
    note      TEXT NOT NULL
) STRICT;

CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- A token for each table, replaced on every write, by which other processes see that it changed.
CREATE TABLE revision (name TEXT PRIMARY KEY, token INTEGER NOT NULL) STRICT;

-- The undo journal. A change holds what it takes to flip it: to undo it or, once undone, to redo it.
CREATE TABLE change (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    what   TEXT NOT NULL, -- JSON: a message key with its arguments
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE change_row (
    change_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    row_id    INTEGER NOT NULL,
    image     TEXT, -- JSON: the row to put back; NULL if it did not exist
    PRIMARY KEY (change_id, name, row_id)
) STRICT, WITHOUT ROWID;

-- Rows that a change inserted, as a range, so that a large import costs the journal one row.
CREATE TABLE change_span (
    change_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    first_id  INTEGER NOT NULL,
    last_id   INTEGER NOT NULL,
    PRIMARY KEY (change_id, name)
) STRICT, WITHOUT ROWID;
