local PEARLS_TO_WIN = 4

---@param printed table<string, string>
local function read(printed)
  local cost = tonumber(printed.cost)
  if not cost then
    return nil, { "cost" }
  end
  return { [printed.type:lower()] = true, cost = cost, strength = tonumber(printed.strength) }
end

---@param among Place[]
---@return Place[]
local function empty(among)
  return only(among, function(at)
    return size(at) == 0
  end)
end

-- Creatures

local settle = action({ label = "Play {1} to {2}", "R2", function(you, creature, at)
  add(you, "Shells", -creature.cost)
  move(creature, at, "face-down")
  set_turned(creature, true)
end, rate = function(_, creature, at)
  return creature.cost + (at.row == 1 and 1 or 0)
end })

local crawl = action({ label = "Move {1} to {2}", "R3", function(_, creature, at)
  set_turned(creature, true)
  move(creature, at)
end, rate = function(_, creature, at)
  return assert(place_of(creature)).row - at.row - 0.1
end })

local emerge = action({ label = "Turn {1} face up", "R3", function(you, creature)
  set_turned(creature, true)
  set_face_down(creature, false)
  say("R3", "{1} {1|turn|turns} {2} face up.", you, creature)
end })

local fight = effect("R4", function(you, attacker)
  local from = place_of(attacker)
  if not from or from.owner ~= you then
    return
  end
  local defender = cards(place(you.foe, 1, from.column))[1] or cards(place(you.foe, 2, from.column))[1]
  if not defender then
    add(you, "Pearls", 1)
    say("R4", "{1} finds a Pearl.", attacker)
    if count(you, "Pearls") >= PEARLS_TO_WIN then
      win(you, "R6")
    end
    return
  end
  set_face_down(defender, false)
  local lead = value_of(attacker, "strength") - value_of(defender, "strength")
  say("R4", "{1} fights {2}.", attacker, defender)
  discard(lead > 0 and defender or lead < 0 and attacker or { attacker, defender })
end)

local attack = action({ label = "Attack with {1}", "R4", function(you, attacker)
  set_turned(attacker, true)
  set_face_down(attacker, false)
  say("R4", "{1} {1|attack|attacks} with {2}.", you, attacker)
  if recall(you.foe, "snared") == attacker then
    remember(you.foe, "snared", nil)
    say("R5", "{1} is caught in a Snare.", attacker)
    discard(attacker)
  else
    announce(fight, you, attacker)
  end
end, rate = function(_, attacker)
  return value_of(attacker, "strength")
end })

-- Tides

local which_target = question({ prompt = "Choose its target.", rate = function(you, target)
  return controller_of(target) == you and 2 or 1
end })

local play_tide = action({ label = "Play {1}", "R5", function(you, tide)
  choose(you, which_target, tide.targets(you))
end, function(you, tide)
  add(you, "Shells", -tide.cost)
  move(tide, "aside", "quietly")
  say("R5", "{1} {1|play|plays} {2}.", you, tide)
  -- A secret target is not put on the stack, where both players would see it.
  if tide.snares then
    remember(you, "snared", answer()[1])
  else
    announce(tide.does, you, tide, answer()[1])
  end
end, function(_, tide)
  move(tide, "discards", "quietly")
end })

---@param you Player
local function offer_tides(you)
  for _, tide in ipairs(different(you.hand, "tide", count(you, "Shells"))) do
    if tide.targets(you)[1] then
      offer(play_tide, tide)
    end
  end
end

-- The turn

local end_turn = action({ label = "End turn", ends = true })

---@type Step
local function dawn(you)
  phase("Dawn")
  set_turned(cards(you.play), false)
  draw(you)
  add(you, "Shells", 2)
  fire("at_dawn", you)
end

---@type Step
local function day(you)
  phase("Day")
  prompt("Play, move or attack. You have {1} {1|Shell|Shells}.", count(you, "Shells"))
  offer(end_turn)
  offer_tides(you)
  for _, creature in ipairs(different(you.hand, "creature", count(you, "Shells"))) do
    for _, at in ipairs(empty(places(you))) do
      offer(settle, creature, at)
    end
  end
  for _, creature in ipairs(cards(you.play)) do
    local from = assert(place_of(creature))
    if not is_turned(creature) then
      if from.row == 1 then
        offer(attack, creature)
      end
      if is_face_down(creature) then
        offer(emerge, creature)
      end
      for _, at in ipairs(empty(neighbours(from))) do
        offer(crawl, creature, at)
      end
    end
  end
end

game({
  read = read,
  grid = { rows = { "Front", "Back" }, columns = 3 },
  values = { "strength" },
  turn = effect("R1", dawn, "R2", day),
  respond = offer_tides,
  emptied = function(zone, player)
    if zone == player.deck then
      win(player.foe, "R7")
    end
  end,
  endings = { R6 = "four Pearls", R7 = "an empty deck" },
  plain = "text:none",
  standing = function(you)
    return count(you, "Pearls") / 2 + size(you.play) / 4
  end,
})

-- The cards

local fry = token("Fry", { creature = true, strength = 1 })

---@return Card[]
local function latest_on_stack()
  local waiting = stack()
  return { waiting[1] and waiting[#waiting].card }
end

card("Anemone", { strength_change = function(_, anemone, creature)
  return only(neighbours(assert(place_of(anemone))), function(at)
    return at == place_of(creature)
  end)[1] and 1
end })

card("Seahorse", { at_dawn = effect(function(_, seahorse)
  local beside = empty(neighbours(assert(place_of(seahorse))))[1]
  if beside then
    create(fry, beside)
  end
end) })

card("Surge", { targets = function()
  return cards(PLAY)
end, does = effect(function(_, _, creature)
  modify(place_of(creature) and creature, "strength", 2)
end) })

card("Undertow", { targets = latest_on_stack, does = effect(function(_, _, waiting)
  cancel(waiting)
end) })

local drawing = effect(draws(1))
card("Slack Water", { targets = latest_on_stack, does = effect(function(_, _, waiting)
  replace(waiting, drawing)
end) })

card("Lure", { targets = function(you)
  return only(empty(places(you))[1] and cards(you.foe.play) or {}, function(creature)
    return not is_face_down(creature)
  end)
end, does = effect(function(you, _, creature)
  local room = empty(places(you))[1]
  if room and place_of(creature) then
    move(creature, room)
  end
end) })

card("Snare", { snares = true, targets = function(you)
  return cards(you.foe.play)
end })
