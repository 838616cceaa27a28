//! Collection tables and lists as people write them: nothing is counted twice, dropped or misread.

use serde_json::{Value, json};

use crate::{User, each, total};

const CARDS: &str = "name,set,number\nAsh Wolf,ABC,12\nAsh Wolf,DEF,3\nSalt Ward,ABC,13\nMoon Hare,ABC,15\nEmber,XT1,XT1-001\nEmber,XT1,XT1-001_P1\n";

fn with_wolves() -> User {
    let user = User::new();
    user.write("cards.csv", CARDS);
    user.exits(0, "game import cards.csv --id g");
    user
}

impl User {
    fn held(&self) -> Value {
        self.json("collection list g")
    }

    /// Imports a table into the empty collection, and gives the report and the holdings.
    fn tries(&self, table: impl AsRef<[u8]>) -> (Value, Value) {
        self.write("table", table);
        let report = self.json("collection import g table");
        let held = self.held();
        self.exits(0, "undo");
        (report, held)
    }
}

#[test]
fn a_table_that_overlaps_an_earlier_one_asks_under_any_name() {
    let user = with_wolves();
    user.write("a.csv", "name,qty\nAsh Wolf,3\nSalt Ward,1\n");
    user.exits(0, "collection import g a.csv");
    for file in ["a.csv", "b.csv"] {
        user.write(file, "name,qty\nAsh Wolf,3\nSalt Ward,1\nMoon Hare,2\n");
        assert!(user.refusal(&format!("collection import g {file}")).contains("--sync"));
        for (flag, copies) in [("--add", 10), ("--replace", 6), ("--sync", 6)] {
            user.exits(0, &format!("collection import g {file} {flag}"));
            assert_eq!(total(&user.held()), copies, "{file} {flag}");
            user.exits(0, "undo");
        }
    }
    user.write("c.csv", "name,qty\nMoon Hare,2\n");
    user.exits(0, "collection import g c.csv");
}

#[test]
fn copies_in_another_box_are_other_copies() {
    let user = with_wolves();
    for place in ["Red", "Blue"] {
        user.write(place, format!("name,qty,box\nAsh Wolf,3,{place}\n"));
        user.exits(0, &format!("collection import g {place}"));
    }
    assert_eq!(total(&user.held()), 6);
}

#[test]
fn an_edited_export_asks_and_syncs() {
    let user = with_wolves();
    for line in
        ["'Ash Wolf' -n 5", "'Ash Wolf (DEF) 3' -n 4", "'Salt Ward' -n 2", "'Moon Hare' --price 3"]
    {
        user.exits(0, &format!("collection add g {line}"));
    }
    let export = String::from_utf8(user.exits(0, "collection export g").stdout).unwrap();
    user.write("same.csv", &export);
    assert!(user.refusal("collection import g same.csv").contains("an export from Shoebox"));
    user.exits(0, "collection import g same.csv --replace");
    assert_eq!(total(&user.held()), 12);
    let edited =
        export.replace("5,Ash", "10,Ash").replace("2,Salt", "0,Salt").replace("15,,", "15,,NM");
    let edited: String =
        edited.split_inclusive('\n').filter(|line| !line.contains("DEF")).collect();
    user.write("edited.csv", edited);
    user.refusal("collection import g edited.csv");
    assert_eq!(user.json("collection import g edited.csv --sync")["problems"], json!([]));
    let held = user.held();
    assert_eq!((total(&held), each(&held, "condition")), (15, vec!["", "", "NM"]));
}

#[test]
fn syncing_keeps_the_details_that_a_table_has_no_column_for() {
    let user = with_wolves();
    user.exits(0, "collection add g 'Ash Wolf (DEF) 3' --finish foil --price 9");
    user.exits(0, "collection add g 'Ash Wolf' -n 3");
    user.exits(0, "collection add g 'Salt Ward' -n 2");
    user.write("t.csv", "name,qty\nAsh Wolf,2\nSalt Ward,some\n");
    user.exits(0, "collection import g t.csv --sync");
    let held = user.held();
    assert_eq!((total(&held), each(&held, "price")), (4, vec!["9.00", "", ""]));
}

#[test]
fn counts_are_read_however_a_table_gives_them() {
    let user = with_wolves();
    for (table, copies) in [
        ("Id,CardName,NumberOwned\nABC-12,Ash Wolf,5\nABC-13,Salt Ward,2\nABC-15,Moon Hare,0\n", 7),
        ("count,id\n0,XT1-001\n2,XT1-001_P1\n4,ABC-13\n", 6),
        ("name,have\nAsh Wolf,x\nSalt Ward,yes\nMoon Hare,TRUE\nEmber,\nEmber,no\n", 3),
        ("#,Name,Qty\n1,Salt Ward,2\n2,Moon Hare,1\n", 3),
        ("name,qty,foil\nAsh Wolf,4,2\nSalt Ward,3,1\n", 7),
    ] {
        let (report, held) = user.tries(table);
        assert_eq!(
            (total(&held), &report["problems"], &report["unresolved"]),
            (copies, &json!([]), &json!([])),
            "{table}"
        );
    }
    let (_, held) = user.tries("name,qty,foil\nAsh Wolf,4,2\nSalt Ward,3,1\n");
    assert_eq!(each(&held, "finish"), ["", "foil", "", "foil"]);
}

#[test]
fn a_remark_under_no_heading_is_kept_or_reported() {
    let user = with_wolves();
    for table in
        ["name,quantity,,condition\nAsh Wolf,4,signed,NM\n", "name,quantity,\nAsh Wolf,4,signed\n"]
    {
        assert_eq!(each(&user.tries(table).1, "notes"), ["signed"]);
    }
    user.write("more.csv", "name,,set\nOwl,signed,ABC\n");
    assert_eq!(
        each(&user.json("card import g more.csv")["problems"], "kind"),
        ["import.no-heading"]
    );
    let (_, held) =
        user.tries("name,lent to\nAsh Wolf,-\nSalt Ward,no\nMoon Hare,n/a\nEmber,Noa\n");
    assert_eq!(each(&held, "borrower"), ["", "", "", "Noa"]);
}

#[test]
fn prices_keep_their_currencies() {
    let user = with_wolves();
    for (table, prices) in [
        (
            "name,price,currency\nAsh Wolf,1,€\nSalt Ward,2,EUR\nMoon Hare,3,Euro\n",
            &["1.00 EUR", "2.00 EUR", "3.00 EUR"][..],
        ),
        ("name,Price (£)\nAsh Wolf,1\n", &["1.00 GBP"]),
        ("name,価格(円)\nAsh Wolf,400\n", &["400 JPY"]),
        (
            "name,price\nAsh Wolf,5 ish\nSalt Ward,3.33333333333333\nMoon Hare,4 DEM\n",
            &["", "3.33", "4.00 DEM"],
        ),
        ("Card Name,Price Bought\nAsh Wolf,0.00\n", &[""]),
        ("name,Price,Acquired Price\nAsh Wolf,9,2\n", &["2.00"]),
    ] {
        assert_eq!(each(&user.tries(table).1, "price"), prices, "{table}");
    }
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["name", "price"]).unwrap();
    let cells = [
        ("Ash Wolf", 5.0, "#,##0.00\\ [$€-407]"),
        ("Salt Ward", 400.0, "\"¥\"#,##0"),
        ("Moon Hare", 10.0 / 3.0, "0.00"),
    ];
    for ((name, price, format), row) in cells.into_iter().zip(1..) {
        let format = rust_xlsxwriter::Format::new().set_num_format(format);
        sheet.write(row, 0, name).unwrap().write_with_format(row, 1, price, &format).unwrap();
    }
    sheet.write(1, 2, "signed").unwrap();
    let (_, held) = user.tries(workbook.save_to_buffer().unwrap());
    assert_eq!(each(&held, "price"), ["5.00 EUR", "400 JPY", "3.33"]);
    assert_eq!(each(&held, "notes")[0], "signed");
}

#[test]
fn a_code_names_its_printing_everywhere() {
    let user = with_wolves();
    user.write("d.txt", "4 Ember XT1-001_P1\n3xXT1-001\n2 Salt Ward ABC-13\n1 DEF-3\n");
    let report = user.json("deck import g d.txt --name D");
    assert_eq!((&report["copies"], &report["unresolved"]), (&json!(10), &json!([])));
    assert_eq!(
        each(&user.json("deck show D")["sections"]["deck"], "number"),
        ["XT1-001_P1", "", "", "3"]
    );
    assert_eq!(each(&user.json("card search g xt1-001_p1"), "number"), ["XT1-001_P1"]);
    assert_eq!(user.json("card show g DEF-3")["set"], "DEF");
    user.exits(0, "collection add g DEF-3");
    assert_eq!(each(&user.held(), "set"), ["DEF"]);
}

#[test]
fn categories_become_sections_and_tags() {
    let user = with_wolves();
    user.exits(0, "game set g --add-section Commander --add-section Sideboard");
    user.write("d.txt", "1x Ember (xt1) XT1-001 [Commander{top}]\n2x Ash Wolf (abc) 12 [Ramp]\n1x Moon Hare (abc) 15 *F* [Draw,Beast] ^Have,#37d67a^\n1x Salt Ward (abc) 13 [Maybeboard{noDeck}{noPrice},Removal]\n1x Ash Wolf (def) 3 [Sideboard]\n");
    assert_eq!(
        each(&user.json("deck import g d.txt --name D")["problems"], "kind"),
        ["import.not-in-deck"]
    );
    let sections = &user.json("deck show D")["sections"];
    assert_eq!(["commander", "deck", "sideboard"].map(|id| total(&sections[id])), [1, 3, 1]);
    assert_eq!(sections["deck"][1]["tags"], json!(["Draw", "Beast"]));
}
