lab-add-want = Add a want
lab-after = Tuned
lab-assumes-bottom = This takes one mulligan if the opening hand lacks what is wanted, and puts the least useful card on the bottom.
lab-assumes-conditional = This takes a mulligan whenever the rule allows one.
lab-assumes-new-hand = This takes one mulligan if the opening hand lacks what is wanted.
lab-assumes-one-fewer = This takes one mulligan, to a hand of one card fewer, if the opening hand lacks what is wanted.
lab-assumes-refill = Each turn fills the hand to { $hand }. This is the best case, in which you play or discard the whole hand every turn.
lab-assumes-replacing = This takes one mulligan, in which you replace every card that is of no use to what is wanted.
lab-at-least = At least { $chance }
lab-bad-games = The number of games must be from 1 to { $limit }.
lab-battles = Battles
lab-before = As it is
lab-better = { $deck } is really better, by { $by }.
lab-blanks = { $n } { $n ->
        [one] card has
       *[other] cards have
    } no scripted effect and played as blank: { $cards }.
lab-by = By
lab-by-copies = By the number of cards that serve the first want (now { $n })
lab-by-turn = By turn (0 is the opening hand)
lab-cancelled = Cancelled.
lab-card = Card
lab-check-rate = A check succeeds, against a like deck: { $chance }
lab-compare = Compare
lab-compare-how = Two versions of a deck play the same opponent on the same seeds, to see whether they really differ.
lab-confirmed-against = All the swaps together, on { $games } fresh games against { $against }:
lab-dead = Dead in hand
lab-dead-how = Dead in hand: drawn, and still held at the end
lab-exactly = { $chance } (exact)
lab-faster = { $deck } is really faster, by { $by }.
lab-first-goal = Turn of the first goal
lab-first-half = Turns in the first half
lab-first-seat = Mean score { $own } to { $other }. The first seat won { $share } of decided games. Brackets are 95% intervals.
lab-games = Games
lab-goals = Goals
lab-half-summary = The first half lasts { $mean } turns on average, and reaches turn { $turn } in { $chance } of matches.
lab-head-to-head = Each row against each column
lab-idle-turns = Turns with no playable action
lab-interval = { $value } ({ $low } to { $high })
lab-league = Round robin
lab-league-how = Every legal deck plays every other.
lab-locked = Cards that must stay
lab-lost-by = Lost: { $how } ({ $rule })
lab-matches = “{ $want }” matches { $n } { $n ->
        [one] card
       *[other] cards
    }: { $cards }.
lab-matches-instead = No card of this deck matches “{ $want }”. Try: { $instead }
lab-matches-none = No card of this deck matches “{ $want }”.
lab-matching = “{ $want }” matches { $n } { $n ->
        [one] card
       *[other] cards
    }:
lab-mean = mean { $value }
lab-mulligan-rate = Hands that may mulligan: { $chance }
lab-mulligans = Mulligans taken
lab-no-difference = The difference, { $difference }, could be chance.
lab-no-such-swap = There is no swap { $number }: this search found { $n }. Repeat it with --seed and --rounds to get the same ones.
lab-no-wants = Type a want on the left, such as: 2 type:item
lab-nothing-better = No swap held up on fresh games.
lab-odds = Odds
lab-only-wins = Turns count only games that were won: { $one } for { $first }, and { $other } for { $second }.
lab-opening-hand = The opening hand
lab-other-version = The other version
lab-overall = Score against the rest
lab-owned-only = Add only cards that I own
lab-pace = { $value } wins in 100 turns
lab-record = { $games } { $games ->
        [one] game
       *[other] games
    }: { $wins } won, { $draws } drawn, { $losses } lost. Score { $score }.
lab-run = Run
lab-same-deck = The same deck
lab-save-copy = Save as a copy
lab-scored = { $value } scored
lab-second-half = Turns in the second half
lab-seconds = Seconds to search
lab-seed = Seed, to repeat a result
lab-shorter-is-faster = A shorter bar is a faster win.
lab-simulate = Simulate
lab-simulate-how = Bots play this deck many times, against the goldfish or another deck. Click any bar of the report to watch such a game.
lab-simulated = { $chance }: simulated, since the question is too large to answer exactly
lab-stopped-early = This was clear after { $games } of { $planned } games. The intervals allow for stopping early.
lab-suit-bonus = Battles with the suit bonus
lab-swap = { $n } { $out } out, { $n } { $added } in
lab-swap-worth = Worth { $worth }
lab-swaps = Copies to swap, at most
lab-their-bot = Who plays the other
lab-too-few-cards = A deck needs two different cards for one to be weighed against the rest.
lab-too-few-decks = A round robin needs at least two decks.
lab-too-few-games = Too few games to tell. Play more.
lab-too-many-wants = Ask for at most { $limit } wants at once.
lab-try-instead = Try “{ $want }”
lab-tune = Tune
lab-tune-against = Against (none: the goldfish)
lab-tune-how = Shoebox searches for swaps that make this deck win more, then confirms them on fresh games. Nothing changes until you apply them.
lab-tuned-name = { $deck } (tuned)
lab-turn-n = Turn { $n }
lab-turns = { $value } turns
lab-two-games = The number of games must be from 2 to { $limit }.
lab-undecided = { $n } { $n ->
        [one] card is
       *[other] cards are
    } unknown or { $n ->
        [one] lacks
       *[other] lack
    } a value that was asked about, and { $n ->
        [one] counts as a miss
       *[other] count as misses
    }.
lab-wants = I want all of these: a number, then a search.
lab-win-turn = Turn of the win
lab-won-by = Won: { $how } ({ $rule })
lab-worth = Worth
lab-worth-how = The deck plays the same games with each card and without it, to show which cards earn their place.
lab-worth-summary = Worth is what the deck gains by a card's copies, compared with more of its other cards in their place. Each is from { $games } pairs of games against { $against }. An interval that includes 0 could be chance.
lab-your-bot = Who plays this deck
lab-flank-goals = Goals through a flank
lab-duels = Actions answered
lab-duels-won = Answered actions won
lab-one-more = one more
lab-one-fewer = one fewer
lab-play-with = Try
lab-ran-short = Time ran short before the search had settled. With more, it may find better swaps.
lab-against-field = Against several decks
