---@meta
-- The types of what Shoebox gives to scripts. scripting.md says what each does.

---@class Zone
---@class Effect
---@class Action
---@class Question
---@class Lasting
---@class Token

---@class Place: Zone
---@field row integer
---@field column integer
---@field owner? Player Nobody, in a shared grid.

---@class StackEntry
---@field card Card
---@field player Player
---@field values any[]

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

---@class GridParts
---@field rows string[]
---@field columns integer
---@field shared? boolean

---@class LessonParts
---@field decks string[]
---@field seed integer
---@field points string[][]

---@class SceneParts
---@field cards? table<string, table<string, string>>
---@field names? table<string, string>
---@field start? string

---@class GameParts
---@field turn Effect
---@field setup? Effect
---@field read? fun(printed: table<string, string>): table?, string[]?
---@field plain? string
---@field emptied? fun(zone: Zone, player: Player)
---@field endings? table<string, string>
---@field options? string[][][]
---@field grid? GridParts
---@field values? string[]
---@field respond? Step
---@field caption? fun(player: Player): string, ...
---@field life? fun(player: Player): integer, string, boolean
---@field rows? string[]
---@field row? fun(card: Card): string?
---@field phases? table<string, string>
---@field lesson? LessonParts
---@field refuse? fun(you: Player, card: Card): string?, string?, ...
---@field standing? fun(player: Player): number
---@field score? fun(player: Player): number
---@field staples? string[]
---@field scenes? SceneParts

---@param rules GameParts
function game(rules) end

---@param names string|string[]
---@param fields table<string, any>
function card(names, fields) end

---@param ... Steps
---@return Effect
function effect(...) end

---@class ActionParts
---@field label string
---@field ends? boolean
---@field rate? fun(you: Player, card: Card, place: Place): number?
---@field details? fun(you: Player, card: Card, place: Place): string?, ...
---@field [integer] Steps

---@param parts ActionParts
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
---@param place? Place
function offer(action, card, place) end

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

---@param name string
---@param fields table<string, any>
---@return Token
function token(name, fields) end

---@param token Token
---@param to Zone
---@param manner? string
---@return Card
function create(token, to, manner) end

---@param card Card
---@return Player
function controller_of(card) end

---@param player Player
---@param row integer
---@param column integer
---@return Place
function place(player, row, column) end

---@param player Player
---@param row? integer
---@return Place[]
function places(player, row) end

---@param card Card
---@return Place?
function place_of(card) end

---@param place Place
---@param with_corners? boolean
---@return Place[]
function neighbours(place, with_corners) end

---@param card Card
---@param name string
---@return integer
function value_of(card, name) end

---@param cards Cards
---@param name string
---@param n integer
---@param lasts? "turn"|"play"|Card
function modify(cards, name, n, lasts) end

---@param holder Card|Player
---@param name string
---@param value any
function remember(holder, name, value) end

---@param holder Card|Player
---@param name string
---@return any
function recall(holder, name) end

---@param effect Effect
---@param you Player
---@param card Card
---@param ... any
function announce(effect, you, card, ...) end

---@return StackEntry[]
function stack() end

---@param card Card
---@return boolean
function cancel(card) end

---@param card Card
---@param effect Effect
---@param ... any
---@return boolean
function replace(card, effect, ...) end

---@param text string
---@param ... any
function prompt(text, ...) end

---@param name string
function phase(name) end

---@param player Player
---@param n? integer
function draw(player, n) end

---@param player Player
---@param n integer
function mill(player, n) end

---@param which Cards
function discard(which) end

---@generic T
---@param ... T[]
---@return T[]
function joined(...) end

---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T[]
function only(list, test) end

---@param text? string
---@return string[]
function words(text) end

---@param n integer
---@return Step
function draws(n) end

---@param name string
---@param n integer
---@return Step
function gains(name, n) end

---@param ... Steps
---@return Step
function they(...) end

---@param n integer
---@param filter? string
---@return Steps
function discards(n, filter) end

---@param n integer
---@param filter? string
---@return Steps
function searches(n, filter) end
