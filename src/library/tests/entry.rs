//! Which printing a typed line means, and the collection in figures.

use super::*;

/// The printing that Enter would take, or none if it would ask.
fn taken(library: &Library, typed: &str, from: &FromSet) -> Result<Option<String>> {
    let (cards, owned) = library.cards_and_copies(&"g".into()).unwrap();
    let entry = QuickEntry::read(typed, searching(&cards, &owned), from)?;
    Ok((!entry.is_ambiguous).then(|| entry.card_at(0, &cards).label()))
}

#[test]
fn a_reprint_is_asked_about_until_a_set_settles_it() {
    let (_folder, library) = woods();
    for (typed, from, printing) in [
        ("bear", FromSet::Any, None),
        ("bea x2", FromSet::Any, None),
        ("Bear (A)", FromSet::Any, Some("Bear (A) 1")),
        ("7", FromSet::Any, Some("Bear (B) 7")),
        ("bea", FromSet::Last("B".into()), Some("Bear (B) 7")),
        ("fox", FromSet::Last("B".into()), Some("Fox (A) 2")),
        ("bear", FromSet::Only("A".into()), Some("Bear (A) 1")),
    ] {
        assert_eq!(taken(&library, typed, &from).unwrap().as_deref(), printing, "{typed} {from:?}");
    }
}

#[test]
fn part_of_several_names_is_asked_about_whatever_the_set() {
    let (_folder, library) = woods();
    assert_eq!(taken(&library, "o", &FromSet::Only("A".into())).unwrap(), None);
}

#[test]
fn a_line_may_end_in_a_grade_unless_that_is_part_of_a_name() {
    let (_folder, library) = woods();
    library.cards().add(&"g".into(), &fields("name=Fox Mint")).unwrap();
    let (cards, owned) = library.cards_and_copies(&"g".into()).unwrap();
    for (typed, copies, grade, name) in [
        ("2 x2 LP", 2, Some("LP"), "Fox"),
        ("owl near mint", 1, Some("near mint"), "Owl"),
        ("owl x3 NM", 3, Some("NM"), "Owl"),
        ("Fox Mint", 1, None, "Fox Mint"),
    ] {
        let entry = QuickEntry::read(typed, searching(&cards, &owned), &FromSet::Any).unwrap();
        assert_eq!(
            (entry.change, entry.condition.as_deref(), entry.card_at(0, &cards).name.as_str()),
            (copies, grade, name),
            "{typed}"
        );
    }
}

#[test]
fn a_locked_set_refuses_the_cards_of_another() {
    let (_folder, library) = woods();
    assert!(taken(&library, "fox", &FromSet::Only("B".into())).is_err());
}

#[test]
fn the_summary_counts_copies_cards_money_and_loans() {
    let (_folder, library) = woods();
    library.hold("Bear (A) 1", 2, "price=$1.50");
    library.hold("Bear (B) 7", 1, "price=400円");
    library.hold("Fox", 3, "borrower=the club");
    let summary = library.collection().summary(&"g".into()).unwrap();
    assert_eq!((summary.copies, summary.cards, summary.printings), (6, 2, 3));
    let paid = summary.valuation.paid.to_string();
    assert!(paid.contains("400") && paid.contains("3.00"), "{paid}");

    assert_eq!(summary.lent["the club"][0].quantity, 3);
    let sets: Vec<_> = summary.sets.iter().map(|set| (set.owned, set.printings)).collect();
    assert_eq!(sets, [(2, 3), (1, 1)]);
}

#[test]
fn a_count_after_a_number_that_no_card_has_is_still_a_count() {
    let (_folder, library) = woods();
    let cards = library.catalogue(&"g".into()).unwrap();
    let entry = QuickEntry::read("44 x3", searching(&cards, &[]), &FromSet::Any).unwrap();
    assert_eq!((entry.change, entry.card.as_str()), (3, "44"));
}

#[test]
fn no_two_printings_of_a_card_have_one_label() {
    let table =
        "name,set,cost,source_id\nJack,A,3,1\nJack,A,5,2\nJack,B,3,3\nJill,A,1,4\nJill,A,1,5\n";
    let cards = crate::testing::catalogue("deck", table);
    let labels: Vec<_> = cards.rows().map(|row| cards.printing_label(row)).collect();
    assert_eq!(labels, ["cost 3 · A", "cost 5 · A", "B", "Variant 1 · A", "Variant 2 · A"]);
}

#[test]
fn the_name_of_another_sets_card_is_not_taken_for_part_of_a_name_in_the_locked_one() {
    let (_folder, library) = woods();
    let table = Source::pasted("name,set,number\nFoxglove,B,8\n");
    library
        .imports()
        .run(Commit::Undoable, |library| {
            library.imports().plan_cards(&"g".into(), &table, &Hints::default())
        })
        .unwrap();
    assert_eq!(taken(&library, "fox", &FromSet::Only("B".into())).unwrap(), None);
}

#[test]
fn a_count_after_a_set_is_no_card_number() {
    let cards =
        crate::testing::catalogue("deck", "name,set\nBlade Palm,standard\nBlade Palm,promo\n");
    for typed in ["blade palm standard x2", "Blade Palm (standard) ×2", "blade palm standard 2枚"]
    {
        let entry = QuickEntry::read(typed, searching(&cards, &[]), &FromSet::Any).unwrap();
        assert_eq!((entry.change, cards.set(entry.candidates[0])), (2, "standard"), "{typed}");
    }
}
