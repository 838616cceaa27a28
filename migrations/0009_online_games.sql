-- Games with people at other computers. Outside the undo journal.
CREATE TABLE online_game (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token      INTEGER NOT NULL UNIQUE,
    invitation TEXT UNIQUE, -- a digest of the one that was accepted; NULL for the host
    title      TEXT NOT NULL, -- JSON: a message key with its arguments
    is_over    INTEGER NOT NULL,
    saved_at   TEXT NOT NULL,
    record     TEXT NOT NULL -- JSON: all that seldom changes
) STRICT;

-- What is added with each move, so that a move does not write the whole game again.
CREATE TABLE online_step (
    token  INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step   TEXT NOT NULL,
    PRIMARY KEY (token, number)
) STRICT, WITHOUT ROWID;
