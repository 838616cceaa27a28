---@meta
-- The types of what Shoebox gives to scripts. scripting.md says what each does.

---@class Zone
---@class Effect
---@class Action
---@class Question
---@class Lasting

---@class Player
---@field foe Player
---@field hand Zone
---@field deck Zone
---@field discards Zone
---@field aside Zone
---@field play Zone
---@field has table<string, boolean>
---@field [string] any

---@class Card
---@field name string
---@field owner Player
---@field section string
---@field starting boolean
---@field [string] any

---@alias Cards Card|Card[]|nil
---@alias Step fun(you: Player, card: Card, ...: any): ...
---@alias Steps Step|Effect|string|table

---@type Zone
PLAY = {}

---@param rules table
function game(rules) end

---@param names string|string[]
---@param fields table<string, any>
function card(names, fields) end

---@param ... Steps
---@return Effect
function effect(...) end

---@param parts table
---@return Action
function action(parts) end

---@class QuestionParts
---@field prompt string
---@field secret? boolean
---@field ordered? boolean
---@field rate? fun(you: Player, option: any, about: any): number?

---@param parts QuestionParts
---@return Question
function question(parts) end

---@param fields table<string, any>
---@return Lasting
function lasting(fields) end

---@param translations table<string, string>
function japanese(translations) end

---@param zone Zone
---@param filter? string
---@return Card[]
function cards(zone, filter) end

---@param zone Zone
---@param filter? string
---@return integer
function size(zone, filter) end

---@param zone Zone
---@param filter? string
---@param most? integer
---@return Card[]
function different(zone, filter, most) end

---@param zone Zone
---@param n integer
---@return Card[]
function top(zone, n) end

---@param card Card
---@return Zone?
function zone_of(card) end

---@param card Card
---@return Card?
function host_of(card) end

---@param card Card
---@return boolean
function is_turned(card) end

---@param card Card
---@return boolean
function is_face_down(card) end

---@param holder Card|Player
---@param name string
---@return integer
function count(holder, name) end

---@param holder Card|Player
---@param name string
---@param turns_ago? integer
---@return integer
function noted(holder, name, turns_ago) end

---@param player Player
---@return any
function secret(player) end

---@return Player
function active() end

---@return integer
function turn_number() end

---@param id string
---@return string
function option(id) end

---@param cards Cards
---@param to Zone|string
---@param manner? string
function move(cards, to, manner) end

---@param from Zone
---@param n integer
---@param to Zone
---@param manner? string
function deal(from, n, to, manner) end

---@param zone Zone
function shuffle(zone) end

---@param sides integer
---@return integer
function roll(sides) end

---@param cards Cards
---@param player? Player
function show(cards, player) end

---@param cards Cards
---@param is_turned boolean
function set_turned(cards, is_turned) end

---@param cards Cards
---@param is_face_down boolean
function set_face_down(cards, is_face_down) end

---@param cards Cards
---@param host? Card
function attach(cards, host) end

---@param holder Card|Player
---@param name string
---@param n integer
function add(holder, name, n) end

---@param holder Card|Player
---@param name string
---@param n? integer
function note(holder, name, n) end

---@param action Action
---@param card? Card
function offer(action, card) end

---@param player Player
---@param question Question
---@param options any[]
---@param least? integer
---@param most? integer
---@param about? any
function choose(player, question, options, least, most, about) end

---@return any[]
function answer() end

---@param effect Effect
---@param you Player
---@param card? Card
---@param ... any
function run(effect, you, card, ...) end

function stop() end

---@param rule string
---@param text string
---@param ... any
function say(rule, text, ...) end

---@param player Player?
---@param rule string
function win(player, rule) end

---@param name string
---@param player Player
---@param ... any
---@return integer
function total(name, player, ...) end

---@param name string
---@param player Player
---@param ... any
function fire(name, player, ...) end

---@param name string
---@param player Player
---@return Card[]
function having(name, player) end

---@param lasting Lasting
---@param owner Player
---@param card Card
---@param from integer
---@param to? integer
---@return Card
function linger(lasting, owner, card, from, to) end
