import-added-again = These copies come on top of those that the collection has.
import-added-cards = New: { $cards }.
import-ambiguous-date = “{ $value }” could be day first or month first. Say which, or write it as 2024-01-31.
import-ambiguous-number = { $field } “{ $value }” could be { $one } or { $other }, and no other number here shows which. It was kept as typed; write it with no mark for thousands.
import-archive-too-large = The archive unpacks to more than the limit of { $limit } GB. Unpack it, and choose the game's own folder.
import-and-more = { $items } and { $n } more
import-bad-archive = This is not a zip archive that can be read ({ $cause }). Download it again, or unpack it and choose the folder.
import-bad-chance = “{ $value }” is not a chance.
import-bad-date = “{ $value }” is not a date. Write it as 2024-01-31.
import-bad-definition = The game's definition cannot be read: { $cause }.
import-bad-image = This is not a picture that can be read ({ $cause }). Use JPEG, PNG, HEIC, WebP, GIF, BMP or TIFF.
import-bad-json = This is not a deck in Shoebox's JSON ({ $cause }).
import-bad-xlsx = This is not an xlsx workbook that can be read ({ $cause }). Save it as xlsx or CSV and try again.
import-bad-xml = The XML is malformed ({ $cause }). Export the file again, or mend it there.
import-booster-left = The booster “{ $name }” was left out: { $why }
import-booster-overrides = The booster “{ $name }” gives other values to cards that it takes from other sets. They keep their own.
import-cut-short = The file ends before its deck does, so cards may be missing. Download it again.
import-cgs-definition = This describes a Card Game Simulator game, but has none of its cards. Import the folder that it is in.
import-changed-card = { $card } [{ $fields }]
import-changed-cards = Changed: { $cards }.
import-changed-links = Pictures that have a new link: { $n }.
import-deck = “{ $name }”: { $copies } { $copies ->
        [one] card
       *[other] cards
    } ({ $sections }).
import-decks-added = { $n } new { $n ->
        [one] deck
       *[other] decks
    }.
import-deleted-decks = { $n } { $n ->
        [one] deck
       *[other] decks
    } that you deleted or renamed { $n ->
        [one] was
       *[other] were
    } not brought back.
import-drops-edits = Replacing drops { $n } later { $n ->
        [one] edit
       *[other] edits
    } to the holdings that this file brought. Undo brings them back.
import-empty = The file is empty.
import-failed-formula = “{ $column }” holds { $value }, where a formula failed, so that value is not known. Mend the formula.
import-foreign-section = This game has no section “{ $section }”. Its cards were kept under that name.
import-guessed-encoding = Read as { $encoding }. If names look wrong, choose the encoding yourself.
import-image-cut-short = This picture stops before its end, as a download or a copy that was interrupted does. Get the whole file and try again.
import-image-too-large = The image has more than { $limit } million pixels. Scale it down.
import-joined = This card was broken over two lines, which were joined.
import-kept = Also: { $parts }.
import-kept-back = a card back
import-kept-boosters = { $n } booster { $n ->
        [one] recipe
       *[other] recipes
    }
import-kept-counters = { $n } { $n ->
        [one] counter
       *[other] counters
    }
import-kept-formats = { $n } { $n ->
        [one] format
       *[other] formats
    }
import-kept-in-notes = { $why } It was kept in the notes.
import-kept-phases = { $n } { $n ->
        [one] phase
       *[other] phases
    }
import-kept-zones = { $n } table { $n ->
        [one] zone
       *[other] zones
    }
import-keys-left-out = A game has at most { $limit } fields, each with a name, so these keys were left out: { $keys }.
import-leads-outside = This entry is a link, or leads out of the archive, so it was not read.
import-left-out = “{ $card }” was left out: { $why }
import-listed-missing = The plugin lists this card file, but it is not in the plugin's folder.
import-mixed-currencies = { $field } has several currencies, so “{ $value }” was kept as text, which no comparison matches. Use one currency.
import-nested-archive = This archive lies within what was imported, and was not opened. Import it next, under the same id.
import-no-back = The card back “{ $name }” is not among the files.
import-no-card-for-scan = Its name is not the number or name of exactly one card.
import-no-cards = No cards were found here.
import-no-cards-because = No cards were found here. { $why }
import-no-deck = No deck could be read. { $why }
import-no-encoding = “{ $encoding }” is not an encoding. Try utf-8, shift_jis, windows-1252 or utf-16le.
import-no-heading = Column { $column } has no heading, so its values, such as “{ $value }”, are left out. Give it a heading to keep them.
import-no-name = This row names no card, and was left out.
import-no-names = No column holds card names, and cards cannot be found by a shop's ids alone. The headings are: { $headings }. Call one of them “name”, or say which holds the names.
import-no-named-cards = No card on this table has a name (cards without one: { $n }). Name them in Tabletop Simulator, or import a folder of their pictures.
import-no-pictures = { $n } { $n ->
        [one] picture is
       *[other] pictures are
    } not in this file's folder, starting with “{ $name }”. The cards were imported without them.
import-no-quantity = No column holds quantities, so each row is one copy.
import-no-records = This JSON has no cards: neither an array of objects nor an object of them.
import-no-sections = This JSON has no “sections”, so it is not a Shoebox deck. Export the deck as text instead.
import-no-such-column = There is no column “{ $column }”. The headings are: { $headings }.
import-no-such-field = the cards have no field “{ $field }”.
import-no-such-meaning = A column cannot hold “{ $meaning }”. Choose one of: { $known }.
import-no-such-part = There is no “{ $part }” here. Choose one of: { $known }.
import-no-tabs = This line has no tabs, so its cells cannot be told apart. It was left out: { $text }
import-none-pictured = No pictures were found, so every card lacks one.
import-not-a-folder = This is not a folder or a zip of pictures.
import-not-card-files = { $n } JSON { $n ->
        [one] file seems
       *[other] files seem
    } not to hold cards, and { $n ->
        [one] was
       *[other] were
    } not used: { $files }. To add one, import it by itself under the same id.
import-not-cockatrice = This XML file is not a Cockatrice card database. For an OCTGN game choose its folder; for a deck, import it under Decks.
import-not-in-deck = “{ $card }” is listed under { $category }, which is no part of the deck, so it is left out.
import-not-json = The JSON is malformed ({ $cause }). Download it again, or mend it there.
import-not-text = This is not a text file. Save it as CSV, text or xlsx and try again.
import-nothing-to-replace-with = No copies could be read from this file, so nothing was replaced. Preview the file to see why.
import-odd-width = “{ $card }” has { $cells } cells under { $width } { $width ->
        [one] heading
       *[other] headings
    }. It was imported; check its values.
import-only-archive = No game lies open here, but there is an archive, “{ $name }”. Take that out, and import it.
import-only-listed = “{ $card }” is on a list, not in a binder, so it was left out.
import-only-links = No pictures came with the cards.
import-other-game = This deck was made for another game.
import-different-game = “{ $incoming }” is a different game from { $stored }, so it cannot update it. Import it under a name or id of its own. To add a table of cards to { $stored }, import it as cards.
import-downloaded = Downloaded from { $hosts }.
import-other-parts = Only “{ $part }” was read. You can choose another (--sheet): { $others }.
import-outside-zones = { $n } { $n ->
        [one] card lies
       *[other] cards lie
    } outside every superzone, where Lackey would not find them either, and { $n ->
        [one] was
       *[other] were
    } left out.
import-overlaps = { $n } { $n ->
        [one] card
       *[other] cards
    } of this table came with an earlier import, and could be counted twice.
import-own-export = This is an export from Shoebox, and the collection already has some of its cards.
import-octgn-pictures = These are the pictures of an OCTGN game, named by ids. Import the game first, and then this under the same id.
import-picture-format = Only PNG, JPEG and WebP pictures can be read. Convert this one, and import again.
import-picture-links = { $n } { $n ->
        [one] printing has its picture
       *[other] printings have their pictures
    } on the web, at { $hosts }.
import-pictured = { $found } { $found ->
        [one] printing has
       *[other] printings have
    } a picture; { $lacking } { $lacking ->
        [one] lacks
       *[other] lack
    } one.
import-pictures-lost = { $n } { $n ->
        [one] printing has
       *[other] printings have
    } lost { $n ->
        [one] its picture
       *[other] their pictures
    }, which this import does not bring. Put the folder of pictures back beside the database, attach the scans again, or restore a backup.
import-printings = { $count } { $count ->
        [one] printing
       *[other] printings
    }: { $added } new, { $changed } changed.
import-proxy = “{ $card }” is marked as a proxy, not a card that you own, so it was left out.
import-pattern-brace = The pattern has an opening brace that is never closed.
import-pattern-long = A pattern may have at most { $limit } bytes.
import-pattern-misfit = Its name does not fit the pattern, so the whole of it is the card's name.
import-pattern-name = The pattern must have {"{"}name{"}"} in it.
import-placeholders = This set has no code, so its { $n } entries are backs and placeholders. They were left out.
import-repeated-set = This set was read already from another file.
import-replaced = What the earlier import brought is taken out.
import-replaced-all = It takes the place of the whole collection, which had { $n } { $n ->
        [one] copy
       *[other] copies
    }.
import-scans = { $count } { $count ->
        [one] scan
       *[other] scans
    } matched.
import-second-block = The cards after the blank line were taken as { $section }.
import-seen-before = This file has been imported before.
import-set-of-other-game = This set says that it belongs to another game. Its cards were imported all the same.
import-set-lists = Cells that list several sets give a printing in each: { $cards } rows make { $printings } printings.
import-stale = Something that this import depends on has changed since the preview, so nothing was imported. Look at the new preview.
import-stray-quote = A quote here is not closed at the end of its cell. Close it, and write a quote inside a cell as two.
import-synced = Syncing changes { $n } { $n ->
        [one] row
       *[other] rows
    }: { $gained } more { $gained ->
        [one] copy
       *[other] copies
    }, and { $lost } fewer.
import-side-list = “{ $name }” seems to be a list that goes with a game, and not its cards. Import the whole folder, or the file of cards. If these are cards, say which column has their names (--column HEADING=name).
import-spare-back = This seems to be a back, but no front has its name and the game has a back already. It was left out.
import-taken-as-count = “{ $text }” was taken as { $count } copies. If that is all one name, add the card first.
import-taken-as-heading = “{ $text }” was taken as a heading, not a card.
import-taken-as-notes = The text from here on was taken as the deck's notes, not as cards.
import-too-large = The file is larger than the limit of { $limit } MB.
import-too-many-cells = This row has { $cells } cells under { $width } { $width ->
        [one] heading
       *[other] headings
    }, and was left out. Put quotes around any cell that contains the separator.
import-too-many-columns = The table has more than the limit of { $limit } columns.
import-too-many-entries = This holds more than the limit of { $limit } files. Choose the game's own folder.
import-too-many-parts = This has more than the limit of { $limit } zones, counters, phases, formats or boosters. The rest were left out.
import-too-many-rows = The file has more than the limit of { $limit } rows. Split it.
import-too-many-tags = The XML has more than the limit of { $limit } tags. Split it.
import-too-many-values = The JSON has more than the limit of { $limit } values. Import it a set at a time.
import-too-much-data = The archive's card files unpack to more than the limit of { $limit } MB. Unpack it, and choose the game's own folder.
import-total-row = This row looks like a total, and was left out.
import-unknown-card = “{ $card }” is not in the catalogue, and was kept as typed.{ $hint }
import-unknown-folder = No game was found here: no LackeyCCG, OCTGN, GCCG, Cockatrice or Tabletop Simulator files, no JSON or table of cards, no Shoebox pack and no scans.
import-unknown-test = Shoebox does not know the test “{ $test }”.
import-unlisted = This looks like a file of cards, but the plugin does not list it, so it was not read. To add its cards, import it under Cards.
import-unpacks-too-large = The workbook unpacks to more than the limit of { $limit } MB.
import-unreal-formats = These formats name none of the game's sets, and were passed over: { $formats }.
import-unread-format = The cards seem to be in { $format }, which Shoebox does not read. Save them as CSV or JSON, and import that.
import-unused-columns = Columns not used: { $columns }.
import-which-printing = This name has several printings, so the row was added as one more. Give its set and number to edit one.
import-which-part = None of these tables is clearly one of cards. Choose the one that is (--part): { $parts }.
import-wrong-encoding = This is not valid { $encoding }. Choose another encoding.
import-web-page = This is a web page, not a game. Give the link of the file itself, such as an updatelist.txt, a cgs.json or a zip, or that of a GitHub repository.
import-too-many-cards = This has more than the limit of { $limit } cards. Import it a few sets at a time.
import-no-values = No column holds values. The headings are: { $headings }. Call one of them “value”.
import-no-origin = Shoebox does not know where “{ $name }” came from. Import it once more, from its link or its files.
import-not-catalogued = The catalogue has no such card or printing.
import-nameless-cards = Cards on this table that have no name were left out: { $n }.
import-namesakes = { $n } cards share a name with a different card, and now say which they are, as in “{ $example }”.
import-valued-above = An earlier row gives it the value { $value }.
import-values = Values for { $n } { $n ->
        [one] printing
       *[other] printings
    }
