-- Tells a copy of this library from a copy of another.
INSERT INTO setting VALUES ('library-id', json_quote(lower(hex(randomblob(16)))));

-- The pictures that an import last gave. A printing that shows others has the user's own.
ALTER TABLE printing ADD COLUMN imported_front INTEGER;
ALTER TABLE printing ADD COLUMN imported_back INTEGER;

-- That is known of a printing whose import is still in the undo journal, if its pictures never changed.
CREATE TEMP TABLE changed_picture AS
SELECT row_id FROM change_row
JOIN change ON change.id = change_id
JOIN printing ON printing.id = row_id
WHERE change_row.name = 'printing' AND NOT undone
    AND what ->> 'key' NOT IN ('game.imported', 'card.imported')
    AND (image ->> 'front', image ->> 'back') IS NOT (front, back);
UPDATE printing SET imported_front = front, imported_back = back
WHERE coalesce(front, back) IS NOT NULL
    AND id NOT IN changed_picture
    AND EXISTS (
        SELECT 1 FROM change_span JOIN change ON change.id = change_id
        WHERE change_span.name = 'printing' AND printing.id BETWEEN first_id AND last_id
            AND what ->> 'key' IN ('game.imported', 'card.imported')
    );
DROP TABLE changed_picture;

-- The notes and tags with which a sample came, as JSON. Any others are the user's own.
ALTER TABLE deck ADD COLUMN sample_notes TEXT;
UPDATE deck SET sample_notes = coalesce(
    (SELECT json_object('notes', image ->> 'notes', 'tags', json(image ->> 'tags')) FROM change_row
     WHERE change_row.name = 'deck' AND row_id = deck.id AND image IS NOT NULL ORDER BY change_id LIMIT 1),
    json_object('notes', notes, 'tags', json(tags))
)
-- Once changes have been forgotten, nothing says who wrote them.
WHERE sample AND coalesce((SELECT min(id) FROM change), (SELECT seq + 1 FROM sqlite_sequence WHERE name = 'change'), 1) = 1;

-- What the user has deleted from a game, so that importing it again does not bring it back.
CREATE TABLE deleted_part (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL, -- no foreign key, since undoing an older import does not know these rows
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL
) STRICT;

-- A row counts only while the game lacks that part, so all that it ever had can be listed.
INSERT INTO deleted_part (game_id, kind, name)
WITH past AS (
    SELECT change_row.name AS tab, row_id, image FROM change_row JOIN change ON change.id = change_id
    WHERE change_row.name IN ('deck', 'game') AND image IS NOT NULL AND NOT undone
)
SELECT image ->> 'game_id', 'deck', image ->> 'name' FROM past WHERE tab = 'deck'
UNION SELECT row_id, 'booster', value ->> 'name' FROM past, json_each(image ->> 'definition', '$.boosters') WHERE tab = 'game'
UNION SELECT row_id, 'counter', value ->> '$.name.en' FROM past, json_each(image ->> 'definition', '$.table.counters') WHERE tab = 'game'
UNION SELECT row_id, 'zone', value ->> 'id' FROM past, json_each(image ->> 'definition', '$.table.zones') WHERE tab = 'game';

-- A saved table's actions, so that saving one more writes one row. Outside the undo journal.
CREATE TABLE table_action (
    setting  TEXT NOT NULL,    -- the key of the setting that holds the rest of the table
    position INTEGER NOT NULL,
    checksum INTEGER NOT NULL, -- of the seed, this action and all before it
    action   TEXT NOT NULL,    -- JSON
    PRIMARY KEY (setting, position)
) STRICT, WITHOUT ROWID;
