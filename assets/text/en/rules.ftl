rules-a-comparison = a comparison (>=, <=, ==, in …)
rules-a-number = a number, or count, sum, distinct, min, max, size, floor or ceil
rules-above = more than { $n }
rules-advice = Advice
rules-an-earlier-format = the id of an earlier format
rules-an-id = an id
rules-at-least = at least { $n }
rules-at-most = at most { $n }
rules-banned = { $card } is banned in this format.
rules-below = less than { $n }
rules-between = { $low } to { $high }
rules-breaks = The deck breaks the rule { $rule }
rules-cannot-compute = This rule cannot be worked out for this deck, as when it divides by zero: { $rule }
rules-cannot-tell = Cannot tell
rules-copies-in = { $n } in { $section }
rules-exactly = exactly { $n }
rules-fault = Fault
rules-fix-found = { $n } { $n ->
        [one] edit makes
       *[other] edits make
    } the deck legal. That no fewer will do could not be proven.
rules-fix-impossible = No legal deck can be made from these cards. At best:
rules-fix-minimal = { $n } { $n ->
        [one] edit makes
       *[other] edits make
    } the deck legal, and no fewer will do.
rules-fix-none = The deck is already legal.
rules-fix-not-found = No way to make the deck legal was found. The best attempt still has these faults:
rules-group-breaks = { $what } breaks the rule { $rule }
rules-house = house rule
rules-illegal = Not legal
rules-legal = Legal
rules-limited = { $card } is limited to { $limit } in this format; this deck has { $copies }.
rules-list-bans = ban list
rules-list-pool = pool
rules-list-sets = sets
rules-must-be = { $what }: must be { $bound }; this deck has { $actual }.
rules-no-format = There is no format “{ $format }”. This game has: { $known }.
rules-no-rule = There is no rule “{ $id }” to drop.
rules-no-rules = No rules yet
rules-not-admitted = The referee takes only legal decks, and “{ $deck }” is not one: { $why }
rules-nothing-to-fix = This game has no deck rules yet, so there is nothing to fix. Write some under Game.
rules-only-checked = Checked only: { $lists }
rules-other-than = anything but { $n }
rules-outside-sets = { $card } was not printed in any set of { $format }.
rules-published = published
rules-repeated-id = “{ $id }” is already used above. Give this one another id.
rules-reported = reported
rules-undecided = This rule depends on values that are unknown: { $cards }
rules-unknown-card = “{ $card }” is not in the catalogue. Add the card or correct its name.
rules-unknown-listed = The ban list names cards that are not in the catalogue: { $cards }
rules-unknown-section = “{ $card }” is in “{ $section }”, a section that this game lacks. Move it.
rules-with-places = { $message } Copies: { $places }.
rules-beyond-pool = The pool has { $opened } of { $card }; this deck has { $copies }.
rules-fix-replacing = { $n } edits put cards that you own in place of the { $replaced } { $replaced ->
        [one] copy
       *[other] copies
    } that you lack.
rules-too-few-to-replace = You lack { $n } { $n ->
        [one] copy
       *[other] copies
    }, and own too few other cards to put in their place.
rules-built = { $n } { $n ->
        [one] edit builds
       *[other] edits build
    } a deck from the pool.
rules-built-without-resources = A deck was built with { $n } edits, but the pool seems to have no cards that pay costs, such as lands or Lessons. If this game needs them, open a booster of those with the others.
