mod games;

use proptest::prelude::*;

use super::{Legality, Rulebook, Stock, Verdict};
use crate::model::{CardRef, Catalogue, Deck, Game};
use crate::testing::{built_in, catalogue, catalogue_of, deck, examples, faults, quick};

fn check(rules: &str, list: &str, cards: &Catalogue) -> Verdict {
    Rulebook::parse(rules, cards)
        .unwrap()
        .formats()
        .last()
        .unwrap()
        .check(&deck(list, cards), cards)
}

fn wolves() -> Catalogue {
    catalogue(
        "main side",
        "name,set,type,cost,limit\nWolf,A,beast,1,\nWolf,B,beast,1,\nRat,A,beast,2,any\nDwarf,A,hero,?,7\nWard,A,spell,3,\n",
    )
}

const THREE: &str = "rule copies: each(everywhere, card): count(these) <= limit(3)";

#[test]
fn limits_count_across_printings_and_sections_and_name_both() {
    let verdict = check(THREE, "2 Wolf;Side:;2 Wolf (B)", &wolves());
    assert_eq!(verdict.faults[0].cards, ["Wolf", "Wolf (B)"]);
    assert_eq!(
        verdict.faults[0].message.to_string(),
        "Wolf: must be at most 3; this deck has 4. Copies: 2 in main, 2 in side."
    );
}

#[test]
fn a_cards_own_limit_holds_in_every_format_unless_a_ban_list_lowers_it() {
    let later = format!("format a\n{THREE}\nformat b extends a\n");
    assert_eq!(check(&later, "40 Rat;7 Dwarf", &wolves()).status, Legality::Legal);
    assert_eq!(check(&later, "8 Dwarf", &wolves()).status, Legality::Illegal);
    let listed = check(&format!("{later}limit 2: Rat\nban: ward"), "3 Rat;1 Ward", &wolves());
    assert_eq!(
        listed.faults.iter().map(|fault| &fault.cards[0]).collect::<Vec<_>>(),
        ["Rat", "Ward"]
    );
}

#[test]
fn a_format_replaces_drops_and_reparameterises_inherited_rules() {
    let base = "format a\nlet cap = 4\nrule cost: sum(main, cost) <= cap\nrule size: count(main) >= 9\nformat b extends a\n";
    let broken = |more: &str| check(&format!("{base}{more}"), "3 Rat", &wolves()).faults.len();
    assert_eq!(
        [
            broken(""),
            broken("drop size"),
            broken("let cap = 6"),
            broken("let cap = 6\nrule size: count(main) == 3")
        ],
        [2, 1, 1, 0]
    );
}

#[test]
fn unknown_cards_and_values_cannot_be_told_but_sure_faults_still_are() {
    let rules = "rule cost: sum(main, cost) <= 9\nrule size: count(main) <= 3";
    assert_eq!(check(rules, "1 Dwarf", &wolves()).unknown[0].cards, ["Dwarf"]);
    assert_eq!(check(rules, "1 No Such Card", &wolves()).status, Legality::CannotTell);
    assert_eq!(check(rules, "4 No Such Card", &wolves()).status, Legality::Illegal);
}

#[test]
fn a_game_with_no_rules_is_not_called_legal() {
    assert_eq!(check("# none yet", "1 Wolf", &wolves()).status, Legality::NoRules);
}

#[test]
fn a_mistake_in_the_rules_gives_its_line_and_spot() {
    let error = Rulebook::parse("\nrule size: count(mian) >= 4", &wolves()).unwrap_err();
    assert!(error.to_string().starts_with("line 2: There is no section “mian”"), "{error}");
    assert_eq!(error.spot().unwrap().1, "mian) >= 4");
}

#[test]
fn absurd_arithmetic_cannot_be_told_rather_than_crashing() {
    for rule in [
        "rule a: count(main) / 0 > 1",
        "rule a: 999999999999999 * 999999999999999 * 999999999999999 > count(main)",
    ] {
        assert_eq!(check(rule, "1 Wolf", &wolves()).status, Legality::CannotTell);
    }
}

#[test]
fn every_documented_rule_reads() {
    let cards = catalogue("main side leader", "name,type,cost,colours,clan\nA,hero,1,red+blue,x\n");
    for rules in examples(include_str!("../../../docs/deck-rules.md"), "rules") {
        assert!(Rulebook::parse(&rules, &cards).unwrap().formats()[0].has_rules());
    }
}

fn changed(deck: &Deck, section: &str, name: &str, change: i64) -> Deck {
    let mut deck = deck.clone();
    deck.apply(&[crate::model::DeckChange {
        section: section.into(),
        card: CardRef::named(name),
        change,
    }])
    .unwrap();
    deck
}

#[test]
fn k10_k11_k12_kanon_decks() {
    let (cards, decks) = built_in("kanon", "");
    let legal = &decks[0];
    let first = decks[0].lines[0].card.name.as_str();
    assert!(decks.iter().all(|deck| faults(deck, &cards, None).is_empty()));
    assert_eq!(faults(&changed(legal, "deck", first, -1), &cards, None), ["K10"]);
    assert_eq!(faults(&changed(legal, "deck", first, 1), &cards, None), ["K11"]);
    assert_eq!(faults(&changed(legal, "spare", "Town Picnic", 10), &cards, None), ["K12"]);
    let with_spare = Rulebook::of(&cards).unwrap().formats()[0]
        .check(&changed(legal, "spare", first, 1), &cards);
    assert_eq!((with_spare.status, with_spare.advice[0].rule.as_str()), (Legality::Legal, "K12"));
}

#[test]
fn s10_s11_s12_s13_s14_s15_s16_s17_soccer_decks() {
    let (cards, decks) = built_in("superstar-soccer", "");
    let legal = decks.iter().find(|deck| deck.name.starts_with("Saltmarsh")).unwrap();
    assert!(decks.iter().all(|deck| faults(deck, &cards, Some("tournament")).is_empty()));
    assert_eq!(faults(&Deck::default(), &cards, None), ["S10", "S13", "S16", "S17"]);
    assert_eq!(
        faults(
            &changed(&changed(legal, "deck", "Scamper", -1), "deck", "Turn Summary", 1),
            &cards,
            None
        ),
        ["S11"]
    );
    let fifty_one = Rulebook::of(&cards).unwrap().formats()[0]
        .check(&changed(legal, "deck", "Leap", 1), &cards);
    assert_eq!(
        fifty_one.faults[0].message.to_string(),
        "51 cards need 3 Time Passes; this deck has 2. Rounding up is a house rule."
    );
    assert_eq!(faults(&changed(legal, "team", "Leap", 1), &cards, None), ["S14"]);
    let veteran =
        cards.rows().map(|row| cards.name(row)).find(|name| name.ends_with("(Veteran)")).unwrap();
    assert_eq!(
        faults(&changed(legal, "team", veteran, 1), &cards, Some("tournament")),
        ["S13", "S15"]
    );
}

#[test]
fn fix_builds_a_whole_deck_and_proves_it_minimal() {
    for (game, edits) in [("kanon", 60), ("superstar-soccer", 22)] {
        let cards = built_in(game, "").0;
        let mut deck = Deck::default();
        let repair = Rulebook::of(&cards).unwrap().formats()[0]
            .repair(&deck, &cards, Stock::default())
            .unwrap();
        deck.apply(&repair.edits).unwrap();
        assert_eq!(
            (deck.copies(), repair.proven, faults(&deck, &cards, None).len()),
            (edits, true, 0)
        );
    }
}

#[test]
fn fix_from_too_few_owned_cards_names_the_rule_and_the_shortfall() {
    let (cards, _) = built_in("kanon", "");
    let owned: Vec<_> =
        cards.rows().map(|row| 5 * u32::from((20..30).contains(&row.index()))).collect();
    let repair = Rulebook::of(&cards).unwrap().formats()[0]
        .repair(&Deck::default(), &cards, Stock { owned: Some(&owned), ..Stock::default() })
        .unwrap();
    assert!(repair.edits.is_empty());
    assert_eq!(
        repair.unmet.iter().map(|fault| fault.message.to_string()).collect::<Vec<_>>(),
        ["The deck needs at least 60 cards; it has 30."]
    );
}

const SMALL_RULES: [&str; 8] = [
    "count(deck) == 5",
    "count(deck) in 3..6",
    "each(deck, name): count(these) <= 2",
    "count(deck, type:land) >= ceil(count(deck) / 3)",
    "sum(deck, cost) <= 7",
    "distinct(deck, type) <= 2",
    "count(deck, type:beast) == count(deck, type:spell)",
    "when any(deck, name=A): none(deck, type:spell)",
];

proptest! {
    #![proptest_config(quick(60))]

    #[test]
    fn fix_is_as_short_as_exhaustive_search_finds(rules in proptest::sample::subsequence(&SMALL_RULES[..], 2..5), start in [0..4_i64, 0..4, 0..4, 0..4]) {
        let rules = rules.iter().zip(1..).map(|(rule, id)| format!("rule r{id}: {rule}\n")).collect();
        let cards = catalogue_of(&Game { rules, ..Game::blank("g", "G") }, "name,type,cost\nA,beast,1\nB,beast,2\nC,spell,3\nD,land,0\n");
        let build = |copies: [i64; 4]| ["A", "B", "C", "D"].iter().zip(copies).filter(|line| line.1 > 0).fold(Deck::default(), |deck, (name, n)| changed(&deck, "deck", name, n));
        let book = Rulebook::of(&cards).unwrap();
        let every = (0..7_i64.pow(4)).map(|code| [code % 7, code / 7 % 7, code / 49 % 7, code / 343]);
        let distance = |copies: &[i64; 4]| copies.iter().zip(start).map(|(a, b)| (a - b).abs()).sum::<i64>();
        let mut every: Vec<_> = every.collect();
        every.sort_by_key(distance);
        let fewest = every.iter().find(|&&copies| book.formats()[0].check(&build(copies), &cards).status == Legality::Legal).map(distance);

        let repair = book.formats()[0].repair(&build(start), &cards, Stock::default()).unwrap();
        prop_assert_eq!(repair.unmet.is_empty().then(|| repair.edits.iter().map(|edit| edit.change.abs()).sum()), fewest);
        prop_assert!(repair.proven || fewest.is_none());
    }
}

#[test]
fn a_ban_may_use_an_alias() {
    let cards = catalogue("main", "name,aliases\nWolf,Lupus\n");
    assert_eq!(check("ban: lupus", "1 Wolf", &cards).status, Legality::Illegal);
}

#[test]
fn an_id_used_twice_is_refused_rather_than_losing_a_rule() {
    for rules in ["rule a: count(main) > 1\nrule a: count(main) < 9", "format a\nformat a"] {
        let error = Rulebook::parse(rules, &wolves()).unwrap_err();
        assert!(error.to_string().starts_with("line 2: “a” is already used"));
    }
}

#[test]
fn a_decimal_comma_counts_and_a_possible_thousand_cannot_be_told() {
    let cards = catalogue("main", "name,cost\nWolf,\"1,5\"\n");
    let rule = "rule budget: sum(main, cost) <= 4";
    assert_eq!(check(rule, "3 Wolf", &cards).status, Legality::Illegal);
    let cards = catalogue("main", "name,cost\nRat,\"1,200\"\n");
    assert_eq!(check(rule, "1 Rat", &cards).unknown[0].cards, ["Rat"]);
}

#[test]
fn a_group_that_an_unknown_value_might_fill_is_not_a_sure_fault() {
    let cards = catalogue("main", "name,dot\nWolf,red\nRat,?\n");
    let rule = "rule dots: each(main, dot in [red]): count(these) >= 9";
    assert_eq!(check(rule, "8 Wolf;1 Rat", &cards).status, Legality::CannotTell);
    assert_eq!(check(rule, "7 Wolf;1 Rat", &cards).status, Legality::Illegal);
}

#[test]
fn listed_values_may_be_in_either_language() {
    let (cards, _) = built_in("kanon", "name,type,suit\nFeather,item,wing\n");
    let status = |suit| {
        check(&format!("rule a: values(deck, suit) subset [{suit}]"), "1 Feather", &cards).status
    };
    assert_eq!([status("羽"), status("clock")], [Legality::Legal, Legality::Illegal]);
}

#[test]
fn repair_claims_no_proof_where_another_printing_might_do() {
    let cards = wolves();
    let repair = |rules| {
        Rulebook::parse(rules, &cards).unwrap().formats()[0]
            .repair(&Deck::default(), &cards, Stock::default())
            .unwrap()
    };
    assert!(!repair("rule a: any(main, set=B)").proven);
    let by_name = repair("rule a: each(main, name in [ward]): count(these) >= 1");
    assert_eq!((by_name.edits.len(), by_name.proven), (1, true));
}
