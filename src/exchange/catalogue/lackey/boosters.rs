//! `packdefinitions*.xml`.

use crate::exchange::catalogue::{Imported, recipe};
use crate::exchange::tags::{Markup, Tag};
use crate::exchange::xml::Lines;
use crate::exchange::{Folder, Notes};
use crate::model::{Booster, Game, Result, Slot, SlotOutcome, bail, fold};

pub fn read(text: &str, file: &str, folder: &Folder, into: &mut Imported, notes: &mut Notes) {
    let lines = Lines::in_text(text);
    for pack in Markup::read(text).root().all("pack") {
        let name = pack.value("packtitle");
        let stem = fold(&pack.value("packimage"));
        if let Some(picture) =
            folder.files().find(|file| !stem.is_empty() && file.is_picture() && file.stem() == stem)
        {
            into.booster_pictures.push((name.clone(), picture.clone()));
        }
        recipe::keep(
            into,
            &name,
            booster(pack, &into.game),
            file,
            lines.at_byte(pack.start()),
            notes,
        );
    }
}

fn booster(pack: Tag, game: &Game) -> Result<Booster> {
    let pick = |kind: Tag| {
        Ok(Slot::Pick {
            count: recipe::count(&kind.value("qty"))?,
            query: query(kind.all("crit"), game)?,
        })
    };
    let outcome = |chance: Tag| {
        let weight = chance.first("prob").map_or(Ok(100.0), |prob| recipe::weight(&prob.text()))?;
        Ok(SlotOutcome { weight, slots: chance.all("kind").map(pick).collect::<Result<_>>()? })
    };
    let mut one_of = pack.all("chance").map(outcome).collect::<Result<Vec<_>>>()?;
    Ok(Booster {
        edited: false,
        name: pack.value("packtitle"),
        pool: query(pack.all("packcommoncrit"), game)?,
        also: Vec::new(),
        doubles: pack.says_yes("packdoubles"),
        slots: match one_of.len() {
            0 => pack.all("kind").map(pick).collect::<Result<_>>()?,
            1 => one_of.remove(0).slots,
            _ => vec![Slot::OneOf { one_of }],
        },
    })
}

fn query<'a>(criteria: impl Iterator<Item = Tag<'a>>, game: &Game) -> Result<String> {
    let test = |criterion: Tag| {
        let word = criterion.value("eval");
        let (not, relation) = match word.to_uppercase().replace([' ', '\'', '_'], "").as_str() {
            "IS" | "EQUALS" => ("", "="),
            "ISNT" | "ISNOT" => ("-", "="),
            "CONTAINS" => ("", ":"),
            "DOESNTCONTAIN" | "DOESNOTCONTAIN" => ("-", ":"),
            "GREATERTHAN" | "ISGREATERTHAN" => ("", ">"),
            "LESSTHAN" | "ISLESSTHAN" => ("", "<"),
            _ => bail!("import.unknown-test", test = word),
        };
        let test =
            recipe::test(game, &criterion.value("field"), relation, &criterion.value("data"))?;
        Ok(format!("{not}{test}"))
    };
    Ok(criteria.map(test).collect::<Result<Vec<_>>>()?.join(" "))
}
