export-actual-size = { $deck }: print at actual size (100%). Each card is { $size }.
export-bad-url = “{ $url }” is not a web address. Start it with https://.
export-base-url = Web address at which you will put the sheets, so that other players can see them
export-card-tags = the tags on cards
export-cards = these cards or their printings: { $cards }
export-checklist = Checklist
export-copies = { $n } { $n ->
        [one] card
       *[other] cards
    }
export-format = the format
export-lacks-glyphs = No installed font has these characters, so they show as boxes: { $characters }. Install a font for their script, such as one of the Noto family.
export-left-out = This format leaves out { $parts }.
export-lineup = the line-up
export-mapped = Cockatrice has only main, which it shuffles, and side: { $moves }.
export-my-decks = Include my own decks and notes
export-needs-file = This format must be saved to a file. Give a path (-o).
export-no-font = A font of this computer could not be read.
export-no-octgn = OCTGN finds cards by its own ids, which only a game imported from OCTGN has. Choose another format.
export-not-a-pack = This file would become part of the pack, so nothing was written. Choose an empty folder.
export-notes = the notes
export-nothing-missing = No card of “{ $deck }” is missing.
export-only-missing = Only the copies that I lack
export-over-copy = That file is a copy of this library, so it was not replaced.
export-over-database = That is the database or one of its backups, so it was not overwritten. Choose another file.
export-over-fuller-copy = { $lost } The earlier copy may still have them, so it was not replaced.
export-over-other-copy = That file is a copy of a different library, so it was not replaced.
export-over-other-database = That file is a database, so it was not replaced.
export-over-other-pack = That folder holds another game, { $name }, so it was not replaced.
export-over-read-only = That file is read-only, so it was not replaced.
export-own-decks-left-out = { $n } { $n ->
        [one] deck
       *[other] decks
    } of your own { $n ->
        [one] is
       *[other] are
    } not in the pack.
export-page = Web page (HTML)
export-pdf-failed = The PDF could not be made ({ $cause }).
export-picture = Picture (PNG)
export-pictures-lost = { $n } { $n ->
        [one] picture is
       *[other] pictures are
    } left out, because { $n ->
        [one] its file is
       *[other] their files are
    } missing or damaged: { $cards }. Import the game again, attach the scans again, or restore a backup.
export-plain = Cockatrice (text, no headings)
export-proxies = Proxies to print (PDF)
export-section-to = { $section } → { $zone }
export-sheet = Deck sheet (PDF)
export-sheets-local = Only this computer can show its sheets. For other players, give the web address at which you will put them.
export-sheets-to-upload = Put the PNG files, under the same names, at { $url }
export-spares = Spares for trade
export-stale-file = This file is no part of the new pack, and may be your own work, so nothing was written. Replacing the pack deletes it.
export-tags = the tags
export-text = Plain text
export-title = the title
export-too-many-to-picture = One picture can show at most { $limit } different cards. Export a web page instead.
export-wants = Want list
export-wrong-ending = This cannot be written as a .{ $ending } file. End the name with { $writable }.
export-wrote = Wrote { $path }
export-good-hand = what a good hand is
export-pool = the sealed pool
export-xlsx-failed = The workbook could not be made ({ $cause }). Export a CSV file instead.
export-group = Group: { $heading }
export-suggested-lineup = Suggested line-up
export-gap = Gap: { $n } mm
export-save-ink = Save ink: words only
export-card-size = { $size }, as set under Game
export-page-preview = The page has the same groups and curve as this picture, and fits any screen.
export-grouped-as-shown = Grouped as the deck is on screen.
