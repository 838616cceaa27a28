scene-at-line = { $line }: { $cause }
scene-checks-nothing = This scene checks nothing. Add a line that starts with “?”.
scene-choose = Choose a scene
scene-could-do = { $prompt } The moves are: { $moves }
scene-found = Found { $found }
scene-goes-on = The game goes on
scene-legal = that it is legal
scene-not-legal = no such legal move
scene-not-here = { $card } is not in this scene
scene-not-in-play = { $card } is not in play
scene-no-check = That is no check. Write, for example, “? a hand 3” or “? turn b”
scene-no-counter = The scripts have no counter or value called “{ $name }”
scene-no-mark = “{ $mark }” is not face-down, turned, or one of the scripts' counters with a number.
scene-no-number = “{ $text }” is not a whole number
scene-no-scripts = Scenes need a scripted referee, and { $game } has none.
scene-no-start = No section of this game starts in play.
scene-no-such = No scene's title has “{ $title }”.
scene-no-verb = A move starts with one of: { $known }. Lines that set the position come before any move or check
scene-no-zone = “{ $name }” is no zone, counter or place such as r1c2. The zones are: { $known }
scene-no-label = No action has such a label
scene-none = There are no scenes. Write them in .txt files, in a folder “scenes” beside the scripts.
scene-results = Scenes: { $passed } passed, { $failed } failed.
scene-run-all = Run { $n } { $n ->
        [one] scene
       *[other] scenes
    }
scene-run = Run this scene
scene-too-many = A scene may have at most { $most } such cards.
scene-title = Scenes
scene-how = A scene sets up a position, makes moves and checks the result. Choose one or type your own.
scene-open = Open at the table
scene-show = Show
