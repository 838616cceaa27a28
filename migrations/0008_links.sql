-- JSON: where the game was imported from, and how.
ALTER TABLE game ADD COLUMN origin TEXT;

-- Where a picture is on the web. With no printing, it is the back that the game's cards share.
CREATE TABLE picture_link (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id     INTEGER NOT NULL,
    printing_id INTEGER,
    face        TEXT NOT NULL CHECK (face IN ('front', 'back')),
    link        TEXT NOT NULL,
    replaces    INTEGER NOT NULL -- an update changed the link, so the picture that is shown is out of date
) STRICT;
CREATE INDEX picture_link_by_game ON picture_link (game_id);

-- What came of fetching a link. Outside the undo journal, so that no undo loses a picture.
CREATE TABLE fetched_link (
    link    TEXT PRIMARY KEY,
    image   INTEGER,
    failure TEXT, -- JSON: a message key with its arguments
    is_private INTEGER NOT NULL -- it failed because its host is on a private network
) STRICT, WITHOUT ROWID;
