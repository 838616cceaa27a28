use super::{cards, import, problems};
use crate::exchange::{Hints, Notes, Source, collection};
use crate::model::{Holding, Result};
use crate::testing::zip_of;

/// Each sheet is its attributes and its rows. Style 1 is a date.
fn workbook(settings: &str, sheets: &[(&str, String)]) -> Vec<u8> {
    let relation = |id: usize, kind: &str, target: &str| {
        format!(
            r#"<Relationship Id="r{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let mut listed = String::new();
    let mut related = String::new();
    let mut parts = Vec::new();
    for (id, (attributes, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet {attributes} sheetId="{id}" r:id="r{id}"/>"#);
        related += &relation(id, "worksheet", &format!("worksheets/{id}.xml"));
        parts.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    parts.extend([
        (
            "_rels/.rels".into(),
            format!(
                "<Relationships>{}</Relationships>",
                relation(1, "officeDocument", "xl/workbook.xml")
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="r">{settings}<sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zip_of(&parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

/// Rows of cells between bars. `@` marks a date.
fn rows(lines: &[&str]) -> String {
    let cell = |text: &str| match text.strip_prefix('@') {
        Some(days) => format!(r#"<c s="1"><v>{days}</v></c>"#),
        None if text.starts_with('#') => format!(r#"<c t="e"><v>{text}</v></c>"#),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    lines
        .iter()
        .map(|line| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>()))
        .collect()
}

fn holdings(bytes: Vec<u8>, sheet: Option<&str>) -> (Result<Vec<Holding>>, Notes) {
    let hints = Hints { part: sheet.map(Into::into), ..Hints::default() };
    let mut notes = Notes::default();
    (
        collection::read(&Source { name: "box.xlsx".into(), bytes }, &cards(), &hints, &mut notes)
            .map(collection::CollectionTable::holdings),
        notes,
    )
}

#[test]
fn the_first_visible_sheet_with_a_table_is_read_and_another_can_be_chosen() {
    let bytes = workbook(
        "",
        &[
            (r#"name="Old" state="hidden""#, rows(&["Name|Qty", "Ebb|9"])),
            (r#"name="Cover""#, rows(&["My cards", "Kept since|2020"])),
            (r#"name="Binder""#, rows(&["Name|Qty", "Ash Wolf|2"])),
            (r#"name="Box""#, rows(&["Name|Qty", "Salt Ward|3"])),
        ],
    );
    let (read, notes) = holdings(bytes.clone(), None);
    assert_eq!(read.unwrap()[0].quantity, 2);
    assert_eq!(notes.parts, ["Binder", "Cover", "Box"]);
    assert!(problems(&notes)[0].contains("Only “Binder” was read"));

    let (read, notes) = holdings(bytes.clone(), Some("box"));
    assert_eq!((read.unwrap()[0].quantity, notes.problems.len()), (3, 0));
    assert!(holdings(bytes, Some("Shelf")).0.unwrap_err().to_string().contains("Binder, Box"));
}

#[test]
fn dates_count_from_the_workbooks_own_first_day() {
    for (settings, days) in [(r#"<workbookPr date1904="1"/>"#, 43904), ("", 45366)] {
        let lines = ["Name|Purchase date".into(), format!("Ebb|@{days}"), format!("Ebb|{days}")];
        let sheet = (r#"name="A""#, rows(&lines.each_ref().map(String::as_str)));
        let read = holdings(workbook(settings, &[sheet]), None).0.unwrap();
        let dates: Vec<_> =
            read.iter().map(|holding| holding.bought_on.unwrap().to_string()).collect();
        assert_eq!(dates, ["2024-03-15"; 2]);
    }
}

#[test]
fn binary_noise_is_dropped_and_a_failed_formula_is_reported() {
    let sheet =
        (r#"name="A""#, rows(&["Name|Qty|Price", "Ebb|1|3.3000000000000003", "Salt Ward|1|#N/A"]));
    let bytes = workbook("", &[sheet]);
    let (read, notes) = holdings(bytes.clone(), None);
    let prices: Vec<_> = read
        .unwrap()
        .iter()
        .map(|holding| holding.price.as_ref().map(|price| price.amount()))
        .collect();
    assert_eq!(prices, [Some("3.30".into()), None]);
    assert!(problems(&notes)[0].starts_with("box.xlsx, line 3: “Price” holds #N/A"));
    assert_eq!(import(&[("cards.xlsx", &bytes)]).0.unwrap().cards[1].get("price"), "?");
}

#[test]
fn a_workbook_is_a_table_and_a_far_cell_costs_nothing() {
    let text = |place, text| format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = format!(
        r#"<row r="2">{}{}</row><row r="900000">{}<c r="C900000"><v>3</v></c></row>"#,
        text("B2", "Name"),
        text("C2", "Cost"),
        text("B900000", "Ash Wolf")
    );
    let cards = import(&[("cards.xlsx", &workbook("", &[(r#"name="A""#, rows)]))]).0.unwrap().cards;
    assert_eq!((cards[0].name.as_str(), cards[0].get("cost")), ("Ash Wolf", "3"));
    assert!(
        import(&[(
            "wide.xlsx",
            &workbook("", &[(r#"name="A""#, format!("<row r=\"1\">{}</row>", text("XFD1", "x")))])
        )])
        .0
        .unwrap_err()
        .to_string()
        .contains("200 columns")
    );
}
