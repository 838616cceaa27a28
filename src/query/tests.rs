use proptest::prelude::*;

use super::{Facet, Query, RangeEnd, Reach, SortOrder, Terms, completions, search, settled};
use crate::model::Catalogue;
use crate::testing::{built_in, catalogue, examples, quick};

fn cards() -> Catalogue {
    catalogue(
        "deck",
        "name,type,power,aliases\nLightning Bolt,spell,3,\nBolt,spell,1,\nBold Tactics,spell,?,\nMbappé,hero,5,\nドラゴン,beast,4,\nふだん着,hero,,普段着\n",
    )
}

fn found(query: &str) -> Vec<String> {
    let cards = cards();
    search(&cards, &Query::searched(query, &cards).unwrap(), &[0, 2], Reach::NamesAndText)
        .into_iter()
        .map(|row| cards.name(row).to_owned())
        .collect()
}

#[test]
fn whole_names_come_before_parts_and_scattered_letters() {
    assert_eq!(found("bolt"), ["Bolt", "Lightning Bolt", "Bold Tactics"]);
}

#[test]
fn names_are_found_however_they_are_typed() {
    for (typed, name) in [
        ("BOLT light", "Lightning Bolt"),
        ("mbappe", "Mbappé"),
        ("どらごん", "ドラゴン"),
        ("ｂｏｌｄ", "Bold Tactics"),
        ("普段", "ふだん着"),
        ("lihgtning", "Lightning Bolt"),
    ] {
        assert_eq!(found(typed), [name], "{typed}");
    }
}

#[test]
fn tests_combine_with_or_brackets_and_minus() {
    assert_eq!(found("(type:hero or power>=4) -name:mbappe"), ["ドラゴン", "ふだん着"]);
    assert_eq!(found("owned>1"), ["Bolt"]);
    assert_eq!(found("type：beast"), ["ドラゴン"]);
}

#[test]
fn an_unknown_value_matches_neither_a_test_nor_its_opposite() {
    assert_eq!(found("type:spell power>=2"), ["Lightning Bolt"]);
    assert_eq!(found("type:spell -power>=2"), ["Bolt"]);
    assert_eq!(found("power:?"), ["Bold Tactics"]);
    assert_eq!(found("power:none"), ["ふだん着"]);
}

#[test]
fn errors_point_at_the_spot() {
    for (query, from, says) in [
        ("bolt powr>3", "powr>3", "Did you mean “power”"),
        ("power>many", "many", "a number"),
        ("(bolt", "", "“)”"),
        ("a \"bolt", "\"bolt", "never closed"),
    ] {
        let error = Query::searched(query, &cards()).unwrap_err();
        assert_eq!(error.spot().unwrap().1, from);
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(
        Query::searched(&"(".repeat(500), &cards()).unwrap_err().to_string().contains("nested")
    );
}

#[test]
fn every_documented_query_finds_a_card() {
    let (cards, _) = built_in("kanon", "");
    for query in examples(include_str!("../../docs/queries.md"), "query").concat().lines() {
        assert!(
            !search(
                &cards,
                &Query::searched(query, &cards).unwrap(),
                &[1; 200],
                Reach::NamesAndText
            )
            .is_empty(),
            "{query}"
        );
    }
}

/// Ash Wolf has two printings.
fn bestiary() -> Catalogue {
    catalogue(
        "deck",
        "name,set,type,cost,faction,text\n\
         Ash Wolf,A,Beast - Wolf,2,North Wind,Howls.\n\
         Ash Wolf,B,Beast - Wolf,2,North Wind,Howls.\n\
         Trapper,A,Hero,10,South,Catch a wolf.\n\
         Wool Elf,B,Hero,?,South,Knits.\n\
         Red Wyrm,B,Dragon,7,North Wind,Burns.\n\
         Owl,A,Beast - Bird,1,South,Hoots.\n",
    )
}

fn names(cards: &Catalogue, query: &str, reach: Reach) -> Vec<String> {
    let rows = search(cards, &Query::searched(query, cards).unwrap(), &[], reach);
    let mut names: Vec<_> = rows.into_iter().map(|row| cards.name(row).to_owned()).collect();
    names.dedup();
    names
}

#[test]
fn names_come_before_rules_text_and_that_before_loose_matches() {
    let cards = bestiary();
    assert_eq!(names(&cards, "wolf", Reach::NamesAndText), ["Ash Wolf", "Trapper", "Wool Elf"]);
    assert_eq!(names(&cards, "wolf", Reach::Names), ["Ash Wolf", "Wool Elf"]);
}

#[test]
fn a_half_typed_query_asks_what_it_has_so_far() {
    let cards = bestiary();
    for (typed, asks) in [
        ("faction:", ""),
        ("owl cost>=", "owl"),
        ("owl -", "owl"),
        ("(type:hero or ", "(type:hero)"),
        ("faction:\"north w", "faction:\"north w\""),
    ] {
        assert_eq!(settled(typed, &cards).trim(), asks, "{typed}");
    }
}

#[test]
fn each_value_of_a_filter_counts_the_cards_that_its_query_finds() {
    let cards = bestiary();
    let rows = Vec::from_iter(cards.rows());
    let mut seen = Vec::new();
    for facet in Facet::all(&cards) {
        for tally in facet.tallies(&cards, &rows, &Terms::of("", &cards)) {
            assert_eq!(
                names(&cards, &tally.term, Reach::Names).len(),
                tally.cards,
                "{}",
                tally.term
            );
            seen.push(format!("{} {}", tally.label, tally.cards));
        }
    }
    assert_eq!(
        seen.join(", "),
        "Beast 2, Hero 2, Dragon 1, 1 1, 2 1, 7 1, 10 1, A 3, B 3, South 3, North Wind 2"
    );
}

#[test]
fn filters_edit_their_own_terms_and_leave_the_rest() {
    let cards = bestiary();
    let toggled = |query, term| Terms::of(query, &cards).with_value_toggled(term).to_string();
    assert_eq!(toggled("wolf", "set=a"), "wolf set=a ");
    assert_eq!(toggled("set=a wolf", "set=b"), "wolf (set=a or set=b) ");
    assert_eq!(toggled("wolf (set=a or set=b)", "set=a"), "wolf set=b ");
    assert_eq!(toggled("owl or wolf", "set=a"), "(owl or wolf) set=a ");

    let cost = cards.column("cost").unwrap();
    let ranged = Terms::of("cost>=1 owl", &cards).with_range(cost, ["many", "７"]);
    assert_eq!(ranged.to_string(), "owl cost<=7 ");
    assert_eq!(
        [RangeEnd::Least, RangeEnd::Most].map(|end| ranged.end(cost, end)),
        [None, Some("7".into())]
    );
}

#[test]
fn fields_and_values_are_completed() {
    let cards = bestiary();
    let first = |typed| {
        let all = completions(typed, &cards, &Facet::all(&cards));
        all.into_iter().next().map(|completion| completion.query)
    };
    assert_eq!(first("owl fac").unwrap(), "owl faction:");
    assert_eq!(first("(-faction:nor").unwrap(), "(-faction=\"north wind\" ");
    assert_eq!(first("type:dragon"), None);
}

#[test]
fn a_value_that_no_card_has_gets_a_suggestion() {
    let cards = bestiary();
    let slip = |query| Query::searched(query, &cards).unwrap().slip(&cards);
    assert!(slip("type:dragn").unwrap().to_string().to_lowercase().contains("“dragon”"));
    assert_eq!(slip("type:dragon text:sleeps"), None);
}

#[test]
fn numbers_sort_by_size_with_the_unknown_last_either_way() {
    let cards = bestiary();
    let sorted = |descending| {
        let cost = cards.column("cost").unwrap();
        let mut rows = Vec::from_iter(cards.rows());
        SortOrder::by(&cards, cost, descending).sort(&mut rows);
        rows.iter().map(|&row| cards.stored(row, cost)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([sorted(false), sorted(true)], ["1 2 2 7 10 ?", "10 7 2 2 1 ?"]);
}

proptest! {
    #![proptest_config(quick(300))]

    #[test]
    fn any_text_parses_or_points_within_itself(text in r#"[a-c ()"\[\]:<>=!?0-9ドé　-]{0,16}|(type|power|or|owned)[:> (]{1,2}\PC{0,4}"#) {
        if let Err(error) = Query::searched(&text, &cards()) {
            let (before, after) = error.spot().unwrap();
            prop_assert_eq!(format!("{before}{after}"), text);
        }
    }

    #[test]
    fn a_query_can_be_read_at_every_keystroke_and_helped_along(length in 0..70_usize) {
        let cards = bestiary();
let whole = r#"wolf (set=a or -faction:"north wind") cost>=2 type:beast owned>0"#;
        let typed = &whole[..length.min(whole.len())];
        prop_assert!(Query::searched(&settled(typed, &cards), &cards).is_ok(), "{typed}");
        for completion in completions(typed, &cards, &Facet::all(&cards)) {
            prop_assert!(Query::searched(&settled(&completion.query, &cards), &cards).is_ok());
        }
    }
}
