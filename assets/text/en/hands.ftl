hands-with-mulligans = { $chance } with { $n ->
        [one] a mulligan
       *[other] { $n } mulligans
    }
hands-no-more = This game allows only { $n } { $n ->
        [one] mulligan
       *[other] mulligans
    }.
hands-owes = Choose { $n } { $n ->
        [one] card
       *[other] cards
    } to put on the bottom of the deck.
hands-title = Practice hands
hands-how = Keep or mulligan, one hand after another, and see how often a hand is good.
hands-redraw-none = No mulligans
hands-redraw-free = A new hand of the same size
hands-redraw-one-fewer = A new hand, one card fewer each time
hands-redraw-bottom = A new hand, then one card to the bottom for each mulligan
hands-redraw-replace = Replace the cards that you choose, once
hands-redraw-conditional = A new hand once, on a condition
hands-no-mulligans = This game has no mulligans. Game → Table can change that.
hands-play-has-begun = No mulligan now: the opening hand has been kept.
hands-must-keep = No mulligan: { $n } of these cards count toward keeping, and the rule allows one with at most { $most }.
hands-choose-to-replace = Choose the cards to replace, and then take the mulligan.
hands-good-chance = Good hand { $chance }
hands-saved = Changed what a good hand is for { $deck }
hands-not-of-deck = This hand could not be dealt from the deck as it is now.
hands-score-kept = Wins if kept: { $score }
hands-score-mulligan = Wins after a mulligan: { $score }
hands-score-any = Wins with a random hand: { $score }
hands-score-how = From { $games } games each between greedy bots with this deck. A draw is half a win.
hands-is-good = ✓ Good hand
hands-is-not-good = Falls short
hands-then = Then:
hands-next-draws = Next draws (D)
hands-keep = Keep (K)
hands-mulligan = Mulligan (M)
hands-play-out = Play it out (Enter)
hands-twelve = Twelve hands (T)
hands-one = One hand (T)
hands-next = Deal again (Space)
hands-good-hand = A good hand has
hands-good-how = Say below what a good hand has, and see its exact chance here.
hands-at-least = { $n } or more: { $what }
hands-add-want = Add a type, a value or a card…
hands-type-want = Or type, such as: 2 { $what }
hands-with-replacing = { $chance } if you replace every card that brings the hand no nearer
hands-your-tally = Your tally
hands-tally = Kept { $kept }, sent back { $mulligans }
hands-tally-at-once = Kept with no mulligan: { $n } of { $kept }
hands-tally-good = Good when kept: { $n } of { $kept }
hands-sheet = This sheet
hands-sheet-good = Good: { $n } of { $total }
hands-unserved = nothing in the deck matches “{ $want }”
hands-no-range = A good hand has at least so many cards, so “{ $range }” cannot be asked. Give the lower number.
hands-held = { $n } in this hand
hands-chance-of-good = of first hands are good
hands-after-mulligans = with { $n ->
        [one] a mulligan
       *[other] { $n } mulligans
    }
hands-after-replacing = if you replace each card that does not help
