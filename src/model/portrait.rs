//! What a card's face shows, for whoever draws one: the window, a proxy or a tabletop sheet.

use super::{Catalogue, Cell, FieldKind, Lang, Role, Row};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Portrait {
    pub title: String,
    /// Its type and other categories, each with its field's name where the value needs that.
    pub traits: Vec<(Option<String>, String)>,
    pub numbers: Vec<(String, String)>,
    pub text: String,
    /// Its set and number.
    pub footer: String,
    pub unofficial: bool,
    /// Cards of one suit, or else one type, share a small number by which to colour them.
    pub family: usize,
}

impl Portrait {
    pub fn unknown(name: &str) -> Self {
        Self { title: name.to_owned(), ..Self::default() }
    }

    /// How many numbers go in a row: four, unless five would leave one alone.
    pub fn numbers_across(&self) -> usize {
        if self.numbers.len() == 5 { 5 } else { 4 }
    }

    /// "Character · Cat · Attribute: Power".
    pub fn trait_line(&self) -> String {
        let spell = |(name, value): &(Option<String>, String)| {
            name.as_ref().map_or_else(|| value.clone(), |name| format!("{name}: {value}"))
        };
        self.traits.iter().map(spell).collect::<Vec<_>>().join(" · ")
    }

    /// "Cat · Power", for a small face. The type goes without saying where there are numbers.
    pub fn brief_trait_line(&self) -> String {
        let skipped = usize::from(self.traits.len() > 1 && !self.numbers.is_empty());
        self.traits
            .iter()
            .skip(skipped)
            .map(|(_, value)| value.as_str())
            .collect::<Vec<_>>()
            .join(" · ")
    }

    pub fn of(cards: &Catalogue, row: Row) -> Self {
        let footer = cards.game.printing_label(cards.set(row), cards.number(row));
        let mut portrait = Self {
            footer,
            unofficial: cards.is_unofficial(row),
            ..Self::unknown(cards.title(row).get())
        };
        let japanese = Some(cards.value(row, Role::TextJa))
            .filter(|text| Lang::current() == Lang::Ja && !text.is_empty());
        for column in cards
            .columns()
            .skip(3)
            .filter(|&column| Cell::read(cards.stored(row, column)) != Cell::None)
        {
            let (field, value) = (cards.field(column), cards.show(row, column));
            match (field.kind, field.role) {
                (_, Some(Role::Effect | Role::TextJa | Role::Rarity)) => {}
                (_, Some(role)) if Role::OTHER_NAMES.contains(&role) => {}
                (kind, role)
                    if role == Some(Role::Text)
                        || kind == FieldKind::LongText && portrait.text.is_empty() =>
                {
                    portrait.text = japanese.map_or(value, str::to_owned);
                }
                (FieldKind::Number, _) => portrait.numbers.push((field.name.to_string(), value)),
                (FieldKind::Choice | FieldKind::Text, Some(Role::Type | Role::Suit))
                    if value != "?" =>
                {
                    portrait.traits.push((None, value));
                }
                (FieldKind::Choice, _) if cards.stored(row, column) == "yes" => {
                    portrait.traits.push((None, field.name.to_string()));
                }
                (FieldKind::Choice | FieldKind::List, _)
                    if value != "?" && cards.stored(row, column) != "no" =>
                {
                    portrait.traits.push((Some(field.name.to_string()), value));
                }
                _ => {}
            }
        }
        let family = |role| {
            cards.columns().filter(|&column| cards.field(column).role == Some(role)).find_map(
                |column| {
                    let value = Cell::read(cards.stored(row, column)).value()?;
                    let declared =
                        cards.field(column).values.iter().position(|choice| choice.id == value);
                    Some(declared.unwrap_or_else(|| value.bytes().take(6).map(usize::from).sum()))
                },
            )
        };
        portrait.family = family(Role::Suit)
            .or_else(|| family(Role::Colour))
            .or_else(|| family(Role::Type).map(|family| family + 3))
            .unwrap_or(0);
        portrait
    }
}
