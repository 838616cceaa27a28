script-a-card = a card
script-a-count = a whole number of 0 or more
script-a-holder = a card or a player
script-a-list = a list of options
script-a-number-or-function = a number or a function, not an effect
script-a-number = a number
script-a-pile = a pile or a hand
script-a-player = a player
script-a-place = a place, such as place(you, 1, 1)
script-a-plain-list = a list or another table
script-a-step = a function, an effect, a rule's id or a list of those
script-a-string = a string
script-a-side = at least 1 side
script-a-side-or-place = a player's play or a place, since a token exists only in play
script-a-value = a whole number, string, boolean, card, player or place, or a list of those
script-a-zone = a zone, such as you.hand
script-a-boolean = true or false
script-a-function = a function
script-a-whole-number = a whole number
script-a-table = a card, player, zone, list or other table
script-a-table-or-string = a zone, card, list or name
script-a-duration = "turn", "play" or a card in play
script-asks-twice = A step may ask only once. Put the second question in the next step
script-aimed = { $text } → { $targets }
script-built-in = A built-in game keeps its own referee. Export it as a pack and import that under another id.
script-caption-leaks = A player's caption depends on cards that the other has not seen: it is “{ $real }”, but “{ $imagined }” if they lie otherwise.
script-cancelled = { $card } is cancelled.
script-checked = { $games } random { $games ->
        [one] game
       *[other] games
    } of { $moves } moves in all: { $n } { $n ->
        [one] error
       *[other] errors
    }.
script-chooses = { $side } { $side ->
        [you] choose
       *[other] chooses
    }: { $what }.
script-copies = { $card } ×{ $n }
script-counter = { $n } { $name }
script-coverage = The referee has scripts for { $scripted } of { $all } cards.
script-declared-twice = { $card } already has a script. Remove one of the two
script-detailed = { $card } ({ $details })
script-drawn = The game is a draw: { $how }.
script-endless = The game had not ended after { $moves } moves. Give it a rule that ends it.
script-expected = This needs { $what }
script-expected-not = This needs { $what }, and was given { $found }
script-failed = The game stopped because its scripts failed. { $error }
script-hand = Hand: { $cards }
script-hidden-reminder = A lasting effect shows its card, so show() the card first
script-in-play = In play: { $cards }
script-in-part = “{ $name }” { $cause }
script-in-call = { $function }: { $cause }
script-in-argument = argument { $n } { $cause }
script-installed = Set the referee of { $name }
script-keeps-state = The same moves gave another game in a fresh interpreter. Keep state only with add(), note() and remember().
script-lasting = Lasting: { $cards }
script-long-text = A text may have at most { $most } bytes
script-looks = { $side } { $side ->
        [you] look
       *[other] looks
    } at { $cards }.
script-loops = The script ran for too long. Look for a loop or an effect that never ends
script-lost-cards = A card was lost or doubled.
script-made-by = a value that { $function }() made
script-many-unused = { $n } scripted cards were never played. More games would reach more of them.
script-memory = The script needed more than { $most } MB of memory
script-menu-changes = A step that offers actions must change nothing. Make the change in an earlier step
script-menu-leaks = Whether “{ $what }” is offered depends on cards that its player has not seen.
script-more = { $question } ({ $n } to go)
script-no = No
script-no-deck = No legal deck can be made from the cards that have scripts. { $why }
script-no-field = There is no “{ $name }” here. The names are: { $known }
script-no-game = No script calls game() with a turn, so there are no rules to play by.
script-no-grid = The game has no places. Declare a grid in game()
script-no-option = The game declares no option “{ $id }”
script-no-row = The rows of the grid are numbered from 1 to { $rows }
script-no-respond = Nobody could respond. Give game() a respond menu
script-no-zone = A player has no zone “{ $name }”. Use hand, deck, discards, aside, play or the id of one of the game's zones
script-no-value = “{ $name }” is not one of the values that game() lists
script-none = None
script-none-there = There are no Lua files here. Choose the folder that holds them, or a pack with a “scripts” folder.
script-not-an-option = That card is not one of the choices.
script-not-in-play = Only a card in play can have counters, be turned or be attached
script-of-card = { $cause } (card: { $card })
script-of-type = of the type { $kind }
script-only-steps = Only a step may change the game; this function may only look
script-other-game = The referee of { $preset } needs fields and sections that { $name } lacks.
script-removed = Removed the referee of { $name }
script-respond = { $card } is about to take effect. Respond, or pass.
script-shows = { $side } { $side ->
        [you] show
       *[other] shows
    } { $cards }.
script-shuffled-away = This card has been shuffled away. Move it to the player's `aside` before the shuffle.
script-side = { $side }: { $what }
script-stack = Waiting to take effect: { $cards }
script-tally = { $name } { $n }
script-takes-control = { $side } { $side ->
        [you] take
       *[other] takes
    } control of { $cards }.
script-to-bottom = { $side } { $side ->
        [you] put
       *[other] puts
    } { $cards } at the bottom of { $zone }.
script-to-hand = { $side } { $side ->
        [you] take
       *[other] takes
    } { $cards } into hand.
script-to-play = { $side } { $side ->
        [you] put
       *[other] puts
    } { $cards } into play.
script-to-place = { $side } { $side ->
        [you] put
       *[other] puts
    } { $cards } in { $place }.
script-to-zone = { $side } { $side ->
        [you] move
       *[other] moves
    } { $cards } to { $zone }.
script-too-early = There is no table yet. Call this inside a step
script-too-large = A game's scripts may have { $most } MB in all.
script-too-late = { $function }() works only while the scripts load. Call it outside any step, and keep the result in a local
script-too-much = The script makes too many of these
script-turns = Turns played
script-unscripted = The referee has no script for: { $cards }. Swap them out, or add their scripts.
script-unseen = { $n } { $n ->
        [one] card
       *[other] cards
    }
script-unused = Never played ({ $n }): { $cards }.
script-up-to-more = { $question } (up to { $n } more)
script-win-turn = Turn of the win
script-wins = { $side } { $side ->
        [you] win
       *[other] wins
    }: { $how }.
script-without = No script: { $cards }.
script-wrong-type = must be { $wanted }, but is { $found }
script-yes = Yes
script-your-move = Your move.
script-your-move-in = { $phase }: it is your move.
script-grid-size = A grid needs the names of 1 to { $rows } rows, and 1 to { $columns } columns
