-- Clauses that draw and do damage, and short names for those that many cards share.

-- Drawing

---@param you Player
---@param n integer
function worth_of_drawing(you, n)
  local left = size(you.deck) - n
  if left <= 1 then
    return -100
  end
  local wanted = left > 10 and math.max(0, math.min(n, 7 - size(you.hand))) or 0
  return wanted * 1.6 - n * 0.6
end

---@param n Amount
---@return Clause
function Draw(n)
  return Clause(function(you, this)
    return worth_of_drawing(you, counted(n, you, this))
  end, function(you, this)
    draw_cards(you, counted(n, you, this))
  end)
end

local whether_to_draw = question({
  prompt = "Draw {1} {1|card|cards}?",
  rate = function(you, yes, n)
    return yes and worth_of_drawing(you, n) or 0
  end,
})

--- All of them or none (H31).
---@param n Amount
---@return Clause
function MayDraw(n)
  return Clause(function(you, this)
    return math.max(0, worth_of_drawing(you, counted(n, you, this)))
  end, function(you, this)
    local offered = counted(n, you, this)
    if offered > 0 then
      choose(you, whether_to_draw, { true, false }, 1, 1, offered)
    end
    return offered
  end, function(you, _, offered)
    if offered > 0 and answer()[1] then
      draw_cards(you, offered)
    end
  end)
end

HOW_MANY = question({ prompt = "How many cards do you draw?", rate = worth_of_drawing })

--- The number is named first (H31).
---@param most integer
---@return Clause
function DrawUpTo(most)
  return Clause(2, function(you)
    local numbers = {}
    for n = 0, math.min(most, size(you.deck)) do
      numbers[n + 1] = n
    end
    choose(you, HOW_MANY, numbers)
  end, function(you)
    draw_cards(you, answer()[1])
  end)
end

--- Shows the top cards of the deck, puts the Lessons into play, and sends the others somewhere.
---@param n integer
---@param rest? string
---@return Clause
function RevealLessons(n, rest)
  return Clause(1.5 * n, function(you)
    for _, card in ipairs(top(you.deck, n)) do
      show(card)
      if card.lesson then
        put_into_play({ card })
      elseif rest then
        move(card, rest)
      end
    end
  end)
end

local which_on_top = question({
  prompt = "Put them back, the top card first.",
  ordered = true,
  rate = function(_, card)
    return value(card)
  end,
})

---@param n integer
---@return Clause
function Arrange(n)
  return Clause(0.5, function(you)
    choose(you, which_on_top, top(you.deck, n), n)
  end, function(you)
    local order = answer()
    for at = #order, 1, -1 do
      move(order[at], you.deck, "secretly quietly")
    end
  end)
end

-- Damage

---@param victim Player
---@param amount integer
local function worth_of_hitting(victim, amount)
  return amount >= size(victim.deck) and 100 or amount
end

---@param you Player
---@param target Card|Player
---@param amount integer
local function worth_of_aiming(you, target, amount)
  if not target.owner then
    return worth_of_hitting(target --[[@as Player]], amount)
  end
  local creature = target --[[@as Card]]
  local left = health_left(creature)
  local worth = creature.presence * (amount >= left and 1 or 0.4 * amount / left)
  return creature.owner == you and -worth or worth
end

local where_to_aim = question({ prompt = "Choose where {1} damage goes.", rate = worth_of_aiming })

--- Damage to the opponent.
---@param amount Amount
---@return Clause
function Hit(amount)
  return Clause(function(you, this)
    return worth_of_hitting(you.foe, counted(amount, you, this))
  end, function(you, this)
    hurt(this, you.foe, counted(amount, you, this))
  end)
end

--- Damage to the player who does the clause.
---@param amount Amount
function Take(amount)
  return Foe(Hit(amount))
end

---@param amount Amount
---@param targets fun(you: Player, this: Card): any[] Creatures and players.
---@param least integer
---@return Clause
local function Aim(amount, targets, least)
  return Clause(function(you, this)
    local best, points = least == 0 and 0 or -100, counted(amount, you, this)
    for _, target in ipairs(targets(you, this)) do
      best = math.max(best, worth_of_aiming(you, target, points))
    end
    return best
  end, function(you, this)
    choose(you, where_to_aim, targets(you, this), least, 1, counted(amount, you, this))
  end, function(you, this)
    local target = answer()[1]
    if target then
      hurt(this, target, counted(amount, you, this))
    end
  end)
end

--- Damage to the opponent or to any Creature.
---@param amount integer
function Strike(amount)
  return Aim(amount, function(you)
    return joined({ you.foe }, cards(PLAY, "creature"))
  end, 1)
end

--- Damage to one of these Creatures.
---@param amount Amount
---@param source Pool
function Wound(amount, source)
  local clause = Aim(amount, source.list, 1)
  clause.can = has(source)
  return clause
end

---@param amount integer
---@param source Pool
function MayWound(amount, source)
  return Aim(amount, source.list, 0)
end

--- The cards down to the last of these Lessons are shown, and their number is the damage (H38).
---@param lessons integer
---@return Clause
function HitUntil(lessons)
  return Clause(2.5 * lessons, function(you, this)
    local turned, found = {}, 0
    for _, card in ipairs(top(you.foe.deck, ANY_NUMBER)) do
      turned[#turned + 1] = card
      found = found + (card.lesson and 1 or 0)
      if found == lessons then
        break
      end
    end
    show(turned)
    hurt(this, you.foe, #turned)
  end)
end

-- Odds and ends

---@param n integer
---@return Clause
function Actions(n)
  return Clause(2.5 * n, gains(ACTIONS, n))
end

--- The card whose ability this is goes.
DiscardThis = Clause(function(_, this)
  return -this.presence
end, function(_, this)
  send({ this }, "discards")
end)

Look = Clause(0.1, their_hand().look)
DiscardHand = All(DISCARD, held())

---@param filter string
---@param n integer
function Pay(n, filter)
  return Must(DISCARD, n, own(filter))
end

---@param filter string
---@param n integer
function TakeBack(n, filter)
  return Must(RETURN, n, own(filter))
end

--- Healing passes over Healing cards (H27).
---@param n integer
function Heal(n)
  return UpTo(HEAL, n, discarded("-healing"))
end

---@param n integer
function HealUnder(n)
  return UpTo(HEAL_UNDER, n, discarded("-healing"))
end

--- The opponent chooses cards of their hand to discard, as far as there are any.
---@param n integer
function TheyDiscard(n)
  return Foe(Force(DISCARD, n, held()))
end

--- The opponent chooses one of these cards of theirs, if there is any.
---@param fate Fate
---@param filter? string
function TheyLose(fate, filter)
  return Foe(Force(fate, 1, own(filter)))
end
