//! Every printing of one game, column by column.

mod category;
mod namesakes;
mod resolve;
mod suggest;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use category::{SortKey, main_type};
use resolve::NameIndex;
pub use resolve::{Resolved, front_face, number_key};

use super::column::Strings;

use super::{
    Card, CardId, Cell, Face, Field, FieldKind, Game, ImageId, Label, PrintingId, Role, fold,
    fold_into, other_spellings, slug,
};

/// A printing's position in one [`Catalogue`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(u32);

impl Row {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A field's position in one [`Catalogue`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column(usize);

impl Column {
    pub const NAME: Self = Self(0);
    pub const SET: Self = Self(1);
    pub const NUMBER: Self = Self(2);
}

/// What a catalogue knows of a printing besides its fields.
#[derive(Debug, Clone, Copy)]
pub struct Printing<'a> {
    pub id: PrintingId,
    pub card: CardId,
    pub source_id: &'a str,
    pub scans: [Option<ImageId>; 2],
}

#[derive(Debug)]
struct Values {
    field: Field,
    stored: Strings,
    folded: OnceLock<Strings>,
    /// See [`Catalogue::ordinal`].
    kinds: OnceLock<Vec<String>>,
}

#[derive(Debug)]
struct ByCard {
    /// The printings of each card lie together, its usual one first.
    rows: Vec<Row>,
    /// For each row, where those of its card lie.
    spans: Vec<Range<u32>>,
}

#[derive(Debug)]
pub struct Catalogue {
    pub game: Arc<Game>,
    /// The back that all its cards share.
    pub back: Option<ImageId>,
    /// By the booster's name.
    pub booster_pictures: std::collections::BTreeMap<String, ImageId>,
    /// Ascending.
    ids: Vec<PrintingId>,
    card_ids: Vec<CardId>,
    by_card: OnceLock<ByCard>,
    source_ids: Strings,
    scans: Vec<(Row, [Option<ImageId>; 2])>,
    columns: Vec<Values>,
    roles: [Option<Column>; Role::ALL.len()],
    search_keys: OnceLock<(Strings, Vec<u64>)>,
    names: OnceLock<NameIndex>,
}

impl Catalogue {
    pub fn new(game: Arc<Game>) -> Self {
        let core =
            [("name", "Name", "カード名"), ("set", "Set", "セット"), ("number", "Number", "番号")];
        let core = core.map(|(id, en, ja)| {
            Field::new(id, Label { en: en.into(), ja: ja.into() }, FieldKind::Text)
        });
        let fields = core.into_iter().chain(game.fields.iter().cloned());
        let columns: Vec<_> = fields
            .map(|field| Values {
                field,
                stored: Strings::default(),
                folded: OnceLock::new(),
                kinds: OnceLock::new(),
            })
            .collect();
        let column_with = |role| {
            columns.iter().position(|column: &Values| column.field.role == Some(role)).map(Column)
        };
        Self {
            game,
            back: None,
            booster_pictures: Default::default(),
            roles: Role::ALL.map(column_with),
            ids: Vec::new(),
            card_ids: Vec::new(),
            by_card: OnceLock::new(),
            source_ids: Strings::default(),
            scans: Vec::new(),
            columns,
            search_keys: OnceLock::new(),
            names: OnceLock::new(),
        }
    }

    /// A catalogue of cards that are not stored. Their ids are negative, so that none is taken for a
    /// stored one.
    pub fn of_cards<'a>(game: Arc<Game>, cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let mut catalogue = Self::new(game);
        let mut card_ids = HashMap::new();
        for (card, id) in cards.into_iter().zip(i64::MIN..) {
            let card_id = *card_ids.entry(fold(&card.name)).or_insert(CardId(id));
            let core = Card::CORE.map(|field| (field, card.get(field)));
            let rest = card.fields.iter().map(|(field, value)| (field.as_str(), value.as_str()));
            let printing = Printing {
                id: PrintingId(id),
                card: card_id,
                source_id: &card.source_id,
                scans: [None; 2],
            };
            catalogue.push(printing, core.into_iter().chain(rest));
        }
        catalogue
    }

    /// Adds a printing whose id is above all the others.
    pub fn push<'a>(
        &mut self,
        printing: Printing,
        values: impl Iterator<Item = (&'a str, &'a str)>,
    ) {
        let row = Row(self.ids.len() as u32);
        self.ids.push(printing.id);
        self.card_ids.push(printing.card);
        if !printing.source_id.is_empty() {
            self.source_ids.put(row.index(), printing.source_id);
        }
        if printing.scans != [None; 2] {
            self.scans.push((row, printing.scans));
        }
        for (id, value) in values {
            if let Some(column) = self.columns.iter_mut().find(|column| column.field.id == id) {
                column.stored.put(row.index(), value);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + Clone + use<> {
        (0..self.ids.len() as u32).map(Row)
    }

    pub fn id(&self, row: Row) -> PrintingId {
        self.ids[row.index()]
    }

    pub fn row(&self, id: PrintingId) -> Option<Row> {
        self.ids.binary_search(&id).ok().map(|index| Row(index as u32))
    }

    pub fn card_id(&self, row: Row) -> CardId {
        self.card_ids[row.index()]
    }

    fn by_card(&self) -> &ByCard {
        self.by_card.get_or_init(|| {
            let mut rows: Vec<_> = self.rows().collect();
            rows.sort_by_key(|&row| (self.card_id(row), !self.source_id(row).is_empty()));
            let mut spans = vec![0..0; rows.len()];
            let mut start = 0;
            for printings in rows.chunk_by(|&a, &b| self.card_id(a) == self.card_id(b)) {
                let end = start + printings.len() as u32;
                for row in printings {
                    spans[row.index()] = start..end;
                }
                start = end;
            }
            ByCard { rows, spans }
        })
    }

    /// A card's printings. The first is the one that its bare name means.
    pub fn printings(&self, card: CardId) -> &[Row] {
        let rows = &self.by_card().rows;
        let rest = &rows[rows.partition_point(|&row| self.card_id(row) < card)..];
        &rest[..rest.partition_point(|&row| self.card_id(row) == card)]
    }

    /// Every printing of the card that this is one of.
    pub fn reprints(&self, row: Row) -> &[Row] {
        let ByCard { rows, spans } = self.by_card();
        let span = &spans[row.index()];
        &rows[span.start as usize..span.end as usize]
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        (0..self.columns.len()).map(Column)
    }

    /// The column that `typed` names: by id, in either language, or by its role.
    pub fn column(&self, typed: &str) -> Option<Column> {
        let find =
            |test: &dyn Fn(&Field) -> bool| self.columns().find(|&column| test(self.field(column)));
        find(&|field| field.id == typed).or_else(|| {
            let id = slug(typed, "_");
            let name = fold(typed);
            find(&|field| field.id == id)
                .or_else(|| find(&|field| field.is_called(&name)))
                .or_else(|| find(&|field| field.role.is_some_and(|role| role.usual_id() == id)))
        })
    }

    pub fn column_with(&self, role: Role) -> Option<Column> {
        self.roles[role as usize]
    }

    /// The stored value of the field that has this role; empty if no field has it.
    pub fn value(&self, row: Row, role: Role) -> &str {
        self.column_with(role).map_or("", |column| self.stored(row, column))
    }

    /// The column by which rules count copies.
    pub fn key_column(&self) -> Column {
        match self.game.count_by.as_str() {
            "name" => self.column_with(Role::PrintedName).unwrap_or(Column::NAME),
            Game::COUNT_BY_CARD => Column::NAME,
            field => self.column(field).unwrap_or(Column::NAME),
        }
    }

    pub fn field(&self, column: Column) -> &Field {
        &self.columns[column.0].field
    }

    #[inline]
    pub fn stored(&self, row: Row, column: Column) -> &str {
        self.columns[column.0].stored.get(row.index())
    }

    pub fn name(&self, row: Row) -> &str {
        self.stored(row, Column::NAME)
    }

    /// The name without whatever was added to tell the card from others of that name.
    pub fn printed_name(&self, row: Row) -> &str {
        Cell::read(self.value(row, Role::PrintedName)).value().unwrap_or(self.name(row))
    }

    pub fn set(&self, row: Row) -> &str {
        self.stored(row, Column::SET)
    }

    pub fn number(&self, row: Row) -> &str {
        self.stored(row, Column::NUMBER)
    }

    /// The stored value of the field with this id; empty if the game has no such field.
    pub fn get(&self, row: Row, id: &str) -> &str {
        self.columns
            .iter()
            .find(|column| column.field.id == id)
            .map_or("", |column| column.stored.get(row.index()))
    }

    /// The name in the reader's language, where the card has one.
    pub fn title(&self, row: Row) -> Label {
        let name_in =
            |role| Cell::read(self.value(row, role)).value().unwrap_or(self.name(row)).to_owned();
        Label { en: name_in(Role::NameEn), ja: name_in(Role::NameJa) }
    }

    pub fn source_id(&self, row: Row) -> &str {
        self.source_ids.get(row.index())
    }

    pub fn scan(&self, row: Row, face: Face) -> Option<ImageId> {
        let at = self.scans.binary_search_by_key(&row, |scans| scans.0).ok()?;
        self.scans[at].1[face as usize]
    }

    pub fn is_token(&self, row: Row) -> bool {
        self.game.sets.iter().any(|set| set.tokens && set.code == self.set(row))
    }

    pub fn is_unofficial(&self, row: Row) -> bool {
        self.game.is_unofficial(self.set(row))
    }

    /// The folded value, for comparing.
    #[inline]
    pub fn cell(&self, row: Row, column: Column) -> Cell<'_> {
        let values = &self.columns[column.0];
        let folded = values.folded.get_or_init(|| values.stored.map(fold_into)).get(row.index());
        match Cell::read(folded) {
            _ if column == Column::NAME => Cell::Value(folded),
            Cell::None if values.field.defaults_to_name => self.cell(row, Column::NAME),
            cell => cell,
        }
    }

    pub fn folded_name(&self, row: Row) -> &str {
        self.cell(row, Column::NAME).value().unwrap_or_default()
    }

    /// The value as people read it; empty for none.
    pub fn show(&self, row: Row, column: Column) -> String {
        let field = self.field(column);
        match Cell::read(self.stored(row, column)) {
            Cell::Value(value) => self.game.with_symbols_named(field.show(value)),
            Cell::Unknown => "?".into(),
            Cell::None if field.defaults_to_name => self.name(row).into(),
            Cell::None => String::new(),
        }
    }

    pub fn card(&self, row: Row) -> Card {
        let mut card = Card { source_id: self.source_id(row).to_owned(), ..Card::default() };
        for column in &self.columns {
            card.set_field(&column.field.id, column.stored.get(row.index()));
        }
        card
    }

    /// Every name of a printing, folded and one a line, with a [`Self::letter_mask`] of them.
    #[inline]
    pub fn search_key(&self, row: Row) -> (&str, u64) {
        let (keys, masks) = self.search_keys.get_or_init(|| self.build_search_keys());
        (keys.get(row.index()), masks[row.index()])
    }

    fn build_search_keys(&self) -> (Strings, Vec<u64>) {
        let others: Vec<_> =
            Role::OTHER_NAMES.into_iter().filter_map(|role| self.column_with(role)).collect();
        let mut keys = Strings::default();
        let mut masks = Vec::with_capacity(self.len());
        for row in self.rows() {
            keys.push_with(|key| {
                let start = key.len();
                fold_into(self.name(row), key);
                let others = others.iter().map(|&column| self.stored(row, column));
                for spelling in other_spellings(&key[start..], others) {
                    key.push('\n');
                    key.push_str(&spelling);
                }
            });
            masks.push(Self::letter_mask(keys.get(row.index())));
        }
        (keys, masks)
    }

    /// One bit for each kind of character, so that most names are ruled out without being read.
    pub fn letter_mask(text: &str) -> u64 {
        text.chars().fold(0, |mask, c| match c {
            'a'..='z' => mask | 1 << (c as u32 - 'a' as u32),
            _ => mask | 1 << (26 + c as u32 % 38),
        })
    }
}
