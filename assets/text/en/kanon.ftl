kanon-a-cost = a cost of at most ten cards
kanon-activate = Activate { $card }
kanon-activates = { $side } { $side ->
        [you] activate
       *[other] activates
    } { $card }.
kanon-adjust-destroy = discard { $what }
kanon-adjust-gain = { $what } { $what ->
        [you] gain
       *[other] gains
    } a point
kanon-adjust-lose = { $what } { $what ->
        [you] lose
       *[other] loses
    } a point
kanon-adjust-lower = -1 to { $what }
kanon-adjust-mill = { $what } { $what ->
        [you] discard
       *[other] discards
    } the top card
kanon-adjust-raise = +1 to { $what }
kanon-adjust-turn-down = turn { $what } face down
kanon-against = Attack { $card }
kanon-always = always
kanon-any-suit = any suit
kanon-arithmetic = { $card }: { $value } { $printed }{ $bonus }{ $effects }{ $sum }
kanon-ask-defender = Choose the opposing front to attack.
kanon-ask-discard = Your turn ends with more than seven cards in hand. Discard down to seven.
kanon-ask-discard-cost = Discard a card from hand for { $card }.
kanon-ask-first-pay = Turn cards up, play events, or attack: drag a front card onto an opposing front.
kanon-ask-mulligan = With at most one character or item, you may draw a new hand.
kanon-ask-pay = Pay for { $card }: choose a { $suit } card of yours to discard.
kanon-ask-pump = A battle is about to be fought. Play an event or ability, or fight as things stand.
kanon-ask-respond = { $card } is about to take effect. { $text } Respond, or let it resolve.
kanon-ask-second-pay = Turn cards up, play events, or end your turn.
kanon-ask-set-up = Stack up to three characters or items, face down, in your fronts.
kanon-ask-stack = Stack characters or items from your hand ({ $n } so far this turn).
kanon-attack = Attack with { $card }
kanon-attacks = { $side } { $side ->
        [you] attack
       *[other] attacks
    } with { $card }.
kanon-battle = { $attacker } against { $defender }.
kanon-battle-phase = Battle
kanon-battle-value = Cards fight with (K43)
kanon-because-own = { $card } uses { $value }, its own attribute.
kanon-because-theirs = { $card } uses { $value }, the attribute of { $other }.
kanon-boosted = { $card } gets { $n } until the end of the turn.
kanon-by-attacker = the attacker's attribute
kanon-by-both = both won at once, and points decided
kanon-by-choice = by choice, as published
kanon-by-deck = the loser's deck ran out
kanon-by-field = the loser's field was empty
kanon-by-opposing = the opposing card's attribute
kanon-by-own = their own attribute
kanon-by-points = seven victory points
kanon-by-text = a card's text
kanon-cancelled = { $card } is cancelled.
kanon-card-set = Card set
kanon-copied = It counts as { $card } until the end of the turn.
kanon-costs = Costs: { $suits }.
kanon-costs-field = Costs cards from your field: { $suits }.
kanon-defends = The defender is { $card }.
kanon-destroyed = { $card } is discarded.
kanon-done-stacking = Done stacking
kanon-end-phase = End
kanon-event-stats = event · cost { $n }
kanon-extra-turn = { $side } will take an extra turn.
kanon-face-down = a face-down card
kanon-fight = Fight
kanon-first-free = A card goes in the first free location of one of your lines.
kanon-forgo = Do without the suit bonus
kanon-forgoes = { $side } { $side ->
        [you] do
       *[other] does
    } without the suit bonus.
kanon-from-either = either
kanon-from-field = the field
kanon-from-hand = the hand
kanon-gains = { $side } { $side ->
        [you] gain
       *[other] gains
    } { $n } { $n ->
        [one] point
       *[other] points
    }.
kanon-goes-first = { $side } { $side ->
        [you] go
       *[other] goes
    } first.
kanon-is-ahead = { $card } has the higher sum.
kanon-is-discarded = That card is discarded.
kanon-is-level = They are level.
kanon-item-fights = { $card } (an item: no value)
kanon-item-stats = { $suit } · item · cost { $n }
kanon-keep = Keep this hand
kanon-let-resolve = Let it resolve
kanon-line = { "  " }line { $line }: { $cards }
kanon-located = { $card } (line { $line }, place { $depth })
kanon-loses = { $side } { $side ->
        [you] lose
       *[other] loses
    } { $n } { $n ->
        [one] point
       *[other] points
    }.
kanon-makes-room = { $side } { $side ->
        [you] discard
       *[other] discards
    } { $card } to make room.
kanon-mills = { $side } { $side ->
        [you] discard
       *[other] discards
    } { $n } from the top of the deck.
kanon-mulligans = { $side } { $side ->
        [you] show
       *[other] shows
    } { $cards } and { $side ->
        [you] draw
       *[other] draws
    } a new hand.
kanon-no-battle = A battling card has left the field, so there is no battle.
kanon-no-event-now = Events are played in a pay-cost phase or the pump-up step.
kanon-no-funds = You lack the cards to pay its cost.
kanon-no-more-stacks = You have stacked all you may this turn.
kanon-no-pay = That card cannot pay this cost.
kanon-no-stack-now = Characters and items are stacked in the card-set phase.
kanon-no-suit = No suit
kanon-no-turn-up-now = Cards are turned up in a pay-cost phase.
kanon-once = once
kanon-one-battle = There is only one battle a turn.
kanon-only-front = Only a front card attacks, after the card-set phase.
kanon-only-fronts = At set-up, cards go only in your empty fronts.
kanon-only-their-front = Only an occupied front of the opponent can be attacked.
kanon-own-face-down = (face down) { $card }
kanon-own-first = Choose your own attacker first.
kanon-pay-cost = Pay cost
kanon-pay-from = Costs are paid from (K34)
kanon-pay-with = Pay with { $card }
kanon-pays = { $side } { $side ->
        [you] pay
       *[other] pays
    } with { $card }.
kanon-per-row = once for each row
kanon-plus-bonus = { " " }+{ $n } suit bonus ({ $rows })
kanon-plus-effects = { " " }{ $n } from effects
kanon-recovers = { $side } { $side ->
        [you] take
       *[other] takes
    } { $card } back into hand.
kanon-redirected = { $card } is redirected.
kanon-resolve-by-hand = Resolve { $card } by hand
kanon-row-diagonal = diagonal
kanon-row-fronts = three fronts
kanon-row-line = its line
kanon-scores = { $card } wins. { $side } { $side ->
        [you] have
       *[other] has
    } { $points } { $points ->
        [one] point
       *[other] points
    }.
kanon-set-up = Set-up
kanon-side = { $side }: { $points } of 7 points, hand { $hand }, deck { $deck }, discards { $discards }
kanon-stack = Stack { $card } in line { $line }
kanon-stacks = { $side } { $side ->
        [you] stack
       *[other] stacks
    } a card in line { $line }.
kanon-stats = { $suit } · { $values } · { $attribute }
kanon-suit-bonus = The suit bonus counts (K42)
kanon-take-bonus = The suit bonus is taken (K41)
kanon-target-card = Target { $card } of { $side }
kanon-targets = The target is { $target }.
kanon-tie = A draw: both cards are discarded.
kanon-triggers = { $card } triggers.
kanon-turn = Turn { $turn }: { $side } { $side ->
        [you] draw
       *[other] draws
    } { $count }.
kanon-turn-up = Turn up { $card }
kanon-turned-down = { $card } is turned face down.
kanon-turns-up = { $side } { $side ->
        [you] turn
       *[other] turns
    } up { $card }.
kanon-unknown-defender = It is face down, so its values are not known yet.
kanon-wins = { $side } { $side ->
        [you] win
       *[other] wins
    }: { $how }.
kanon-with-values = { $card } [{ $stats }]
kanon-no-value = no value
kanon-turn-all-up = Turn { $n } characters up
kanon-attack-with = Attack { $other } with { $card }
