-- How cards are declared, played and used.

--- Fields whose clauses run when something happens. Some are given a card, or a source and amount.
local EVENTS = { "begin", "before_turn", "first_drawn", "drew", "used", "hurt", "settle", "end_turn" }

---@param written table<string, any>
local function compiled(written)
  local fields = {}
  for name, field in pairs(written) do
    fields[name] = field
  end
  for _, whose in ipairs({ "", "their_", "all_" }) do
    for _, event in ipairs(EVENTS) do
      fields[whose .. event] = fields[whose .. event] and effect(fields[whose .. event])
    end
  end
  return fields
end

--- Declares cards from clauses, which happen when they are played, and tables of fields.
---@param names string|string[]
---@param ... Clause|table<string, any>
function define(names, ...)
  local fields, clauses = {}, {}
  for _, part in ipairs({ ... }) do
    if part.worth then
      clauses[#clauses + 1] = part
    else
      for name, field in pairs(part) do
        fields[name] = field
      end
    end
  end
  if clauses[1] then
    local whole = Then(table.unpack(clauses))
    fields.resolve, fields.can, fields.appeal = effect(whole), whole.can, whole.worth
  end
  card(names, compiled(fields))
end

---@param kind string
---@param n? integer
function Provides(kind, n)
  return { power = n or 1, ["power_" .. kind] = n or 1 }
end

-- Rules that last

--- For the turns from `first` to `last`, where 0 is this one.
---@param worth number|Worth
---@param fields table<string, any>
---@param first integer
---@param last? integer
function Lasting(worth, fields, first, last)
  local rules = lasting(compiled(fields))
  return Clause(worth, function(you, this)
    linger(rules, you, this, first, last)
  end)
end

--- During the opponent's next turn.
---@param worth number|Worth
---@param fields table<string, any>
function NextTurn(worth, fields)
  return Lasting(worth, fields, 1)
end

--- During the player's own next turn.
---@param n integer
---@return Clause
function ActionsNextTurn(n)
  local rules = lasting({ actions = n })
  return Clause(2.5 * n, function(you, this)
    linger(rules, you, this, active() == you and 2 or 1)
  end)
end

--- Bans the cards that have a mark, or all cards.
---@param mark? string
function never(mark)
  return function(_, _, card)
    return not mark or card[mark]
  end
end

--- Bans only the use of Actions to play them.
---@param mark? string
function not_by_action(mark)
  return function(_, _, card, by_action)
    return by_action and (not mark or card[mark])
  end
end

--- Prevents all damage to the player from the opponent's cards with one of these marks, or from any.
---@param mark? string
---@param other? string
function proof_against(mark, other)
  return function(player, _, source, target, amount)
    local is_meant = not mark or source.owner ~= player and (source[mark] or other and source[other])
    return target == player and is_meant and amount
  end
end

--- A guard that prevents so much each turn, for each player.
---@param most integer
function spares(most)
  return function(player, this, _, amount)
    local name = player == this.owner and "spared" or "spared them"
    local spared = math.min(amount, most - noted(this, name))
    note(this, name, spared)
    return spared
  end
end

--- A guard that lets only so much through each turn.
---@param most integer
function lets_through(most)
  local let = spares(most)
  return function(player, this, source, amount)
    return amount - let(player, this, source, amount)
  end
end

--- What the opponent's Creatures would do in a turn.
---@type Worth
function threat(you)
  local sum = 0
  for _, creature in ipairs(cards(you.foe.play, "creature")) do
    sum = sum + creature.damage
  end
  return sum
end

--- For `used`: the first time in a turn that a card passes the test.
---@param test fun(card: Card): any
---@param ... Clause
function FirstPlayed(test, ...)
  return If(function(_, this, card)
    return card ~= this and test(card) and noted(this, "used") == 0
  end, Clause(0, function(_, this)
    note(this, "used")
  end), ...)
end

-- Abilities

--- H24: Matches are judged only now.
---@param you Player
function settle(you)
  if you.has.settle then
    fire("settle", you)
  end
end

---@param you Player
local function must_draw(you)
  return you.has.draws_only and total("draws_only", you) > 0
end

---@param you Player
---@param n integer
local function may_act(you, n)
  return n == 0 or count(you, ACTIONS) >= n and not must_draw(you)
end

--- Gives the `offers` of a card.
---@param rule string
---@param label string
---@param told string
---@param actions integer
---@param body Clause
local function offering(rule, label, told, actions, body)
  local use = action({
    label = label,
    rate = function(you, this)
      return body.worth(you, this) / math.max(1, actions) - 0.2
    end,
    details = function()
      return "It takes {1} {1|Action|Actions}. {text}", actions
    end,
    rule,
    function(you, this)
      add(you, ACTIONS, -actions)
      say(rule, told, you, this)
    end,
    body,
    settle,
  })
  return function(you, this)
    if may_act(you, actions) and (not body.can or body.can(you, this)) then
      offer(use, this)
    end
  end
end

---@param actions integer
---@param ... Clause
function Ability(actions, ...)
  return { offers = offering("H9", "Use {1}", "{1} {1|use|uses} {2}.", actions, Then(...)) }
end

--- Either player may use it.
---@param ... Clause
function Shared(...)
  return { all_offers = Ability(1, ...).offers }
end

OncePerTurn = Then(
  OnlyIf(function(_, this)
    return noted(this, "used") == 0
  end),
  Clause(0, function(_, this)
    note(this, "used")
  end)
)

---@param this Card
function is_unused(_, this)
  return count(this, "used") == 0
end

--- It is worth waiting for a good moment.
UseUp = Clause(-2.5, function(_, this)
  add(this, "used", 1)
end)

---@param ... Clause
function OncePerGame(...)
  local body = Then(...)
  local fields = Ability(0, OnlyIf(is_unused), UseUp, body)
  fields.again, fields.can_again = effect(body), body.can
  return fields
end

-- Adventures and Matches

--- The player takes the reward of an Adventure or the prize of a Match, which is then discarded.
REWARD = effect(function(you, this)
  if this.match then
    say("H23", "{1} {1|win|wins} {2}.", you, this)
  else
    say("H20", "{1} {1|get|gets} the reward of {2}.", you, this)
  end
  run(this.reward, you, this)
end, function(_, this)
  send(zone_of(this) == this.owner.play and { this } or {}, "discards")
end)

--- Counts toward solving an Adventure bit by bit.
---@param name string
---@param goal integer
---@return Clause
function Progress(name, goal)
  return Clause(7 / goal, function(you, this)
    add(this, name, 1)
    if count(this, name) >= goal then
      run(REWARD, you, this)
    end
  end)
end

---@class Adventure
---@field lessons? integer That its player must have in play.
---@field solve? Clause What the opponent does to solve it.
---@field skips? integer Or the Actions that they skip.
---@field reward Clause As the opponent does it.
---@field burden? number What the bots would give to be rid of it.
---@field idles? Pool The opponent's cards that it makes useless, for which they would give more.

---@param name string
---@param story Adventure
---@param ... Clause|table<string, any>
function adventure(name, story, ...)
  local burden = story.burden or 7
  local fields = { reward = effect("H20", story.reward), presence = burden }
  if story.skips then
    local skip = Progress("skipped", story.skips)
    fields.their_offers = offering("H20", "Skip an Action for {1}", "{1} {1|skip|skips} an Action for {2}.", 1, skip)
  elseif story.solve then
    local finish = Clause(function(you, this)
      local worth = burden + story.reward.worth(you, this)
      for _, card in ipairs(story.idles and story.idles.list(you, this) or {}) do
        worth = worth + value(card)
      end
      return worth
    end, function(you, this)
      run(REWARD, you, this)
    end)
    fields.their_offers = offering("H21", "Solve {1}", "{1} {1|solve|solves} {2}.", 0, Then(story.solve, finish))
  end
  define(name, fields, story.lessons and OnlyIf(has(own("lesson"), story.lessons)) or {}, ...)
end

---@param player Player
---@param match Card
local function side(player, match)
  return player == match.owner and "for its owner" or "for the opponent"
end

--- A point in this Match.
Score = Clause(2, function(you, this)
  add(this, side(you, this), 1)
end)

--- For `hurt`. What a player's own cards do to them is not their opponent's doing (H39).
function score_damage(victim, this, source, amount)
  if source.owner ~= victim or source.location or source.match then
    add(this, side(victim.foe, this), amount)
  end
end

---@param name string
---@param goal integer
---@param prize Clause
---@param scoring? table<string, any> Damage scores, if not given.
function match(name, goal, prize, scoring)
  define(name, scoring or { all_hurt = score_damage }, {
    reward = effect("H23", prize),
    all_settle = function(you, this)
      for _, player in ipairs({ you, you.foe }) do
        if count(this, side(player, this)) >= goal then
          return run(REWARD, player, this)
        end
      end
    end,
  })
end

WinMatch = Clause(6, function(you)
  run(REWARD, you, cards(PLAY, "match")[1])
end)

-- Playing a card

---@param you Player
---@param card Card
local function actions_for(you, card)
  return you.has.slower and math.max(1, card.actions_to_play + total("slower", you, card)) or card.actions_to_play
end

--- Why a card in hand cannot be played now: a rule, and words for it. A ban beats the rest (H37).
---@param you Player
---@param card Card
---@param actions integer
---@param power integer
---@return string?, string?, ...
function obstacle(you, card, actions, power)
  local has, cost = you.has, card.cost
  if has.dearer and cost > 0 then
    cost = cost + total("dearer", you, card)
  end
  if has.ban and total("ban", you, card, true) > 0 or has.draws_only and must_draw(you) then
    return "H37", "Another card forbids it."
  elseif cost > power then
    return "H11", "It needs {1} Power, and you have {2}.", cost, power
  elseif card.cost > 0 and not has[card.needs] then
    return "H11", "It needs at least 1 Power of its own kind."
  end
  local needed = actions_for(you, card)
  if needed > actions then
    return needed > 1 and "H18" or "H7", "It takes {1} {1|Action|Actions}, and you have {2}.", needed, actions
  elseif card.adventure and has.adventure then
    return "H19", "You already have an Adventure in play."
  elseif card.match and (has.match or you.foe.has.match) then
    return "H23", "A Match is already being played."
  elseif card.unique and is_taken(card) then
    return "H25", "It is Unique, and one is in play."
  elseif has.toll and size(you.hand) < 2 and total("toll", you, card) > 0 then
    return "H29", "You have no other card to discard for it."
  elseif card.can and not card.can(you, card) then
    return "H29", "Not all that it asks for can be done."
  end
end

local pay_toll = effect(Force(DISCARD, 1, held()))
local finish_spell = effect("H16", function(_, spell)
  move(spell, "discards", "quietly")
end)

PLAY_CARD = action({
  label = "Play {1}",
  rate = function(you, card)
    local worth = card.appeal and card.appeal(you, card) or 0
    if card.lesson then
      worth = value(card) * 1.4
    elseif not card.spell then
      local is_swap = card.replaces and size(you.play, card.replaces) > 0
      local power = card.power and card.power * math.max(0, 5 - total("power", you) * 0.5) or 0
      worth = worth + (is_swap and -1 or card.presence + power)
    end
    return worth / card.actions_to_play - 0.3
  end,
  details = function(you, card)
    if actions_for(you, card) > 1 then
      return "It takes {1} Actions. {text}", actions_for(you, card)
    elseif card.creature and card.damage > 0 then
      return "It does {1} damage at the start of each of your turns. {text}", card.damage
    elseif card.spell then
      return "It takes effect at once, and is then discarded."
    end
  end,
  function(you, card)
    add(you, ACTIONS, -actions_for(you, card))
    if you.has.toll and total("toll", you, card) > 0 then
      run(pay_toll, you, card)
    end
    note(you, "cards")
    if card.counted_as then
      note(you, card.counted_as)
    end
    if card.password then
      move(card, "play", "face-down quietly")
    elseif card.spell then
      move(card, "aside", "quietly")
    else
      enter(card, "quietly")
    end
    say(card.rule, "{1} {1|play|plays} {2}.", you, card)
    if card.resolve then
      run(card.resolve, you, card)
    end
    if card.spell then
      run(finish_spell, you, card)
    end
    if you.has.used then
      fire("used", you, card)
    end
    settle(you)
  end,
})

local draw_more = effect(function(you)
  choose(you, HOW_MANY, { 1, 2 })
end, function(you)
  draw_cards(you, answer()[1])
end)

DRAW_CARD = action({
  label = "Draw a card",
  rate = function(you)
    -- A hand that is stuck for want of Lessons is not a full one.
    local is_stuck = total("power", you) < 5 and size(you.deck) > 20
    return math.max(worth_of_drawing(you, 1), is_stuck and 0.2 or -100)
  end,
  function(you)
    add(you, ACTIONS, -1)
    if you.has.draws_only then
      note(you, "drew")
    end
    if you.has.draws_two then
      run(draw_more, you)
    else
      draw_cards(you, 1)
    end
    settle(you)
  end,
})
