soccer-ability-check = Ability check: he tried more than he can do.
soccer-act = { $what } to { $aim }: { $cards }, skill { $skill }
soccer-adjust-ball = give the ball to { $what }
soccer-adjust-commit = commit { $what }
soccer-adjust-foul = a foul by { $what }
soccer-adjust-lower = -1 skill to { $what }
soccer-adjust-raise = +1 skill to { $what }
soccer-adjust-replace = take { $what } off
soccer-adjust-yellow = a yellow card for { $what }
soccer-answer = { $what } by { $man }: { $cards }, skill { $skill }
soccer-ask-act = Choose a card, then where the ball goes ({ $n } { $n ->
        [one] action
       *[other] actions
    } left).
soccer-ask-answer = Answer with a card and a footballer, or let it go.
soccer-ask-discard-down = Half-time: discard down to eleven cards at home, or ten away.
soccer-ask-event = A new turn begins. You may play one event.
soccer-ask-follow = His man has moved. Does { $man } follow?
soccer-ask-half-time = Half-time: discard up to two cards before refilling your hand.
soccer-ask-kick-off = It is your kick-off. Choose a midfield player to take it.
soccer-ask-line-up = Place your eleven, or take your usual line-up.
soccer-ask-mark = To mark, choose your player and then an opponent in his zone.
soccer-ask-move = Move up to { $n } more { $n ->
        [one] player
       *[other] players
    }, each to a touching zone.
soccer-ask-substitute = Choose a substitute for { $man }.
soccer-ask-take = The attack played no action, so you take the ball. Choose who gets it.
soccer-attacker-marks = The attacking side marks only in its own centre back.
soccer-bad-team = A match needs a team of ten players and a keeper, and takes at most { $limit } cards.
soccer-beaten = { $man } is beaten ({ $skills }).
soccer-block = Block
soccer-by-effects = { $n } from effects
soccer-by-goals = goals at full time
soccer-card-first = Choose an action card from your hand first, and then where the ball goes.
soccer-carrier-stays = The ball carrier moves only by dribbling.
soccer-centre-back = { $side ->
        [you] your centre back
       *[other] the centre back of { $side }
    }
soccer-check-fails = Success check ({ $cards }): no match, so nothing comes of it.
soccer-check-succeeds = Success check ({ $cards }): the balls match.
soccer-clock = { $score }  { $half }, turn { $turn }, whistles { $whistles } of 2
soccer-colour-check = The balls match, so { $card } takes effect.
soccer-comes-on = { $man } comes on for { $other }.
soccer-committed = { $man } is caught flat-footed, and committed.
soccer-done-marking = Done marking
soccer-done-moving = Done moving
soccer-dribble = Dribble
soccer-dribbles = { $man } drives toward { $to } (skill { $skill }).
soccer-edge = { $side } { $side ->
        [you] get
       *[other] gets
    } { $n } skill.
soccer-expires = { $card } leaves play.
soccer-first-to-ball = { $man } is first to the loose ball.
soccer-follow = Follow him
soccer-follows = { $man } stays with him.
soccer-foul = Foul by { $man }! Free kick to { $victim }.
soccer-forfeit-risk = You have played no action, so their nearest player takes the ball.
soccer-full-time = Full time! { $score }
soccer-gets-ball = { $man } comes away with the ball.
soccer-give-up = No action (lose the ball)
soccer-go-to = { $man } to { $zone }
soccer-goal = GOAL! { $man } scores. { $score }
soccer-goldfish-skill = Skill that beats the goldfish
soccer-goldfish-takes = Not enough: { $man } takes it for the goldfish.
soccer-green-ball = green ball
soccer-half-time = Half-time. { $score }
soccer-half-time-hand = A larger hand at half-time (S32)
soccer-hand-exact = is cut to 11 or 10, as published
soccer-hand-kept = is kept
soccer-hands-over = The goldfish hands the ball to { $man }.
soccer-has-ball = BALL
soccer-head = Headed clearance
soccer-header = Header
soccer-heads-at-goal = { $man } rises and heads for goal! (skill { $skill })
soccer-high-pass = High pass
soccer-injured = { $man } is hurt and cannot go on.
soccer-intercept = Interception
soccer-is-committed = committed
soccer-keeper-marks = Keepers neither mark nor are marked.
soccer-keeper-stays = A keeper never leaves the goal.
soccer-keeper-risk = Risk: if he misses, a save then takes two cards.
soccer-kicks-off = { $man } kicks off.
soccer-last-turn = Time passes for { $side }. This is the last turn of the half!
soccer-left-back = { $side ->
        [you] your left back
       *[other] the left back of { $side }
    }
soccer-less-marked = −1 marked
soccer-less-wide = −2 from wide
soccer-lets-go = { $man } lets his man go.
soccer-level = { $skill } all, and a tie goes to the attack only if the balls match: { $one } against { $other }
soccer-lines-up = { $side } { $side ->
        [you] line
       *[other] lines
    } up.
soccer-lofts = { $man } lofts it toward { $to } (skill { $skill }).
soccer-loose = { " " }(loose ball)
soccer-mark = { $man } marks { $other }
soccer-marker-cards = A marker answers with (S54)
soccer-marking = marks { $man }
soccer-marks = { $man } picks up { $other }.
soccer-may-answer = { $man } could answer it.
soccer-midfield = midfield
soccer-needs = Needs { $n }.
soccer-needs-two = A committed footballer needs two cards of the same kind.
soccer-no-action-now = Actions come after movement and marking.
soccer-no-answer = Let it go
soccer-no-answerer = That card does not answer this action from where he stands, or he is committed and needs two.
soccer-no-ball = no ball
soccer-no-event = No event
soccer-no-event-now = Events are played at the start of a turn.
soccer-no-header = A header comes straight after a high pass.
soccer-no-mark = An uncommitted player marks one unmarked opponent in his own zone.
soccer-no-place = Ten players start in your own backs or midfield, at least one in midfield, and a keeper in goal.
soccer-no-reach = The ball carrier cannot send the ball there with that card.
soccer-no-run = Each uncommitted player may move once, to a touching zone.
soccer-no-shot = You can shoot only from the opponent's back zones.
soccer-nods = { $man } nods it on to { $to } (skill { $skill }).
soccer-one-card = one card against his own man
soccer-own-rating = # (his own { $n })
soccer-pass = Pass
soccer-passes = { $man } plays it to { $to } (skill { $skill }).
soccer-play-on = Play { $card } on { $man }
soccer-play-short = Play on a man short
soccer-red = A second yellow card for { $man }: sent off!
soccer-red-ball = red ball
soccer-release = { $man } stops marking
soccer-rewind-clock = Too few Time Passes are left, so both sides shuffle theirs and their discards back in.
soccer-right-back = { $side ->
        [you] your right back
       *[other] the right back of { $side }
    }
soccer-runs = { $man } runs to { $zone }.
soccer-save = Save
soccer-score = { $a } { $x }–{ $y } { $b }
soccer-shakes-off = { $side } { $side ->
        [you] shake
       *[other] shakes
    } off every marker.
soccer-shoot = Shot
soccer-shoots = { $man } shoots! (skill { $skill })
soccer-skill-of = Skill of { $man }: { $sum }.
soccer-skills = { $one } against { $other }
soccer-stay = Let him go
soccer-steals = The attack stalls, and { $man } takes the ball.
soccer-stopped = { $what } by { $man }! ({ $skills })
soccer-sum = { $parts } = { $total }
soccer-tackle = Tackle
soccer-the-goal = the goal
soccer-time-passes = Time passes for { $side }: the referee checks the watch.
soccer-toss = The coin makes { $home } the home side. { $away } will kick off.
soccer-turn = Turn { $turn }: { $side } on the attack.
soccer-two-cards = two cards, as published
soccer-unanswerable = Nobody is placed to answer it.
soccer-usual = Usual line-up
soccer-would-fail = That is not enough.
soccer-would-stop = That wins the ball.
soccer-yellow = Yellow card for { $man }.
soccer-zone = { "  " }{ $zone }{ $loose }: { $own } | { $other }
soccer-action-card = An action's card (S65)
soccer-card-face-down = is face down until it is answered
soccer-card-face-up = is played face up
soccer-cross-bonus = Bringing the ball in from a flank (S66)
soccer-no-bonus = no bonus
soccer-more-cross = +{ $n } from the flank
soccer-ask-guess = { $action } His card is face down. Answer with a card and a footballer, or let it go.
soccer-ask-beat = { $action } Answer with a card and a footballer, or let it go.
soccer-shoot-at-goal = { $what } at goal: { $cards }, skill { $skill }
soccer-chance-to-stop = It beats { $n }% of the cards that he could have played.
soccer-overreach-risk = Risk: { $skill } is above his own { $own }, so an ability check can take the ball.
soccer-tries = { $what } by { $man } to { $to }.
soccer-tries-at-goal = { $man } goes for goal! ({ $what })
soccer-overreaching = { $said } It is above his own rating.
soccer-short-head = Head
soccer-short-dribble = Drib
soccer-short-pass = Pass
soccer-short-shoot = Shot
soccer-short-tackle = Tack
soccer-short-intercept = Int
soccer-short-save = Save
soccer-short-speed = Pace
