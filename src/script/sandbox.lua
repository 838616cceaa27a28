-- Builds the world that a pack's scripts see. Only this file has the whole of Lua's library.

---@type fun()
local on_collection = ...

--- Growing memory sets off the collector, which so tells of it at once and at no cost meanwhile.
local function watch_next_collection()
  setmetatable({}, {
    __gc = function()
      watch_next_collection()
      on_collection()
    end,
  })
end
watch_next_collection()

--- The contents of each frozen table, which is itself left empty so that every write is caught.
---@type table<table, table>
local contents = setmetatable({}, { __mode = "k" })

local function refuse_writing(_, key)
  local name = type(key) == "string" and "'" .. key .. "'" or "an entry"
  error("cannot set " .. name .. ": scripts keep no state; use a local, add(), note() or remember()", 2)
end

--- Makes a table read-only, with all the tables in it.
---@param value any
local function freeze(value)
  if type(value) ~= "table" or getmetatable(value) then
    return
  end
  local inner = {}
  for key, item in next, value do
    inner[key] = item
    value[key] = nil
  end
  contents[value] = inner
  setmetatable(value, {
    __index = inner,
    __newindex = refuse_writing,
    __len = function()
      return #inner
    end,
  })
  for _, item in next, inner do
    freeze(item)
  end
end

--- Called by the guards that source/guards.rs puts into a pack's files.
---@type table<string, function?>
local guard = {}

--- Functions that give the present values of the locals that closures have captured.
---@type (fun(): any)[]
local captured = {}

function guard.begin()
  -- It is a new function each time, and so also says when a local was made.
  guard.watch = function(value_of_local)
    captured[#captured + 1] = value_of_local
  end
end

function guard.finish()
  guard.watch = nil
  for _, value_of_local in ipairs(captured) do
    freeze(value_of_local())
  end
  captured = {}
end

---@param made function
---@param name string
function guard.assign(made, name)
  if made ~= guard.watch then
    error("cannot set '" .. name .. "', which outlives this step: scripts keep no state; use note() or remember()", 2)
  end
end

--- Lua's own sort picks its pivots by the clock, so equal items would not keep one order.
---@generic T
---@param list T[]
---@param is_before? fun(one: T, other: T): boolean
local function sort(list, is_before)
  is_before = is_before or function(one, other)
    return one < other
  end
  for last = 2, #list do
    local item, at = list[last], last
    while at > 1 and is_before(item, list[at - 1]) do
      list[at], at = list[at - 1], at - 1
    end
    list[at] = item
  end
end

--- Numbers first and then strings, each in order.
---@param value table
local function ordered_pairs(value)
  local keys = {}
  for key in next, contents[value] or value do
    if type(key) ~= "number" and type(key) ~= "string" then
      error("pairs needs keys that are numbers or strings", 2)
    end
    keys[#keys + 1] = key
  end
  table.sort(keys, function(one, other)
    if type(one) == type(other) then
      return one < other
    end
    return type(one) == "number"
  end)
  local at = 0
  return function()
    at = at + 1
    return keys[at], keys[at] and value[keys[at]]
  end
end

--- An address would differ from run to run.
---@param value any
---@return string
local function plain_tostring(value)
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

--- A table with a few far-flung keys can claim a length that Lua would spend hours shifting.
---@param shift function
---@return function
local function for_real_lists(shift)
  return function(list, ...)
    if #list > 1000000 then
      error("this list is too long", 2)
    end
    return shift(list, ...)
  end
end

local find = string.find

--- Finds plain text. What looks like a pattern is refused, unless `is_plain` says that it is meant.
---@param text string
---@param wanted string
---@param start? integer
---@param is_plain? boolean
local function find_plainly(text, wanted, start, is_plain)
  if type(text) ~= "string" or type(wanted) ~= "string" then
    error("find needs two strings, and was given " .. type(text) .. " and " .. type(wanted), 2)
  elseif #text > 100000 or #wanted > 300 then
    error("this text is too long to search", 2)
  elseif not is_plain and (find(wanted, "[%%^$]") or find(wanted, "%.[*+-]")) then
    error("find takes plain text, not patterns; if this is plain text, write find(text, wanted, 1, true)", 2)
  end
  return find(text, wanted, start, true)
end

-- Patterns and `rep` can run for hours inside one instruction, where no cap reaches them.
local strings = { sub = string.sub, lower = string.lower, upper = string.upper, len = string.len, find = find_plainly }
getmetatable("").__index = strings

---@type table<string, any>
local world = {
  assert = assert,
  error = error,
  ipairs = ipairs,
  pairs = ordered_pairs,
  select = select,
  tonumber = tonumber,
  tostring = plain_tostring,
  type = type,
  math = { abs = math.abs, ceil = math.ceil, floor = math.floor, max = math.max, min = math.min },
  string = strings,
  table = {
    concat = table.concat,
    insert = for_real_lists(table.insert),
    remove = for_real_lists(table.remove),
    sort = sort,
    unpack = table.unpack,
  },
}

local log = { is_kept = false }

--- Spares simulations the cost of a call that only writes to the log.
---@param name string
local function call_only_when_logging(name)
  ---@type function
  local say = world[name]
  rawset(world, name, function(...)
    if log.is_kept then
      say(...)
    end
  end)
end

return world, freeze, refuse_writing, log, call_only_when_logging, guard
