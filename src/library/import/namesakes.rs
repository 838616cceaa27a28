//! Different cards that were printed with one name. Each gets a name of its own, such as
//! `Pounce (Red)`, and keeps the printed one in a field by which it is still found.

use std::collections::{BTreeSet, HashSet};

use rustc_hash::FxHashMap;

use crate::exchange::catalogue::Imported;
use crate::model::{Card, Cell, Field, FieldKind, Game, Label, Role, fold, main_type};

/// More different cards than this under one name are not told apart, which would take too long.
const MOST_NAMESAKES: usize = 200;
const LONGEST_MARK: usize = 40;
/// Words in the ids of fields whose numbers say nothing of how a card plays.
const BOOKKEEPING: [&str; 14] = [
    "copies",
    "count",
    "date",
    "index",
    "limit",
    "no",
    "number",
    "order",
    "position",
    "price",
    "printings",
    "qty",
    "quantity",
    "year",
];

/// The ids of fields that hold the second line of a card's name.
const SUBTITLES: [&str; 4] = ["subtitle", "subname", "sub_title", "epithet"];

fn words(text: &str) -> HashSet<String> {
    let text = fold(text);
    if text.contains(' ') || text.is_ascii() {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    } else {
        // Japanese has no spaces, so pairs of letters stand for words.
        text.chars()
            .zip(text.chars().skip(1))
            .map(|(first, second)| format!("{first}{second}"))
            .collect()
    }
}

/// The share of the shorter text's words that the other has too.
fn likeness(one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(words);
    one.intersection(&other).count() as f64 / one.len().min(other.len()).max(1) as f64
}

/// The fields that make a card the card that it is.
struct Comparer<'a> {
    game: &'a Game,
    /// Colours and subtitles, which no reprint changes.
    marks: Vec<&'a Field>,
    numbers: Vec<&'a Field>,
    /// The source lists each card once, with all its sets, so any difference counts.
    is_exact: bool,
}

impl<'a> Comparer<'a> {
    fn of(game: &'a Game, is_exact: bool) -> Self {
        let is_bookkeeping = |field: &Field| {
            field.id.ends_with("id") || field.id.split('_').any(|word| BOOKKEEPING.contains(&word))
        };
        let is_number = |field: &&Field| match field.role {
            Some(role) => role == Role::Cost,
            None => field.kind == FieldKind::Number && !is_bookkeeping(field),
        };
        let is_mark = |field: &&Field| {
            field.role == Some(Role::Colour) || SUBTITLES.contains(&field.id.as_str())
        };
        let marks = game.fields.iter().filter(is_mark).collect();
        Self { game, marks, numbers: game.fields.iter().filter(is_number).collect(), is_exact }
    }

    /// A reprint may be reworded or have a value corrected, so cards of two sets must differ more.
    fn differ(&self, one: &Card, other: &Card) -> bool {
        /// A shorter text may well share no word with its rewording.
        const TELLING_LENGTH: usize = 40;
        let values = |field: &Field| {
            let [one, other] = [one, other].map(|card| Cell::read(card.get(&field.id)).value());
            let plain = |value: &str| fold(value.trim_start_matches('+'));
            one.zip(other).filter(|(one, other)| one != other && plain(one) != plain(other))
        };
        let with_role = |role| self.game.field_with(role).and_then(values);
        let types_differ = with_role(Role::Type)
            .is_some_and(|(one, other)| likeness(main_type(one), main_type(other)) < 1.0);
        let numbers = self.numbers.iter().filter_map(|field| values(field)).count();
        let texts = with_role(Role::Text);
        let text = texts.map_or(1.0, |(one, other)| likeness(one, other));
        let is_telling =
            texts.is_some_and(|(one, other)| one.len().min(other.len()) >= TELLING_LENGTH);
        let lacks_text = self.game.value(one, Role::Text).is_empty()
            != self.game.value(other, Role::Text).is_empty();
        let differ_enough = if one.set == other.set {
            // Two printings that nothing else tells apart are hardly a correction.
            numbers > 0 || text < if one.number == other.number { 1.0 } else { 0.8 }
        } else {
            numbers > 1 || numbers == 1 && (text < 0.7 || lacks_text) || is_telling && text < 0.4
        };
        types_differ || differ_enough || self.marks.iter().any(|field| values(field).is_some())
    }

    /// Whether two printings have the same values, but for their rarity.
    fn are_equal(&self, one: &Card, other: &Card) -> bool {
        let is_compared =
            |field: &&Field| !matches!(field.role, Some(Role::Rarity | Role::PrintedName));
        self.game
            .fields
            .iter()
            .filter(is_compared)
            .all(|field| one.get(&field.id) == other.get(&field.id))
    }

    /// The positions of the printings of each different card among these.
    fn cards_among(&self, printings: &[usize], cards: &[Card]) -> Vec<Vec<usize>> {
        let mut groups = Vec::<Vec<usize>>::new();
        for &at in printings {
            let card = &cards[at];
            let fits = |group: &Vec<usize>| {
                let in_set = group
                    .iter()
                    .rev()
                    .take(MOST_NAMESAKES)
                    .find(|&&other| cards[other].set == card.set);
                !self.differ(&cards[*in_set.unwrap_or(&group[0])], card)
            };
            let same = groups.iter().position(|group| self.are_equal(&cards[group[0]], card));
            match same.or_else(|| groups.iter().position(fits).filter(|_| !self.is_exact)) {
                Some(group) => groups[group].push(at),
                None if groups.len() == MOST_NAMESAKES => groups[0].push(at),
                None => groups.push(vec![at]),
            }
        }
        groups
    }

    /// The ways to tell these cards apart, the plainest first. Each has a mark for every card.
    fn ways_to_mark(&self, cards: &[&Card]) -> Vec<Vec<String>> {
        let by_field = |field: &Field| {
            let mark = |card: &&Card| match Cell::read(card.get(&field.id)).value() {
                Some(value)
                    if value.starts_with(char::is_alphabetic)
                        && field.kind != FieldKind::Number =>
                {
                    field.show(value)
                }
                Some(value) => format!("{} {value}", field.name.en),
                None => String::new(),
            };
            cards.iter().map(mark).collect::<Vec<_>>()
        };
        let set = |card: &&Card| {
            let is_code = card.set.contains(char::is_alphabetic);
            if is_code { card.set.clone() } else { self.game.set_name(&card.set).to_owned() }
        };
        let number = |card: &&Card| {
            if card.number.is_empty() { String::new() } else { format!("No. {}", card.number) }
        };
        let sets: Vec<_> = cards.iter().map(set).collect();
        // Where only some are alike in their colours or subtitles, those say their sets too.
        let with_sets = |marks: Vec<String>| {
            let mark = |(mark, set): (&String, &String)| match marks
                .iter()
                .filter(|other| *other == mark)
                .count()
            {
                _ if mark.is_empty() => set.clone(),
                1 => mark.clone(),
                _ => format!("{mark}, {set}"),
            };
            marks.iter().zip(&sets).map(mark).collect()
        };
        let further = self
            .game
            .fields
            .iter()
            .filter(|field| field.role.is_none() && field.kind == FieldKind::Choice);
        let mut all: Vec<Vec<String>> =
            self.marks.iter().copied().map(by_field).map(with_sets).collect();
        all.extend(self.game.field_with(Role::Type).map(by_field));
        all.push(sets.clone());
        all.extend(self.numbers.iter().copied().chain(further).map(by_field));
        all.push(cards.iter().map(number).collect());

        all.push((1..=cards.len()).map(|place| format!("Version {place}")).collect());
        all
    }

    /// A name for each of these cards that no other has.
    fn names(&self, cards: &[&Card], is_taken: impl Fn(&str) -> bool) -> Option<Vec<String>> {
        let is_short = |mark: &String| (1..=LONGEST_MARK).contains(&mark.chars().count());
        self.ways_to_mark(cards).into_iter().filter(|marks| marks.iter().all(is_short)).find_map(
            |marks| {
                let names: Vec<_> = cards
                    .iter()
                    .zip(marks)
                    .map(|(card, mark)| format!("{} ({mark})", card.printed_name()))
                    .collect();
                let folded: BTreeSet<_> = names.iter().map(|name| fold(name)).collect();
                (folded.len() == names.len() && !folded.iter().any(|name| is_taken(name)))
                    .then_some(names)
            },
        )
    }
}

/// Renames the imported cards that share a name with different ones, and says how many cards that made.
/// `known` are the stored cards that were told apart before, whose names stay.
pub(super) fn tell_apart(game: &mut Game, imported: &mut Imported, known: &[Card]) -> usize {
    let cards = &mut imported.cards;
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for (at, card) in cards.iter().enumerate().filter(|(_, card)| card.printed_name() == card.name)
    {
        by_name.entry(fold(&card.name)).or_default().push(at);
    }
    let mut known_by_name = FxHashMap::<_, Vec<_>>::default();
    for card in known {
        known_by_name.entry(fold(card.printed_name())).or_default().push(card);
    }

    let comparer = Comparer::of(game, imported.lists_each_card_once);
    let mut renamed = Vec::new();
    for (name, printings) in &by_name {
        let earlier = known_by_name.get(name).map_or(&[][..], Vec::as_slice);
        if printings.len() == 1 && earlier.is_empty() {
            continue;
        }
        let groups = comparer.cards_among(printings, cards);
        let firsts: Vec<_> = groups.iter().map(|group| &cards[group[0]]).collect();
        let names = names_of(&comparer, &firsts, earlier, |name| by_name.contains_key(name));
        renamed.extend(groups.into_iter().zip(names.into_iter().flatten()));
    }

    let printed = Role::PrintedName.usual_id();
    if !renamed.is_empty() && game.field(printed).is_none() {
        let name = Label { en: "Printed name".into(), ja: "印刷されている名前".into() };
        game.fields.push(Field {
            defaults_to_name: true,
            ..Field::with_role(Role::PrintedName, name, FieldKind::Text)
        });
    }
    for (printings, name) in &renamed {
        for &at in printings {
            let old = std::mem::replace(&mut cards[at].name, name.clone());
            cards[at].set_field(printed, &old);
        }
    }
    renamed.len()
}

/// The names for different cards of one name, unless there is just one such card.
fn names_of(
    comparer: &Comparer,
    cards: &[&Card],
    earlier: &[&Card],
    is_taken: impl Fn(&str) -> bool,
) -> Option<Vec<String>> {
    let mut kept = Vec::<Option<&Card>>::new();
    for card in cards {
        let is_free = |old: &&Card| kept.iter().flatten().all(|used| used.name != old.name);
        let alike =
            earlier.iter().copied().filter(is_free).filter(|old| !comparer.differ(old, card));
        kept.push(alike.min_by_key(|old| {
            (!comparer.are_equal(old, card), old.source_id != card.source_id, old.set != card.set)
        }));
    }
    if kept.iter().all(Option::is_some) {
        return Some(kept.into_iter().flatten().map(|old| old.name.clone()).collect());
    } else if cards.len() == 1 && earlier.is_empty() {
        return None;
    }
    // A lone new card is told from one that is stored.
    let compared: Vec<_> =
        cards.iter().chain(earlier.iter().take(usize::from(cards.len() == 1))).copied().collect();
    let is_kept = |name: &str| kept.iter().flatten().any(|old| fold(&old.name) == name);
    let mut names = comparer.names(&compared, is_taken)?;
    names.truncate(cards.len());
    for (at, (name, old)) in names.iter_mut().zip(&kept).enumerate() {
        match old {
            Some(old) => name.clone_from(&old.name),
            None if is_kept(&fold(name)) => *name = format!("{name} {}", at + 1),
            None => {}
        }
    }
    Some(names)
}
