lint-argument-count = { $function } is given { $n } { $n ->
        [one] argument
       *[other] arguments
    } here.
lint-early-answer = answer() is read in the step that asks, before anybody has answered. Read it in the next step.
lint-empty-filter = No card passes the filter “{ $filter }”. In a filter, a space is “and” and | is “or”.
lint-label-lacks-value = “{ $label }” is offered without the card or place that its label names.
lint-least-over-most = choose() is given a least that is more than its most.
lint-no-card = The game has no card called “{ $name }”.{ $hint }
lint-no-card-field = No card has the field “{ $name }”.{ $hint }
lint-no-ending = The game can end by rule { $rule }, but its endings have no words for that.
lint-no-global = Nothing is called “{ $name }” here. A local must be declared above its use.{ $hint }
lint-no-player-field = A player has no “{ $name }”. Counters are read with count().{ $hint }
lint-no-printed-field = No printed field has the id “{ $name }”.{ $hint } The ids are: { $known }.
lint-no-printed-value = No card has the printed value “{ $value }”.{ $hint }
lint-no-rule = guide.md has no rule “{ $rule }”.{ $hint }
lint-no-value = The text has a place for value { $n }, which it is not given.
lint-never-false = { $function }() gives a number or a list, which Lua takes for true even if it is 0 or empty. Compare it, or take its [1].
lint-old-note = A note is forgotten after the next turn. Use remember() for what must last longer.
lint-only-read = { $reader }() asks for “{ $name }”, which { $writer }() never sets.{ $hint }
lint-only-written = { $writer }() sets “{ $name }”, which { $reader }() never asks for.{ $hint }
lint-prompt-lacks-value = “{ $prompt }” is asked without the value that it names. Give that as the sixth argument of choose().
lint-sets-global = “{ $name }” is set as a global, but scripts keep no state. Make it a local, or use note() or remember().
lint-unread-answer = The answer to this question is never read. Call answer() in the next step of the same effect.
lint-unread-field = Nothing ever asks for the field “{ $name }”.{ $hint }
lint-unused = “{ $name }” is made and never used.
