effect-a-number = a whole number from { $least } to { $most }
effect-kanon-word-play = It is played
effect-kanon-word-respond = It is played in response
effect-kanon-word-always = It is face up
effect-kanon-word-attacking = You are attacking
effect-kanon-word-defending = You are defending
effect-kanon-word-turned-up = It turns face up
effect-kanon-word-wins = It wins a battle
effect-kanon-word-activate = You activate it
effect-kanon-word-pay = Pay
effect-kanon-word-points = Your points are at least
effect-kanon-word-behind = You are behind
effect-kanon-word-have = You have at least
effect-kanon-word-boost = Change the values of
effect-kanon-word-draw = Draw cards
effect-kanon-word-mill = Discard from the deck
effect-kanon-word-discard = Discard from the hand
effect-kanon-word-gain-points = Gain points
effect-kanon-word-lose-points = Lose points
effect-kanon-word-destroy = Destroy
effect-kanon-word-turn-down = Turn face down
effect-kanon-word-copy = Become a copy of
effect-kanon-word-recover = Take back from the discards
effect-kanon-word-cancel = Cancel that effect
effect-kanon-word-redirect = Change that effect's target
effect-kanon-word-extra-turn = Take another turn
effect-kanon-word-win = Win the game
effect-kanon-word-protect = Protect from being chosen
effect-kanon-word-extra-draw = Draw more each turn
effect-kanon-word-extra-stack = Stack more each turn
effect-kanon-word-win-ties = Win drawn battles
effect-kanon-word-you = you
effect-kanon-word-opponent = your opponent
effect-kanon-word-both = each player
effect-kanon-word-target = one that you choose
effect-kanon-word-self = this card
effect-kanon-word-all = every card
effect-kanon-word-battling = the cards in the battle
effect-kanon-word-mine = of yours
effect-kanon-word-theirs = of your opponent's
effect-kanon-word-any = on either field
effect-kanon-word-of-target = of a chosen player
effect-kanon-word-face-up = face up
effect-kanon-word-face-down = face down
effect-soccer-word-event = It is played as an event
effect-soccer-word-lasting = It is in play
effect-soccer-word-attack = It is played in attack
effect-soccer-word-answer = It answers an action
effect-soccer-word-won = It wins a duel
effect-soccer-word-lost = It loses a duel
effect-soccer-word-attacking = you are attacking
effect-soccer-word-defending = you are defending
effect-soccer-word-losing = you are behind
effect-soccer-word-winning = you are ahead
effect-soccer-word-second-half = it is the second half
effect-soccer-word-success-check = a success check succeeds
effect-soccer-word-ability-check = the attacker fails an ability check
effect-soccer-word-colour-check = a colour check succeeds
effect-soccer-word-against = the action is a
effect-soccer-word-draw = Draw cards
effect-soccer-word-discard = Discard at random
effect-soccer-word-edge = Change the next skill of
effect-soccer-word-give-ball = Give the ball to
effect-soccer-word-commit = Commit
effect-soccer-word-foul = A foul by
effect-soccer-word-yellow = Book
effect-soccer-word-injure = Injure
effect-soccer-word-substitute = Substitute
effect-soccer-word-shake-off = End their marks
effect-soccer-word-clear = Discard their lasting cards
effect-soccer-word-act = Count as an action
effect-soccer-word-boost = Change a rating of
effect-soccer-word-extra-draw = Draw more each turn
effect-soccer-word-extra-moves = Change the moves a turn of
effect-soccer-word-extra-actions = Change the actions a turn of
effect-soccer-word-you = you
effect-soccer-word-opponent = your opponent
effect-soccer-word-both = each side
effect-soccer-word-self = your footballer at the ball
effect-soccer-word-rival = their footballer at the ball
effect-soccer-word-target = a chosen footballer
effect-soccer-word-mine = of yours
effect-soccer-word-theirs = of your opponent's
effect-soccer-word-dribble = dribble
effect-soccer-word-pass = pass
effect-soccer-word-high-pass = high pass
effect-soccer-word-header = header
effect-soccer-word-shoot = shot
effect-soccer-word-tackle = tackle
effect-soccer-word-block = block
effect-soccer-word-intercept = interception
effect-soccer-word-head = head
effect-soccer-word-save = save
effect-soccer-word-speed = speed
effect-draw = { $who } { $who ->
        [you] draw
       *[other] draws
    } { $n } { $n ->
        [one] card
       *[other] cards
    }
effect-discard = { $who } { $who ->
        [you] discard
       *[other] discards
    } { $n } { $n ->
        [one] card
       *[other] cards
    } at random
effect-extra-draw = { $who } { $who ->
        [you] draw
       *[other] draws
    } { $n } more { $n ->
        [one] card
       *[other] cards
    } each turn
effect-kanon-mill = { $who } { $who ->
        [you] discard
       *[other] discards
    } { $n } { $n ->
        [one] card
       *[other] cards
    } from the top of the deck
effect-kanon-gain-points = { $who } { $who ->
        [you] gain
       *[other] gains
    } { $n } { $n ->
        [one] point
       *[other] points
    }
effect-kanon-lose-points = { $who } { $who ->
        [you] lose
       *[other] loses
    } { $n } { $n ->
        [one] point
       *[other] points
    }
effect-soccer-edge = { $who } { $who ->
        [you] get
       *[other] gets
    } { $by } skill on the present or next action
effect-soccer-extra-moves = { $who } { $who ->
        [you] get
       *[other] gets
    } { $by } moves a turn
effect-soccer-extra-actions = { $who } { $who ->
        [you] get
       *[other] gets
    } { $by } actions a turn
effect-soccer-boost = { $who } { $who ->
        [you] get
       *[other] gets
    } { $by } { $rating } on every { $man }
effect-such = { $noun } ({ $query })
effect-then = { $first }, then { $next }
effect-and = { $first } and { $next }
effect-plus = { $first } + { $next }
effect-clause = { $timing }: { $actions }.
effect-clause-if = { $timing }, if { $conditions }: { $actions }.
effect-card = card
effect-cards = cards
effect-kanon-chosen-player = a chosen player
effect-kanon-face-up-card = face-up card
effect-kanon-face-down-card = face-down card
effect-kanon-this = this { $card }
effect-kanon-every = every { $card } { $whose }
effect-kanon-battling = every battling { $card } { $whose }
effect-kanon-chosen = a chosen { $card } { $whose }
effect-kanon-extra-stack = { $who } may stack { $n } more { $n ->
        [one] card
       *[other] cards
    } each turn
effect-kanon-no-payment = Pay nothing
effect-kanon-no-discard = Discard nothing
effect-kanon-either-face = face up or down
effect-kanon-play = When played
effect-kanon-respond = In response to an effect
effect-kanon-turned-up = When this card turns face up
effect-kanon-wins = When this card wins a battle
effect-kanon-always = While this card is face up
effect-kanon-attacking = While you attack
effect-kanon-defending = While you defend
effect-kanon-activate = Once a turn
effect-kanon-by-paying = by paying { $cost }
effect-kanon-by-discarding = by discarding a { $card } from your hand
effect-kanon-points = you have { $n } or more points
effect-kanon-behind = you have fewer points than your opponent
effect-kanon-have = you have { $n } or more { $cards } face up
effect-kanon-boost = { $cards } gets { $by } to every value
effect-kanon-boost-this-turn = { $cards } gets { $by } to every value this turn
effect-kanon-destroy = destroy { $cards }
effect-kanon-turn-down = turn { $cards } face down
effect-kanon-copy = for this turn, this card copies { $cards }
effect-kanon-protect = { $cards } cannot be chosen by its owner's opponent
effect-kanon-recover = take the latest { $card } in your discards back into your hand
effect-kanon-cancel = cancel that effect
effect-kanon-redirect = choose another target for that effect
effect-kanon-extra-turn = take one more turn
effect-kanon-win = you win the game
effect-kanon-win-ties = you win drawn battles
effect-soccer-footballer = footballer
effect-soccer-chosen = a chosen { $man } { $whose }
effect-soccer-give-ball = { $man } gets the ball
effect-soccer-commit = { $man } is committed
effect-soccer-foul = { $man } commits a foul
effect-soccer-yellow = { $man } is booked
effect-soccer-injure = { $man } is injured
effect-soccer-substitute = { $man } is substituted
effect-soccer-event = When played in the events step
effect-soccer-lasting = While in play
effect-soccer-attack = When played in attack
effect-soccer-answer = When it answers an action
effect-soccer-won = When this card wins a duel
effect-soccer-lost = When this card loses a duel
effect-soccer-against = the action is a { $attack }
effect-soccer-act = this card counts as an action ({ $what }) of skill { $skill }
effect-soccer-shake-off = all your opponent's marks end
effect-soccer-clear = all your opponent's lasting cards are discarded
effect-any-kind = of any kind
effect-by-name = with the name…
effect-when = When
effect-if = If
effect-do = Then
effect-add-condition = + Condition
effect-add-action = + Action
effect-add = + Add an effect
effect-start-again = Start again
effect-source = Source
effect-not-for-this-type = The referee takes no effect for this type of card.
effect-choose-type = Choose a type first.
