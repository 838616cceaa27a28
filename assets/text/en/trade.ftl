trade-gave = Gave { $items }
trade-got = Got { $items }
trade-needs-partner = Say with whom the trade is.
trade-needs-cards = A trade needs at least one card.
trade-too-few = Cannot give { $quantity } of “{ $card }”: you have { $held } that { $held ->
        [one] is
       *[other] are
    } not lent out.
trade-sold = { $n } { $n ->
        [one] card
       *[other] cards
    } went to { $who }
trade-bought = Got { $n } { $n ->
        [one] card
       *[other] cards
    } from { $who }
trade-recorded = Traded { $gave } { $gave ->
        [one] card
       *[other] cards
    } for { $got } with { $who }
trade-you-get = You get
trade-you-give = You give
trade-printing-not-stated = Ask which printing
trade-no-matches = Neither of you has what the other wants.
trade-ticked = { $n } ticked
trade-open-their-spares = Their spares…
trade-open-their-wants = Their wants…
trade-their-spares = Their spares
trade-their-wants = Their wants
trade-get-how = Open or paste a friend's spares to see which of your wants they have. Or type a card above.
trade-give-how = Open or paste a friend's wants to see which of your spares they need. Or type a card above.
trade-none-in-list = None of the { $n } { $n ->
        [one] line
       *[other] lines
    } in their list matches yours. You can still type a card above.
trade-add-hint = Add a card: a name, or “name x2”
trade-tick-all = All
trade-no-money = nothing
trade-with = With
trade-you-pay = You pay
trade-you-receive = You receive
trade-put-in = Put the cards that you get in
trade-record = Record
trade-no-history = Trades and sales that you record are listed here.
