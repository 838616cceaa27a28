holding-added = Added { $n } × { $card } to the collection
holding-added-unknown = Added { $n } × { $card }, which is not in the catalogue
holding-all-cards = Different cards
holding-all-copies = Copies
holding-all-paid = Spent
holding-all-printings = Different printings
holding-borrower = Lent to
holding-bought-at = Bought at
holding-bought-on = Bought on
holding-condition = Condition
holding-copies-of = { $n } × { $card }
holding-finish = Finish
holding-gone = There is no holding { $id }. It may have been deleted.
holding-imported = Imported the collection { $file }
holding-language = Language
holding-lent-to = Lent to { $who }
holding-location = Location
holding-mint = Mint
holding-near-mint = Near Mint
holding-needed-by = also in { $decks }
holding-no-set = There is no set “{ $set }”.{ $hint }
holding-not-in-set = { $set } has no card that matches “{ $card }”. Choose another set, or any.
holding-price = Price each
holding-quantity = Copies
holding-removed = Removed { $n } × { $card } from the collection
holding-removed-several = Removed { $copies } from the collection
holding-sealed = sealed
holding-total = { $copies } { $copies ->
        [one] copy
       *[other] copies
    } of { $printings } { $printings ->
        [one] printing
       *[other] printings
    }
holding-total-paid = paid { $sums }
holding-total-sealed = { $n } sealed
holding-total-unknown = { $n } not in the catalogue
holding-wanted = Changed the want list
holding-with-details = { $card } [{ $details }]
holding-lightly-played = Lightly Played
holding-moderately-played = Moderately Played
holding-heavily-played = Heavily Played
holding-damaged = Damaged
holding-total-worth = worth { $sums }
holding-total-worth-of-some = worth { $sums } without { $n } unvalued { $n ->
        [one] copy
       *[other] copies
    }
holding-all-worth = Worth now
holding-all-worth-of-some = Worth now ({ $n } unvalued)
holding-different-cards = { $n } different cards
holding-n-copies-of = { $n } { $n ->
        [one] copy
       *[other] copies
    } of { $card }
holding-spread = Spread { $price } over { $copies }
holding-returned = Got back { $copies }
holding-lent = Lent { $copies } to { $who }
holding-moved = Moved { $copies } to { $place }
holding-regraded = Graded { $copies } { $grade }
holding-changed = Changed { $copies }
holding-recounted = { $card }: { $now } { $now ->
        [one] copy
       *[other] copies
    } now, in place of { $before }
holding-too-few-to-take = Cannot change { $take } of these copies: there { $held ->
        [one] is
       *[other] are
    } { $held }.
holding-made-copies-of = Made { $n } { $n ->
        [one] copy
       *[other] copies
    } { $card }
holding-location-needs-name = A location needs a name.
holding-no-location = There is no location “{ $name }”.{ $hint }
holding-location-merged = Merged { $old } into { $kept }
holding-wants-lacking = { $n } { $n ->
        [one] copy
       *[other] copies
    } lacking
holding-wants-at-most = at most { $sums } for the { $n } with a top price
holding-wants-worth = { $sums } today for the { $n } with a value
holding-unwanted = Took { $card } off the want list
holding-wanted-card = Wanted: { $n } × { $card } in all
holding-wanted-cards = Put { $n } cards on the want list
holding-wants-cleared = Cleared { $n } { $n ->
        [one] want that was
       *[other] wants that were
    } met
holding-valued = { $card } is now worth { $value }
holding-unvalued = { $card } has no value now
holding-any-printing = Any printing
holding-up-to = up to { $price }
holding-no-place = No location
holding-not-at-hand = Not at hand
holding-place-with-copies = { $place } ({ $n })
holding-value = Worth now, each
holding-lent-out = lent
