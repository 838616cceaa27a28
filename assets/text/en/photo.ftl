photo-add = Add { $n } { $n ->
        [one] copy
       *[other] copies
    }
photo-add-missed = Add a missed card
photo-added = Added { $n } { $n ->
        [one] copy
       *[other] copies
    } from photographs
photo-added-with-scans = Added { $n } { $n ->
        [one] copy
       *[other] copies
    } and { $scans } { $scans ->
        [one] picture
       *[other] pictures
    } from photographs
photo-becomes-scan = Gets this picture
photo-card-of = Card { $at } of { $n } in { $photo }
photo-count-again = Count again
photo-counted = Cards were added from this photo before, so none is ticked.
photo-counted-cli = This photograph has been counted already. To count it once more, add --again.
photo-crossed = These corners do not make a card. Drag them apart.
photo-discard = Discard all
photo-doubtful = doubtful
photo-drag-corners = Drag an outline or its corners to mend it.
photo-empty-folder = This folder has no JPEG, PNG or WebP file.
photo-finish-first = Add or discard the cards under review before you turn to another game.
photo-heic = This is a HEIC photograph, and this Shoebox was built without HEIC support. Export it from your photo app as JPEG.
photo-indexing = Learning this game's pictures
photo-left = { $n } { $n ->
        [one] card is
       *[other] cards are
    } not known yet, and will stay here.
photo-left-out = { $what }. { $n } { $n ->
        [one] card was
       *[other] cards were
    } left out, being unknown or unticked.
photo-made-deck = Made the deck { $name }, with { $n } { $n ->
        [one] card
       *[other] cards
    }
photo-make-deck = Make a deck of these
photo-new = A new card…
photo-new-named = A new card, “{ $name }”…
photo-next = Next photo
photo-next-unknown = Next
photo-no-cards = No card was found. Show each card whole, with a gap around it, on a plain background of another colour.
photo-no-pictures-cli = This game has no pictures to recognise cards by. Give it some with `photo cut` and `card scan`, or in the window.
photo-no-such-set = There is no set “{ $set }”. The sets are: { $sets }.
photo-nothing-ticked = No card is ticked. Choose what a card is, or search for it.
photo-open = From photos…
photo-previous = Previous photo
photo-reading = Finding cards: { $n } { $n ->
        [one] photo
       *[other] photos
    } to go
photo-really-discard = Lose my edits
photo-remove = Leave out
photo-rotate = Turn
photo-search = Search by name or number
photo-skip = Skip this one
photo-sure = sure
photo-tab = Review
photo-taken-back = Took back the last edit of the review
photo-tally = { $copies } sure, { $doubtful } doubtful.
photo-too-many = This folder has more than { $limit } pictures. Take a smaller folder at a time.
photo-twice = This photograph is here already.
photo-which-card = Which card is this?
photo-which-printing = Which printing?
