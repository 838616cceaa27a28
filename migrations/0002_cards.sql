-- Cards above printings, pictures beside the database, and any number of unfinished games.
-- src/store/upgrade.rs fills in what needs folded names or the file system.

-- A card outlives its printings, so that whatever refers to it finds it again if it is typed back in.
CREATE TABLE card (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id     INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    key         TEXT NOT NULL, -- its folded name
    merged_into INTEGER
) STRICT;
CREATE INDEX card_by_key ON card (game_id, key);
CREATE INDEX card_by_merge ON card (merged_into) WHERE merged_into IS NOT NULL;

-- card_id is NULL only within a transaction, in a row that undo has put back as format 1 had it.
ALTER TABLE printing ADD COLUMN card_id INTEGER REFERENCES card DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE printing ADD COLUMN other_names TEXT; -- JSON: its folded aliases, if it has any
ALTER TABLE printing ADD COLUMN number_key TEXT;  -- its number as it is compared, if it has one
ALTER TABLE printing ADD COLUMN merged_into INTEGER;
CREATE INDEX printing_by_card ON printing (card_id);
-- By set first, so that an import fills it in order.
CREATE INDEX printing_by_number ON printing (set_code, number_key) WHERE number_key IS NOT NULL;
CREATE INDEX printing_by_alias ON printing (game_id, other_names, card_id) WHERE other_names IS NOT NULL;
CREATE INDEX printing_by_merge ON printing (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX printing_by_front ON printing (front) WHERE front IS NOT NULL;
CREATE INDEX printing_by_back ON printing (back) WHERE back IS NOT NULL;

-- From here on image.bytes is empty, except in a self-contained backup; the file is named by its digest.

CREATE INDEX holding_unsettled ON holding (game_id)
    WHERE printing_id IS NULL OR set_code != '' OR number != '' OR source_id != '';

-- How often its holdings have been edited since, which importing it again in their place would drop.
ALTER TABLE collection_import ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;

-- A name is no longer unique, since it is only what is left of a want whose card is unknown.
CREATE TABLE new_want (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES game DEFERRABLE INITIALLY DEFERRED,
    name     TEXT NOT NULL,
    quantity INTEGER NOT NULL CHECK (quantity > 0),
    card_id  INTEGER
) STRICT;
INSERT INTO new_want SELECT *, NULL FROM want;
DELETE FROM sqlite_sequence WHERE name = 'new_want';
UPDATE sqlite_sequence SET name = 'new_want' WHERE name = 'want';
DROP TABLE want;
ALTER TABLE new_want RENAME TO want;

-- Lines gain `card` and `printing`, and line-ups `card_id`.
-- A sample came with its game, and has been neither changed nor assembled.
ALTER TABLE deck ADD COLUMN sample INTEGER NOT NULL DEFAULT 0;
UPDATE deck SET sample = 1
WHERE NOT assembled
    AND (SELECT count(*) FROM deck_version WHERE deck_id = deck.id) = 1
    AND coalesce(
        (SELECT what ->> 'key' = 'game.imported' FROM change_span JOIN change ON change.id = change_id
            WHERE change_span.name = 'deck' AND deck.id BETWEEN first_id AND last_id),
        EXISTS (SELECT 1 FROM setting, game
            WHERE game.id = deck.game_id AND key = 'sample:' || code || ':' || deck.name)
    );

-- Outside the undo journal.
CREATE TABLE unfinished_game (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    token    INTEGER NOT NULL UNIQUE, -- chosen when the game starts, before it is first kept
    game     TEXT NOT NULL,
    deck     TEXT NOT NULL,
    against  TEXT, -- NULL for the goldfish
    moves    INTEGER NOT NULL,
    saved_at TEXT NOT NULL,
    replay   TEXT NOT NULL
) STRICT;
INSERT INTO unfinished_game (token, game, deck, against, moves, saved_at, replay)
SELECT random(), game, replay ->> '$.setup.decks[0].name',
    iif(replay ->> '$.setup.goldfish', NULL, replay ->> '$.setup.decks[1].name'),
    json_array_length(replay, '$.moves'), strftime('%Y-%m-%dT%H:%M:%SZ'), replay
FROM (SELECT substr(key, 12) AS game, value ->> '$' AS replay FROM setting WHERE key GLOB 'saved-game:*')
WHERE json_valid(replay);
DELETE FROM setting WHERE key GLOB 'saved-game:*';
