deck-added = Added { $n } × { $card } to { $deck }
deck-bad-place = Choose a card of this deck and one of these places: { $places }.
deck-changed = Changed the cards of { $deck }
deck-copied = Copied { $name } as { $new }
deck-created = Created the deck { $name }
deck-deleted = Deleted the deck { $name }
deck-draw = Draw
deck-edited = Edited the deck { $name }
deck-exists = There is already a deck “{ $name }”. Choose another name.
deck-imported = Imported the deck { $name }
deck-imported-name = Imported deck
deck-in-box = { $n } in { $place }
deck-in-deck = { $n } in the deck { $deck }
deck-lent = { $n } lent to { $who }
deck-lined-up = Changed the line-up of { $deck }
deck-loss = Loss
deck-missing = { $n } not owned
deck-needs-name = A deck needs a name, on one line.
deck-no-lineups = This game has no line-ups.
deck-no-version = This deck's versions are 1 to { $last }.
deck-notes = Notes
deck-recorded = Recorded a result for { $deck }
deck-removed = Removed { $n } × { $card } from { $deck }
deck-renamed = Renamed { $name } to { $new }
deck-restored = Restored version { $version } of { $deck }
deck-section-size = { $section } { $n }
deck-too-few = Cannot remove { $quantity } of “{ $card }”: there { $held ->
        [one] is
       *[other] are
    } { $held }.
deck-too-large = A deck can hold at most { $limit } cards.
deck-unknown = There is no deck “{ $name }”.{ $hint }
deck-win = Win
