table-adjust-draw = { $what } { $what ->
        [you] draw
       *[other] draws
    } a card
table-ask-by-hand = Carry out the card's text by hand, then finish.
table-bad-move = Move { $number } (“{ $text }”) is not legal at that point, so the replay does not verify.
table-bad-option = “{ $option }” is not an option of this game. It has: { $known }.
table-bad-replay = This is not a Shoebox replay, or it is damaged ({ $cause }).
table-blank = { $card } has no scripted effect, so nothing happens.
table-by-hand = { $side } { $side ->
        [you] resolve
       *[other] resolves
    } { $card } by hand.
table-choose-target = Choose a target for { $card }.
table-concedes = { $side } { $side ->
        [you] concede
       *[other] concedes
    }.
table-discard = Discard { $card }
table-discards = { $side } { $side ->
        [you] discard
       *[other] discards
    } { $card }.
table-discards-at-random = { $side } { $side ->
        [you] discard
       *[other] discards
    } { $n } at random.
table-done = Done
table-done-by-hand = By hand: { $what }.
table-draw = The game is a draw.
table-draws = { $side } { $side ->
        [you] draw
       *[other] draws
    } { $n }.
table-dropped = Deleted the unfinished game: { $game }
table-end-turn = End turn
table-gap = { $card } ({ $fields })
table-gaps = The referee needs values that are unknown: { $cards }. Fill them in from the cards, or swap the cards out.
table-goldfish = The goldfish
table-greedy = Magpie, a greedy bot (fair)
table-hint = Hint: { $what }
table-no-referee = { $game } has no referee. Deal hands and use the solo table instead.
table-no-such-unfinished = There is no unfinished game { $number }.
table-no-timing = Its timing or conditions are not met, or it has no target.
table-not-a-move = “{ $text }” is not a move.
table-not-a-target = That is not a legal target.
table-not-now = That cannot be done at this step.
table-nothing-saved = There is no unfinished game to go on with.
table-other-log = The moves do not give the log that was saved, so the replay does not verify.
table-other-rules = This game was played under another version of the rules, so only its log can be shown.
table-over = The game is over.
table-pass-over = Hand over to { $side }.
table-person = A second person
table-play = Play { $card }
table-plays = { $side } { $side ->
        [you] play
       *[other] plays
    } { $card }.
table-random = Puppy, a random bot (easy)
table-refused = { $reason } (rule { $rule })
table-search = Heron, a search bot (hard)
table-target = Target { $target }
table-the-goldfish = the goldfish
table-two-games = “{ $one }” and “{ $other }” are decks of different games.
table-unfinished = { $deck } against { $against }, { $n } { $n ->
        [one] move
       *[other] moves
    }
table-unscripted = These cards have no scripted effect. You can resolve their text by hand; bots play them as blanks: { $cards }.
table-your-hand = Hand: { $cards }
table-runner-up = { $chance }: { $what }
table-hint-chance = After it, the chance to win is about { $chance }.
table-mistake = Move { $number }: { $played } (about { $low } to win). Better: { $better } (about { $high }).
table-no-mistakes = No move clearly cost more than 3 points of the chance to win.
table-record = { $wins } won, { $draws } drawn, { $losses } lost
table-finished = { $result }: { $deck } against { $against }
table-no-such-finished = No finished game has the number { $number }.
table-which-finished = Say which game to write, with --replay N.
