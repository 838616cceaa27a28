use proptest::prelude::*;

use super::{cards, encoded};
use crate::exchange::{DateOrder, Hints, Notes, Source, collection};
use crate::model::{Holding, HoldingField, Money, read_date};
use crate::testing::quick;

fn read_source(source: &Source) -> (Vec<Holding>, Notes) {
    let mut notes = Notes::default();
    (
        collection::read(source, &cards(), &Hints::default(), &mut notes)
            .map(collection::CollectionTable::holdings)
            .unwrap(),
        notes,
    )
}

fn read(text: &str) -> (Vec<Holding>, Notes) {
    read_source(&Source::pasted(text))
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = read("quantity,name\n3,Ash Wolf\n").0;
    assert_eq!((clean[0].quantity, clean[0].printing.is_some()), (3, true));
    for text in [
        "Quantity;Name\n3;Ash Wolf",
        "\"sep=,\"\r\nQty,Card Name\r\n3,Ash Wolf\r\n",
        "My cards, 2024\n\nCOUNT\tNAME\n\t\n3.0\t ash wolf \n\n",
        "枚数,カード名\r３,Ａｓｈ　Ｗｏｌｆ\r,\r",
        "Name|Ｑｔｙ\nAsh Wolf|3\nName|Ｑｔｙ\n",
    ] {
        let (holdings, notes) = read(text);
        assert_eq!((holdings, notes.problems), (clean.clone(), vec![]), "{text}");
    }
    for encoding in ["shift_jis", "utf-16", "utf-8-bom"] {
        assert_eq!(read_source(&encoded("枚数,カード名\n3,Ash Wolf", encoding)).0, clean);
    }
}

#[test]
fn shops_are_told_apart_by_their_headings() {
    for text in [
        "Count,Tradelist Count,Name,Edition,Edition Code,Card Number,Condition,Foil,My Price,Cost,Price\n2,0,Ash Wolf,Second Set,def,7,Near Mint,foil,$1.50,{R},$9.00",
        "Count,Name,Edition,Condition,Foil,Collector Number,Purchase Price\n2,Ash Wolf,def,Near Mint,foil,007,1.50",
        "Name,Set code,Set name,Collector number,Foil,Quantity,Purchase price,Condition\nAsh Wolf,DEF,Second Set,7,foil,2,1.5,near_mint",
        "Quantity,Name,Simple Name,Set,Card Number,Set Code,Printing,Condition,Price Each\n2,Ash Wolf (Showcase),Ash Wolf,Second Set,7,DEF,Foil,Near Mint,1.50",
        "Folder Name,Quantity,Trade Quantity,Card Name,Set Code,Card Number,Condition,Printing,Price Bought\nBox,2,0,Ash Wolf,DEF,7,NearMint,Foil,\"1,50\"",
        "Quantity,Name,Finish,Condition,Purchase Price,Edition Name,Edition Code,Collector Number\n2,Ash Wolf,Foil,NM,1.50,Second Set,def,7",
    ] {
        let holding = read(text).0.remove(0);
        let facts = (
            holding.reference(&cards()).label(),
            holding.quantity,
            holding.word(HoldingField::Finish),
            crate::model::Grade::of(holding.word(HoldingField::Condition)),
            holding.price.as_ref().unwrap().hundredths,
        );
        assert_eq!(
            facts,
            ("Ash Wolf (DEF) 007".into(), 2, "foil", Some(crate::model::Grade::NearMint), 150),
            "{text}"
        );
    }
}

#[test]
fn unknown_words_are_kept_and_numbers_stay_text() {
    let (holdings, _) =
        read("name,number,condition,foil,price\nGold Ring,741z,chewed,normal,¥400\n");
    let holding = &holdings[0];
    assert_eq!(
        (
            holding.card.names_a_printing(),
            holding.word(HoldingField::Condition),
            holding.word(HoldingField::Finish),
            holding.price.as_ref().unwrap().to_string()
        ),
        (false, "chewed", "", "400 JPY".into())
    );
}

#[test]
fn bad_rows_are_reported_with_their_lines() {
    let (holdings, notes) =
        read("qty,name\n0,Ebb\n\n-1,Ebb\ntwo,Ebb\n99999999999,Ebb\n1,Ebb,extra\n1,\n2,Ebb\n");
    let mut lines: Vec<_> = notes.problems.iter().filter_map(|problem| problem.line).collect();
    lines.sort_unstable();
    assert_eq!((holdings.len(), lines), (1, vec![4, 5, 6, 7, 8]));
}

#[test]
fn an_open_quote_and_a_table_with_no_names_are_refused() {
    let refusal = |text| {
        collection::read(&Source::pasted(text), &cards(), &Hints::default(), &mut Notes::default())
            .map(collection::CollectionTable::holdings)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("qty,name\n1,Ebb\n1,\"Ash Wolf\n1,Ebb\n").starts_with("line 3"));
    assert!(refusal("idProduct;groupCount;price\n1;1;2").contains("No column holds card names"));
}

#[test]
fn prices_are_read_or_their_ambiguity_named() {
    for (typed, read) in [
        ("1,50", "1.50"),
        ("$1,234.50", "1234.50 USD"),
        ("1.234,50 €", "1234.50 EUR"),
        ("１，２００円", "1200 JPY"),
        ("0.100", "0.10"),
        ("12 aud", "12.00 AUD"),
    ] {
        assert_eq!(typed.parse::<Money>().unwrap().to_string(), read);
    }
    assert!("1.234".parse::<Money>().unwrap_err().to_string().contains("thousands or decimals"));
    assert!(
        ["-5", "free", "$", "1e9", "1.5.0", "1,2,3"]
            .iter()
            .all(|typed| typed.parse::<Money>().is_err())
    );
}

#[test]
fn dates_are_read_or_their_ambiguity_named() {
    for typed in [
        "2021-03-28",
        "2021/3/28",
        "3/28/2021",
        "28.03.21",
        "2021年3月28日",
        "Mar 28, 2021",
        "28 March 2021",
        "20210328",
        "2021-03-28T10:30:00",
        "44283",
    ] {
        assert_eq!(read_date(typed, None).unwrap().to_string(), "2021-03-28", "{typed}");
    }
    assert!(["24年3月15日", "Mar 2024 10:30"].iter().all(|typed| read_date(typed, None).is_err()));
    assert_eq!(read_date("1/2/2024", Some(DateOrder::Dmy)).unwrap().month(), 2);
    let (holdings, notes) = read("name,qty,date\nEbb,1,1/2/2024\n");
    assert!(
        notes.problems[0].to_string().contains("day first or month first")
            && holdings[0].word(HoldingField::Notes) == "1/2/2024"
    );
    assert_eq!(
        read("name,qty,date\nEbb,1,1/2/2024\nEbb,1,1/13/2024\n").0[0].bought_on.unwrap().month(),
        1
    );
}

proptest! {
    #![proptest_config(quick(60))]

    #[test]
    fn holdings_survive_export_and_no_cell_is_a_formula(rows in prop::collection::vec((0..19_usize, 1..99_u32, "['=+@a-c,;\"ド-]{0,5}", prop::option::of(0..99_999_i64)), 1..6)) {
        let cards = cards();
        let holding = |(row, quantity, notes, price): (usize, u32, String, Option<i64>)| {
            let price = price.map(|hundredths| Money { currency: "EUR".into(), hundredths });
            let mut holding = Holding { card: cards.reference(cards.rows().nth(row).unwrap()), quantity, price, ..Holding::default() };
            holding.set_word(HoldingField::Location, &notes);
            holding.set_word(HoldingField::Notes, &notes);
            holding.resolve(&cards);
            holding
        };
        let holdings: Vec<_> = rows.into_iter().map(holding).collect();
        let text = collection::write(&holdings, &cards);
        prop_assert!(csv::Reader::from_reader(text.as_bytes()).records().all(|row| row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))));
        prop_assert_eq!(read(&text).0, holdings);
    }
}

#[test]
fn a_row_of_totals_is_no_card_and_a_japanese_date_starts_with_its_year() {
    let source =
        Source::pasted("カード名,枚数,購入日\nEbb,2,24/03/15\nSalt Ward,1,25/12/2023\n合計,3,\n");
    let mut notes = Notes::default();
    let held = collection::read(&source, &cards(), &Hints::default(), &mut notes)
        .map(collection::CollectionTable::holdings)
        .unwrap();
    let dates: Vec<_> = held.iter().map(|holding| holding.bought_on.unwrap().to_string()).collect();
    assert_eq!(dates, ["2024-03-15", "2023-12-25"]);
    assert_eq!(notes.problems[0].line, Some(4));
}

#[test]
fn japanese_eras_count_their_own_years() {
    for (typed, date) in [
        ("H12.3.4", "2000-03-04"),
        ("H13.3.25", "2001-03-25"),
        ("平成12年3月4日", "2000-03-04"),
        ("R6.3.4", "2024-03-04"),
        ("令和元年5月1日", "2019-05-01"),
        ("Ｓ６３/１２/１", "1988-12-01"),
        ("㍻9年1月2日", "1997-01-02"),
        ("Mar 4, 2024", "2024-03-04"),
    ] {
        for order in [None, Some(DateOrder::Dmy), Some(DateOrder::Ymd)] {
            assert_eq!(read_date(typed, order).unwrap().to_string(), date, "{typed}");
        }
    }
    assert!(read_date("H12.13.4", None).is_err() && read_date("H0.3.4", None).is_err());
}

#[test]
fn what_a_vendor_only_fills_in_is_not_the_owners() {
    let (moxfield, notes) = read("Count,Name,Proxy,Purchase Price\n2,Ebb,True,\n3,Ebb,False,0.00");
    assert_eq!(
        (moxfield.len(), moxfield[0].quantity, moxfield[0].price.is_some(), notes.problems[0].line),
        (1, 3, true, Some(2))
    );
    assert_eq!(read("Count,Name,My Price,Price\n1,Ebb,$0.00,$5.48").0[0].price, None);
    assert_eq!(read("Quantity,Name,Date Added\n1,Ebb,2025-01-02").0[0].bought_on, None);
}

#[test]
fn plain_and_foil_copies_on_one_row_are_two_holdings() {
    for text in [
        "Total Qty,Reg Qty,Foil Qty,Card,Set ID\n3,2,1,Ash Wolf,DEF\n4,0,4,Ebb,ABC",
        "Total Qty,Foil Qty,Card,Set ID\n3,1,Ash Wolf,DEF\n4,4,Ebb,ABC",
        "Qty,Foil Qty,Card,Set ID\n2,1,Ash Wolf,DEF\n,4,Ebb,ABC",
    ] {
        let (holdings, notes) = read(text);
        let spell = |held: &Holding| {
            format!(
                "{} {} {}",
                held.quantity,
                held.reference(&cards()).set,
                held.word(HoldingField::Finish)
            )
        };
        assert_eq!(
            holdings.iter().map(spell).collect::<Vec<_>>(),
            ["2 DEF ", "1 DEF foil", "4 ABC foil"],
            "{text}"
        );
        assert_eq!(notes.problems, []);
    }
    assert_eq!(read("Reg Qty,Foil Qty,Card\n0,0,Ebb\n1,two,Ebb").1.problems.len(), 1);
}

#[test]
fn other_prices_settle_one_that_could_be_thousands() {
    let (holdings, notes) =
        read("Qty;Name;Price\n1;Ebb;1.200\n1;Ebb;2,5\n1;Ebb;3,3000000000000003");
    let amounts: Vec<_> =
        holdings.iter().map(|holding| holding.price.as_ref().unwrap().amount()).collect();
    assert_eq!(
        (amounts, notes.problems),
        (["1200.00", "2.50", "3.30"].map(String::from).into(), vec![])
    );
}
