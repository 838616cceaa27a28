//! What `game check` finds in scripts that load.

use super::{example_with, failure_of, lines_of, moths, played};
use crate::games;
use crate::lab::{CheckFindings, RefereeCheck};
use crate::model::{Catalogue, Progress};
use crate::script::validate;

fn check(cards: &std::sync::Arc<Catalogue>) -> CheckFindings {
    validate(cards).unwrap();
    RefereeCheck::run(cards, 10, 1, &Progress::default()).unwrap()
}

/// Each change must be reported on its own line, with these words.
fn require_found(example: &str, mistakes: &[(&str, &str, &str)]) {
    for &(old, new, words) in mistakes {
        let source = &example_with(example, &[]).game.scripts["rules.lua"];
        let line = source[..source.find(old).unwrap()].matches('\n').count() + 1;
        let found = lines_of(&check(&example_with(example, &[(old, new)])));
        let is_it = |found: &String| {
            found.starts_with(&format!("rules.lua, line {line}: ")) && found.contains(words)
        };
        assert!(found.iter().any(is_it), "{new}: {found:#?}");
    }
}

#[test]
fn a_misspelt_name_is_reported_with_its_line_and_the_likely_spelling() {
    require_found(
        "moth-and-lantern",
        &[
            (
                "cards(you.play, \"moth\")",
                "cards(you.play, \"lamp|moht\")",
                "“moht”. Did you mean “moth”?",
            ),
            ("if card.moth", "if card.Moth", "“Moth”. Did you mean “moth”?"),
            ("if card.moth", "if card.winged", "No card has the field “winged”"),
            ("if card.moth", "if false and card.moht or card.moth", "“moht”"),
            (
                "count(you, \"Oil\")",
                "count(you, \"oil\")",
                "“oil”, which add() never sets. Did you mean “Oil”?",
            ),
            (
                "gains(\"Glow\"",
                "gains(\"Glwo\"",
                "“Glwo”, which count() never asks for. Did you mean “Glow”?",
            ),
            ("cards(PLAY, \"moth\")", "cards(PLAY, \"moth lamp\")", "No card passes the filter"),
            (
                "local cost =",
                "assert(printed.type ~= 'Trcik') local cost =",
                "Did you mean “Trick”?",
            ),
            ("draw(you)", "draw(you) note(you, 'drew')", "which noted() never asks for"),
            ("draw(you)", "draw(you) recall(you, 'drew')", "which remember() never sets"),
            ("fire(\"at_dusk\"", "fire(\"at_duks\"", "Did you mean “at_dusk”?"),
            ("{ at_dusk =", "{ at_duks =", "asks for the field “at_duks”. Did you mean “at_dusk”?"),
            ("draw(you)", "draw(you, you.has.shdae and 1 or 1)", "Did you mean “shade”?"),
            ("draw(you)", "draw(you, you.Oil)", "A player has no “Oil”"),
            (
                "printed.bite",
                "printed.Bite",
                "No printed field has the id “Bite”. Did you mean “bite”?",
            ),
            (
                "tonumber(printed.cost)",
                "tonumber(printed.price)",
                "No printed field has the id “price”",
            ),
            ("say(\"M3\"", "say(\"M33\"", "guide.md has no rule “M33”"),
            ("\"M1\", dusk", "\"M9\", dusk", "guide.md has no rule “M9”"),
            ("win(you, \"M4\")", "win(you, \"M3\")", "its endings have no words"),
            ("card(\"Snuff\"", "card(\"Snuf\"", "Did you mean “Snuff”?"),
            ("draw(you)", "draw(you) if false then darw(you) end", "Did you mean “draw”?"),
            ("draw(you)", "draw(you) if false then math.random() end", "“math.random”"),
            ("draw(you)", "draw(you) if false then move(nil, 'discard') end", "“discard”"),
            ("draw(you)", "draw(you) if false then seen = true end", "“seen” is set as a global"),
        ],
    );
    require_found(
        "rockpool",
        &[
            ("at.row == 1", "at.rank == 1", "There is no “rank”"),
            ("{ strength_change =", "{ strenght_change =", "Did you mean “strength_change”?"),
            ("\"strength\", 2)", "\"Strength\", 2)", "“Strength”"),
            ("recall(you.foe, \"snared\")", "recall(you.foe, \"snare\")", "Did you mean “snared”?"),
        ],
    );
}

#[test]
fn a_call_that_cannot_be_right_is_reported() {
    let asking = "choose(you, which_moth, cards(PLAY, \"moth\"))";
    require_found(
        "moth-and-lantern",
        &[
            (
                asking,
                &format!("{asking} move(answer(), 'hand')"),
                "answer() is read in the step that asks",
            ),
            (
                asking,
                &format!("{asking} end, function(you) choose(you, which_moth, {{}})"),
                "never read",
            ),
            (
                "set_turned(moth, true)",
                "set_turned(moth)",
                "set_turned(cards, is_turned) is given 1 argument",
            ),
            ("moth, harm)", "moth)", "a place for value 2"),
            (
                "if not is_turned(moth)",
                "if not size(you.hand) or not is_turned(moth)",
                "even if it is 0",
            ),
            ("offer(play, card)", "offer(play)", "without the card"),
            (
                "local end_turn",
                "local pass = action({ label = 'Pass' }) local end_turn",
                "“pass” is made and never used",
            ),
        ],
    );
}

#[test]
fn names_that_pass_through_variables_are_no_mistakes() {
    let helpers = "local SOOT = 'Soot' \
        local function tally(you, name) return count(you, name) end \
        local function dusk(you) add(you, SOOT, tally(you, 'Soot') + total('sh' .. 'ade', you)) \
        local seen = {} for _, word in ipairs(words('Grey wings')) do seen[word] = true end assert(seen.wings)";
    assert_eq!(lines_of(&check(&moths("local function dusk(you)", helpers))), [""; 0]);
}

#[test]
fn state_outside_the_table_is_refused_at_the_first_write() {
    for (declared, written) in [
        ("local cancelled", "cancelled = true cancelled = false"),
        ("local seen = {}", "seen[1] = true"),
        ("local seen = { inner = { 1 } }", "table.insert(seen.inner, 1)"),
        (
            "local function counter() local n = 0 return function() n = n + 1 end end local tick = counter()",
            "tick()",
        ),
        (
            "local function keeper(list) return function() list[1] = 1 end end local keep = keeper({})",
            "keep()",
        ),
        ("local function old() end", "old = nil"),
    ] {
        let step = format!("{declared} local function dusk(you) {written}");
        let log = played(&moths("local function dusk(you)", &step)).game().replay().log;
        let said = log.last().unwrap().text.to_string();
        assert!(
            said.contains("rules.lua, line") && said.contains("scripts keep no state"),
            "{declared}: {said}"
        );
    }
    let while_loading = "local made = 0 local function make() made = made + 1 end make() \
        local function dusk(you) local sum = 0; (function() sum = sum + made end)() assert(sum == 1)";
    assert_eq!(lines_of(&check(&moths("local function dusk(you)", while_loading))), [""; 0]);
}

#[test]
fn an_error_comes_once_with_its_traceback_its_card_and_a_replay_that_reaches_it() {
    let failing =
        "local function douse(you)\n add(cards(you.aside)[9], 'Oil', 1)\n end\n local play";
    let changes = [
        ("local play", failing),
        ("they(discards(1))", "function(you) douse(you) end"),
        ("draws(2)", "function(you) douse(you) end"),
    ];
    let findings = check(&example_with("moth-and-lantern", &changes));
    let [found] =
        &findings.errors.iter().filter(|found| found.replay.is_some()).collect::<Vec<_>>()[..]
    else {
        panic!("{:?}", lines_of(&findings))
    };
    let said = found.error.to_string();
    assert!(
        said.contains("add(holder, name, n): argument 1 must be of the type Card|Player")
            && said.contains("but is nil (card: "),
        "{said}"
    );
    assert_eq!(found.error.traceback().len(), 2, "{:?}", found.error.traceback());
    let replayed = games::verify(found.replay.as_ref().unwrap()).unwrap().replay();
    assert!(replayed.log.last().unwrap().text.to_string().contains(&said));
}

#[test]
fn no_message_is_in_the_words_of_the_binding() {
    for body in [
        "cards(nil)",
        "say(nil, 1)",
        "add(you, 'Oil', 0.5)",
        "move(this, true)",
        "draw(you, 'two')",
        "roll(-1)",
        "noted(you, {})",
    ] {
        let cards = moths("they(discards(1))", &format!("function(you, this) {body} end"));
        let said = lines_of(&check(&cards)).join("\n");
        assert!(said.contains("must be") && !said.contains("converting"), "{body}: {said}");
    }
    let said = validate(&moths("label = \"End turn\",", "")).unwrap_err().to_string();
    assert!(said.contains("“label” must be a string, but is nil"), "{said}");
    assert!(failure_of("('3 Oil'):find('%d')").contains("not patterns"));
}

#[test]
fn the_check_shows_what_is_printed_and_plain_text_can_be_found() {
    let printing = "draw(you) print(cards(you.hand, 'lamp'), ('a.b (c)'):find('b ('))";
    let findings = check(&moths("draw(you)", printing));
    assert!(
        findings
            .printed
            .iter()
            .any(|line| line.starts_with("rules.lua:") && line.ends_with("{Glass Shade} 3 5"))
    );
}

#[test]
fn a_very_long_expression_is_read() {
    validate(&moths("local play", &format!("local long = 1{} local play", "+1".repeat(50_000))))
        .unwrap();
}
