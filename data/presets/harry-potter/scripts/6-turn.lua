-- The turn, the end of the game, and what the referee reads from a printed card.

local LAST_TURN = 200
local LOW_DECK = 12
local SUBJECTS = { "C", "F", "P", "Q", "T" }
local SUBJECT_NAMES = {
  C = "Charms",
  F = "Care of Magical Creatures",
  P = "Potions",
  Q = "Quidditch",
  T = "Transfiguration",
}
local PLAYED_UNDER = {
  lesson = "H10",
  creature = "H14",
  spell = "H16",
  item = "H17",
  character = "H18",
  adventure = "H19",
  location = "H22",
  match = "H23",
}

--- Each word of a card's type becomes a mark, as does the letter of its cost.
---@param printed table<string, string>
local function read(printed)
  local marks = words(printed.type)
  local kind, card = marks[1], { unique = printed.unique ~= nil, cost = 0, actions_to_play = 1 }
  if not PLAYED_UNDER[kind or ""] then
    return nil, { "type" }
  end
  for _, mark in ipairs(marks) do
    card[mark] = true
  end
  card.rule = PLAYED_UNDER[kind]
  card.replaces = card.wand and "wand" or card.broom and "broom" or nil
  if card.character or card.adventure then
    card.actions_to_play = 2
  elseif not card.lesson then
    local cost = printed.cost or ""
    local subject = cost:sub(-1):upper()
    card.cost, card.needs = tonumber(cost:sub(1, -2), 10), "power_" .. subject
    card[subject] = true
    if not card.cost or not only(SUBJECTS, function(known)
      return known == subject
    end)[1] then
      return nil, { "cost" }
    end
  end
  card.counted_as = card.lesson and "lessons" or card.adventure and "adventures" or card.money and "money"
    or card.spell and card.Q and "Quidditch Spells" or nil
  card.presence = card.character and 4 or 1 + card.cost * 0.5
  if card.creature then
    -- A Creature with no Damage does none, but every Creature has Health.
    card.damage, card.health = tonumber(printed.damage or "0", 10), tonumber(printed.health or "", 10)
    if not (card.damage and card.health) then
      return nil, { "damage", "health" }
    end
    card.presence = card.damage > 0 and card.damage * 3.5 + card.health * 0.3 or 1 + card.cost
  end
  return card
end

local which_first = question({ prompt = "Choose the effect that happens next." })

local in_chosen_order
in_chosen_order = effect("H32", function(you, _, _, waiting)
  choose(you, which_first, waiting)
end, function(you, _, event, waiting)
  local next_one = answer()[1]
  if zone_of(next_one) == nil or zone_of(next_one) == next_one.owner.play then
    local whose = next_one.owner == you and event or "their_" .. event
    run(next_one[whose] or next_one["all_" .. event], you, next_one)
  end
  local rest = only(waiting, function(card)
    return card ~= next_one
  end)
  if rest[1] then
    run(in_chosen_order, you, nil, event, rest)
  end
end)

local settling = effect("H24", settle)

---@param event string
---@param you Player
local function effects_of(event, you)
  if you.has[event] then
    if option("order") == "ask" then
      run(in_chosen_order, you, nil, event, having(event, you))
    else
      fire(event, you)
    end
    run(settling, you)
  end
end

local end_turn = action({
  label = "End turn",
  ends = true,
  details = function(you)
    if count(you, ACTIONS) > 0 then
      return "You still have {1} {1|Action|Actions}. Each can at least draw a card.", count(you, ACTIONS)
    end
  end,
  function(you)
    if count(you, ACTIONS) > 0 then
      say("H6", "{1} {1|leave|leaves} {2} {2|Action|Actions} unused.", you, count(you, ACTIONS))
    end
  end,
})

---@param you Player
local function menu(you)
  offer(end_turn)
  local actions = count(you, ACTIONS)
  if actions > 0 then
    local has, power = you.has, total("power", you)
    if not has.no_draw then
      offer(DRAW_CARD)
    end
    for _, card in ipairs(different(you.hand, nil, not has.dearer and power or nil)) do
      if not obstacle(you, card, actions, power) then
        offer(PLAY_CARD, card)
      end
    end
  end
  if you.has.offers then
    total("offers", you)
  end
end

local turn = effect(
  "H6",
  function(you)
    if turn_number() > LAST_TURN then
      return win(nil, "H35")
    end
    say("H6", "{1} {1|start|starts} a turn.", you)
    effects_of("before_turn", you)
  end,
  function(you)
    local drawn = you.has.first_drawn and top(you.deck, 1)[1]
    draw_cards(you, 1)
    if drawn then
      fire("first_drawn", you, drawn)
    end
  end,
  "H14",
  function(you)
    local more = you.has.actions and total("actions", you) or 0
    add(you, ACTIONS, more < -1 and math.max(2 + more, 1 - count(you, ACTIONS)) or 2 + more)
    creatures_attack(you)
    settle(you)
  end,
  "H7",
  menu,
  "H6",
  function(you)
    add(you, ACTIONS, -count(you, ACTIONS))
    effects_of("end_turn", you)
  end
)

--- A lead of 1 is about three wins in four.
---@param you Player
local function standing(you)
  local deck, other = size(you.deck), size(you.foe.deck)
  local still_to_come = math.min(1, math.min(deck, other) / 25)
  local board = math.min(total("power", you), 8) * 2 + math.min(size(you.hand), 6) * 1.3
  for _, card in ipairs(cards(you.play, "-lesson -starting")) do
    board = board + card.presence
  end
  return (deck + board * still_to_come) / (3 + (deck + other) * 0.1)
end

local LESSON = {
  decks = { "Creature Rush", "Cauldron Burn" },
  seed = 2,
  points = {
    {
      "End turn",
      "Your deck is your life: damage discards cards from it, and whoever runs out loses. "
        .. "Each turn you draw a card and have two Actions. Start by playing Lessons.",
    },
    {
      "Draw a card",
      "An Action plays a card or draws one. Each Lesson gives 1 Power, which is never spent. "
        .. "A card needs as much Power as its cost, with at least 1 of its own subject.",
    },
    {
      "It does {1} damage at the start of each of your turns. {text}",
      "A Creature stays in play and does its damage on each of your turns. "
        .. "Damage that reaches its Health discards it.",
    },
    {
      "It takes effect at once, and is then discarded.",
      "A Spell does what it says and is discarded. Point at any card to read it, and press F9 to zoom.",
    },
  },
}

game({
  read = read,
  setup = effect("H4", function(you)
    fire("begin", you)
  end),
  turn = turn,
  emptied = function(zone, player)
    if zone == player.deck then
      local is_draw = size(player.foe.deck) == 0
      win(not is_draw and player.foe or nil, is_draw and "H35" or "H34")
    end
  end,
  endings = { H34 = "the opponent's deck is empty", H35 = "no result", H36 = "a card's own rule" },
  options = {
    {
      { "order", "Effects that happen together" },
      { "arrival", "In order of arrival (house rule)" },
      { "ask", "In the order that you choose (reported)" },
    },
  },
  staples = { "Care of Magical Creatures", "Charms", "Potions", "Quidditch", "Transfiguration" },
  standing = standing,
  score = function(you)
    return size(you.deck)
  end,
  caption = function(you)
    local kinds = {}
    for _, subject in ipairs(SUBJECTS) do
      if you.has["power_" .. subject] then
        table.insert(kinds, SUBJECT_NAMES[subject])
      end
    end
    return kinds[1] and "Power {1}: {2}" or "Power {1}", total("power", you), kinds
  end,
  life = function(you)
    return size(you.deck), "cards to lose", size(you.deck) <= LOW_DECK
  end,
  rows = { "Creatures", "Adventures and places", "Lessons", "Items", "Characters" },
  row = function(card)
    return card.creature and "Creatures"
      or card.lesson and "Lessons"
      or card.item and "Items"
      or card.character and "Characters"
      or "Adventures and places"
  end,
  phases = { H6 = "Start and end of turn", H14 = "Creatures' damage", H7 = "Actions" },
  lesson = LESSON,
  scenes = {
    -- Filler and Pupil are invented, and so are the numbers of Wild Boar.
    cards = {
      Filler = { type = "Spell", cost = "99C" },
      Pupil = { type = "Character - Wizard" },
      ["Wild Boar"] = { damage = "4", health = "4" },
    },
    names = SUBJECT_NAMES,
    start = "Pupil",
  },
  refuse = function(you, card)
    if zone_of(card) == you.hand then
      return obstacle(you, card, count(you, ACTIONS), total("power", you))
    elseif card.adventure and card.owner ~= you and zone_of(card) == card.owner.play then
      return "H20", "You cannot solve it now."
    end
    return "H7", "It has no ability that you can use now."
  end,
})
