-- A location or a borrower is its name. These list the names in use without reading every holding.
CREATE INDEX holding_by_location ON holding (location) WHERE location != '';
CREATE INDEX holding_by_borrower ON holding (borrower) WHERE borrower != '';

-- A want may ask for one printing. Its set and number are all that is left of one that is not catalogued.
ALTER TABLE want ADD COLUMN printing_id INTEGER;
ALTER TABLE want ADD COLUMN set_code TEXT NOT NULL DEFAULT '';
ALTER TABLE want ADD COLUMN number TEXT NOT NULL DEFAULT '';
ALTER TABLE want ADD COLUMN top_price INTEGER; -- hundredths, for one copy
ALTER TABLE want ADD COLUMN currency TEXT NOT NULL DEFAULT '';

-- What one copy of a printing would fetch today.
CREATE TABLE present_value (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id     INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    printing_id INTEGER NOT NULL UNIQUE,
    price       INTEGER NOT NULL, -- hundredths
    currency    TEXT NOT NULL
) STRICT;

CREATE TABLE trade (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    record  TEXT NOT NULL -- JSON, with the cards as they were called on the day
) STRICT;

-- Outside the undo journal, like unfinished games.
CREATE TABLE finished_game (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    token    INTEGER NOT NULL UNIQUE,
    game     TEXT NOT NULL,
    deck_id  INTEGER, -- no foreign key, since the game outlasts its deck
    deck     TEXT NOT NULL, -- as it was called then
    against  TEXT, -- NULL for the goldfish
    result   TEXT NOT NULL CHECK (result IN ('win', 'draw', 'loss')),
    saved_at TEXT NOT NULL,
    replay   TEXT NOT NULL
) STRICT;

CREATE TABLE booster_picture (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    booster TEXT NOT NULL,
    picture INTEGER NOT NULL REFERENCES image DEFERRABLE INITIALLY DEFERRED,
    UNIQUE (game_id, booster)
) STRICT;
