//! Keeping a game's rules about the same cards when those get new names.
//!
//! Rules are text that people edit, so the text itself is respelt.

use crate::model::{Booster, Game, Renamed, fold};
use crate::query::Cursor;

/// Respells the ban lists, and every `name="…"` in the rules and the game's other queries.
pub fn follow_renames(game: &mut Game, renamed: &[Renamed]) {
    let speller = Speller::new(game, renamed);
    game.rules = game.rules.split_inclusive('\n').map(|line| speller.statement(line)).collect();
    let admits = game.sections.iter_mut().map(|section| &mut section.admits);
    let mulligan = game.opening.mulligan.as_mut().map(|mulligan| &mut mulligan.of);
    let boosters = game.boosters.iter_mut().flat_map(Booster::queries_mut);
    for query in admits.chain([&mut game.opening.hold_out]).chain(mulligan).chain(boosters) {
        *query = speller.query(query);
    }
}

pub struct Speller<'a> {
    renamed: &'a [Renamed],
    fields: Vec<String>,
}

impl<'a> Speller<'a> {
    pub fn new(game: &Game, renamed: &'a [Renamed]) -> Self {
        // A field that stands for the name where it is empty follows it too.
        let stand_ins = game
            .fields
            .iter()
            .filter(|field| field.defaults_to_name)
            .map(|field| field.id.as_str());
        Self {
            renamed,
            fields: ["name", "カード名"].into_iter().chain(stand_ins).map(fold).collect(),
        }
    }

    fn new_name(&self, old: &str) -> Option<&str> {
        let old = fold(old);
        self.renamed.iter().find(|card| fold(&card.from) == old).map(|card| card.to.as_str())
    }

    fn statement(&self, line: &str) -> String {
        let Ok(mut at) = Cursor::new(line) else { return line.into() };
        match at.word().to_lowercase().as_str() {
            "rule" | "advice" => self.query(line),
            "ban" | "limit" => {
                at.take_while(|c| c != ':');
                at.eat(":");
                at.peek();
                let head = &line[..line.len() - at.rest().len()];
                let old = at.rest().trim_end();
                self.new_name(old).map_or_else(
                    || line.into(),
                    |new| format!("{head}{new}{}", &at.rest()[old.len()..]),
                )
            }
            _ => line.into(),
        }
    }

    /// Respells every `name="…"` in a query, or in a rule or effect that holds queries.
    pub fn query(&self, text: &str) -> String {
        let Ok(mut at) = Cursor::new(text) else { return text.into() };
        let offset = |at: &Cursor| text.len() - at.rest().len();
        let mut respelt = String::new();
        let mut copied = 0;
        while let Some(next) = at.peek() {
            if !matches!(at.quoted(), Ok(None)) {
                continue;
            }
            let word = at.word().trim_start_matches('-');
            let is_test = ["=", "!="].iter().any(|operator| at.eat_touching(operator));
            if is_test && self.fields.contains(&fold(word)) {
                let start = offset(&at);
                let quoted = at.quoted().ok().flatten();
                let old = quoted.unwrap_or_else(|| {
                    at.take_while(|c| !c.is_whitespace() && !")]".contains(c)).into()
                });
                if let Some(new) = self.new_name(&old) {
                    respelt += &format!("{}\"{}\"", &text[copied..start], new.replace('"', "\"\""));
                    copied = offset(&at);
                }
            } else if word.is_empty() && !is_test && next != '-' {
                at.eat_touching(next.encode_utf8(&mut [0; 4]));
            }
        }
        respelt + &text[copied..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_are_respelt() {
        let rules = "ban: bear\r\nlimit 1：Bear Cub\n# ban: Bear\nrule a: any(deck, name=Bear name:Bear) or none(deck, -name=\"Bear\" text:\"name=Bear\")\n  en: name=Bear\n";
        let mut game = Game { rules: rules.into(), ..Game::blank("g", "G") };
        follow_renames(&mut game, &[Renamed { from: "Bear".into(), to: "\"Big\" Jo".into() }]);
        let quoted = "\"\"\"Big\"\" Jo\"";
        assert_eq!(
            game.rules,
            format!(
                "ban: \"Big\" Jo\r\nlimit 1：Bear Cub\n# ban: Bear\nrule a: any(deck, name={quoted} name:Bear) or none(deck, -name={quoted} text:\"name=Bear\")\n  en: name=Bear\n"
            )
        );
    }
}
