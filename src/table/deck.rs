//! A deck, with all that its game says about the table.

use serde::{Deserialize, Serialize};

use super::{CardIdentity, TurnRules};
use crate::model::{
    Catalogue, Counter, Deck, DeckLine, Game, Label, Layout, Result, SeenBy, Zone, ZoneKind, fold,
};
use crate::referee::Dealer;

/// It stands by itself, so a saved table outlives changes to its deck and its game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TableDeck {
    pub(super) name: String,
    pub(super) zones: Vec<Zone>,
    /// These four are ids of zones.
    pub(super) hand: String,
    pub(super) deck: String,
    pub(super) discards: String,
    pub(super) aside: String,
    pub(super) counters: Vec<Counter>,
    pub(super) phases: Vec<Label>,
    /// With their copies.
    pub(super) cards: Vec<(CardIdentity, u32)>,
    #[serde(rename = "routine")]
    pub(super) turn_rules: TurnRules,
}

/// The id of the first zone that suits, which is added if there is none.
fn find_or_add(
    table: &mut Layout,
    suits: impl Fn(&Zone) -> bool,
    [en, ja]: [&str; 2],
    kind: ZoneKind,
    seen_by: SeenBy,
) -> String {
    let known = table.zones.iter().find(|zone| suits(zone)).map(|zone| zone.id.clone());
    known.unwrap_or_else(|| {
        table.add_zone(Label { en: en.into(), ja: ja.into() }, kind, seen_by, false)
    })
}

fn is_called(zone: &Zone, words: &[&str]) -> bool {
    words.iter().any(|word| fold(&zone.name.en).contains(word))
}

/// The zone in which a section starts. One that names none gets a pile of its own.
fn start_of(id: &str, game: &Game, table: &mut Layout) -> Option<String> {
    let section = game.section(id);
    if section.is_some_and(|section| section.in_play) {
        return None;
    }
    let seen_by =
        if section.is_none_or(|section| section.side) { SeenBy::Owner } else { SeenBy::Nobody };
    let name = section.map_or_else(|| Label::new(id), |section| section.name.clone());
    let shared = section.is_some_and(|section| section.shared);
    Some(
        section
            .and_then(|section| section.zone.clone())
            .unwrap_or_else(|| table.add_zone(name, ZoneKind::Pile, seen_by, shared)),
    )
}

impl TableDeck {
    /// For the deck that faces one in this seat of the game's.
    pub fn opposite(deck: &Deck, seat: usize, cards: &Catalogue) -> Result<Self> {
        let other = cards.game.opening.seats.get(usize::from(seat == 0));
        Ok(Self::new(
            deck,
            &Dealer::new(deck, cards, other.map(|seat| seat.id.as_str()), None)?,
            cards,
        ))
    }

    pub fn new(deck: &Deck, dealer: &Dealer, cards: &Catalogue) -> Self {
        let game = &cards.game;
        let mut table = cards.game.table.clone();
        let is_hand = |zone: &Zone| zone.kind == ZoneKind::Hand && !zone.shared;
        let hand =
            find_or_add(&mut table, is_hand, ["Hand", "手札"], ZoneKind::Hand, SeenBy::Owner);

        let (dealt_from, others): (Vec<_>, Vec<_>) =
            deck.section_ids(game).into_iter().partition(|id| dealer.pile.holds(id));
        let own = dealt_from.first().and_then(|id| start_of(id, game, &mut table));
        let is_draw_pile =
            |zone: &Zone| Some(&zone.id) == own.as_ref() && zone.kind == ZoneKind::Pile;
        let draw_pile = find_or_add(
            &mut table,
            is_draw_pile,
            ["Draw pile", "山札"],
            ZoneKind::Pile,
            SeenBy::Nobody,
        );
        let starts: Vec<_> = others
            .into_iter()
            .filter(|id| deck.size(id) > 0)
            .map(|id| (id, start_of(id, game, &mut table)))
            .chain(dealt_from.into_iter().map(|id| (id, Some(draw_pile.clone()))))
            .collect();

        // A zone that only loads cards which then go into play is no place on the table.
        table.zones.retain(|zone| {
            let mut loaded = game
                .sections
                .iter()
                .filter(|section| section.zone.as_ref() == Some(&zone.id))
                .peekable();
            is_hand(zone)
                || zone.id == draw_pile
                || loaded.peek().is_none()
                || loaded.any(|section| !section.in_play)
        });
        let is_named_discards =
            |zone: &Zone| is_called(zone, &["discard", "grave", "heap", "trash", "捨て札", "墓地"]);
        let is_aside =
            |zone: &Zone| is_called(zone, &["aside", "remove", "exile", "banish", "除外"]);
        // A game that lists all its zones, hand included, has discards under some name, such as "Crypt":
        // the first open pile that nothing starts in. Scripts know that zone by its own id.
        let goes_by_place = game.scripts.is_empty()
            && game.table.zones.iter().any(|zone| zone.kind == ZoneKind::Hand)
            && !table.zones.iter().any(is_named_discards);
        let is_open_and_empty = |zone: &Zone| {
            (zone.kind, zone.seen_by, zone.shared) == (ZoneKind::Pile, SeenBy::Everyone, false)
                && game.sections.iter().all(|section| section.zone.as_ref() != Some(&zone.id))
        };
        let is_discards = |zone: &Zone| {
            is_named_discards(zone) || goes_by_place && is_open_and_empty(zone) && !is_aside(zone)
        };
        let discards = find_or_add(
            &mut table,
            is_discards,
            ["Discards", "捨て札"],
            ZoneKind::Pile,
            SeenBy::Everyone,
        );

        let aside = find_or_add(
            &mut table,
            is_aside,
            ["Set aside", "脇に置いたカード"],
            ZoneKind::Pile,
            SeenBy::Everyone,
        );

        // The dealer lists the lines of its pile in the deck's order.
        let mut dealt = dealer.cards.iter();
        let identify = |line: &DeckLine| {
            let row = line.row(cards);
            let rule = dealer.pile.holds(&line.section).then(|| dealt.next()).flatten();
            let card = CardIdentity {
                name: cards.title_of(&line.card),
                printing: row.map(|row| cards.id(row)),
                home: starts
                    .iter()
                    .find(|(id, _)| *id == line.section)
                    .and_then(|(_, zone)| zone.clone()),
                held_out: rule.is_some_and(|card| card.held_out),
                keeps_hand: rule.is_some_and(|card| card.keeps_hand),
                ..CardIdentity::default()
            };
            (card, line.quantity)
        };
        let face_down = starts.iter().filter_map(|(id, zone)| {
            Some((zone.clone()?, game.section(id)?.face_down)).filter(|(_, count)| *count > 0)
        });
        let turn_rules = TurnRules {
            order: dealer.seat,
            hand: dealer.hand,
            first_draw: dealer.first_draw,
            draw: dealer.draw,
            refill: game.opening.refill,
            stay_turned: game.opening.stay_turned,
            redraw: dealer.redraw,
            most_mulligans: dealer.most_mulligans,
            mulligan_at_most: dealer.mulligan_at_most,
            face_down: face_down.collect(),
        };
        let Layout { phases, zones, counters, .. } = table;
        let cards = deck.lines.iter().map(identify).collect();
        Self {
            name: deck.name.clone(),
            zones,
            hand,
            deck: draw_pile,
            discards,
            aside,
            counters,
            phases,
            cards,
            turn_rules,
        }
    }
}
