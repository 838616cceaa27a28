//! What a card's face shows, for whoever draws one: the window, a proxy or a tabletop sheet.

use super::{Catalogue, Cell, Column, FacePlace, FieldKind, Lang, Role, Row, tr};

/// One mark of a cost.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pip {
    pub text: String,
    /// That of the suit which it asks for.
    pub family: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Portrait {
    pub title: String,
    pub cost: Vec<Pip>,
    /// Its type and other categories, each with its field's name where the value needs that.
    pub traits: Vec<(Option<String>, String)>,
    pub numbers: Vec<(String, String)>,
    pub text: String,
    /// Its set and number.
    pub footer: String,
    /// That the card is unofficial, or that its English name is.
    pub caveat: Option<String>,
    /// Cards of one suit, or else one type, share a small number by which to colour them.
    pub family: usize,
    /// Cards of one type share this.
    pub emblem: usize,
    pub edges: Edges,
    /// The position of the value that is shown as a disc.
    pub disc: Option<usize>,
}

/// What a card has along its edges, to be read when it is fanned out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Edges {
    pub top: String,
    pub left: String,
    pub corner: String,
}

fn pips(cards: &Catalogue, row: Row, column: Column) -> Vec<Pip> {
    let field = cards.field(column);
    if field.kind != FieldKind::List {
        return vec![Pip { text: cards.show(row, column), family: None }];
    }
    let suits = cards.column_with(Role::Suit);
    let pip = |item: &str| {
        let suits = suits.filter(|&suits| cards.field(suits).choice(item).is_some());
        Pip { text: field.show(item), family: suits.map(|suits| cards.ordinal(suits, item)) }
    };
    cards.stored(row, column).split('+').map(pip).collect()
}

/// The family whose frame is nearest to a colour that a card names.
fn family_of_colour(colour: &str) -> Option<usize> {
    let frames = ["red", "green", "blue", "yellow", "purple", "teal", "pink", "black"];
    frames.iter().position(|frame| frame.eq_ignore_ascii_case(colour))
}

fn caveat(cards: &Catalogue, row: Row) -> Option<String> {
    let is_own_reading = cards.game.has_own_readings(cards.set(row))
        && Lang::current() == Lang::En
        && cards.title(row).get() != cards.name(row);
    if cards.is_unofficial(row) {
        Some(tr!("card.unofficial"))
    } else {
        is_own_reading.then(|| tr!("card.own-reading", name = cards.name(row)))
    }
}

impl Portrait {
    pub fn unknown(name: &str) -> Self {
        Self { title: name.to_owned(), family: 7, ..Self::default() }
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

    /// "Character · Cat · Power", for a small face.
    pub fn brief_trait_line(&self) -> String {
        self.traits.iter().map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(" · ")
    }

    /// "Cost: Wing + Wing · Power: 3", where there is no room to draw them.
    pub fn value_line(&self) -> String {
        let pips: Vec<_> = self.cost.iter().map(|pip| pip.text.as_str()).collect();
        let cost =
            (!pips.is_empty()).then(|| format!("{}: {}", tr!("role.cost"), pips.join(" + ")));
        let numbers = self.numbers.iter().map(|(name, value)| format!("{name}: {value}"));
        cost.into_iter().chain(numbers).collect::<Vec<_>>().join(" · ")
    }

    pub fn of(cards: &Catalogue, row: Row) -> Self {
        let mut portrait = Self {
            footer: cards.game.printing_label(cards.set(row), cards.number(row)),
            caveat: caveat(cards, row),
            ..Self::unknown(cards.title(row).get())
        };
        let japanese = Some(cards.value(row, Role::TextJa))
            .filter(|text| Lang::current() == Lang::Ja && !text.is_empty());
        for column in cards
            .columns()
            .skip(3)
            .filter(|&column| Cell::read(cards.stored(row, column)) != Cell::None)
        {
            let field = cards.field(column);
            let value = cards.show(row, column);
            match field.shown {
                Some(FacePlace::Top) => portrait.edges.top.clone_from(&value),
                Some(FacePlace::Left) => portrait.edges.left.clone_from(&value),
                Some(FacePlace::Corner) => portrait.edges.corner.clone_from(&value),
                Some(FacePlace::Disc) => {
                    portrait.disc = field
                        .values
                        .iter()
                        .position(|choice| choice.id == cards.stored(row, column));
                }
                None => {}
            }
            match (field.kind, field.role) {
                (_, Some(Role::Effect | Role::TextJa | Role::Rarity)) => {}
                (_, Some(role)) if Role::OTHER_NAMES.contains(&role) => {}
                (_, Some(Role::Cost)) => portrait.cost = pips(cards, row, column),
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
            let mut columns =
                cards.columns().filter(|&column| cards.field(column).role == Some(role));
            columns.find_map(|column| {
                Some(cards.ordinal(column, Cell::read(cards.stored(row, column)).value()?))
            })
        };
        portrait.emblem = family(Role::Type).unwrap_or(0);
        portrait.family = family(Role::Suit)
            .or_else(|| family_of_colour(cards.value(row, Role::Colour)))
            .or_else(|| family(Role::Colour))
            .or_else(|| family(Role::Type).map(|family| family + 3))
            .unwrap_or(7);
        portrait
    }
}
