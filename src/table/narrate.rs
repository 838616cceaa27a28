//! An action in words. They are made from one seat's views, and so cannot give a hidden card away.

use super::{CardDestination, PieceId, SeatId, Table, TableAction, ZoneId};
use crate::model::{Text, msg};

/// More cards than this are counted, not named.
const MOST_NAMED: usize = 8;

struct Narration<'a> {
    before: &'a Table,
    after: &'a Table,
}

impl Narration<'_> {
    fn cards(&self, pieces: &[PieceId]) -> Text {
        let name = |piece: &PieceId| {
            let card = [self.before, self.after]
                .into_iter()
                .find_map(|table| table.pieces.get(piece.0)?.card.as_ref());
            Some(&card?.name)
        };
        match pieces.iter().map(name).collect::<Option<Vec<_>>>() {
            Some(names) if (1..=MOST_NAMED).contains(&names.len()) => Text::list(names),
            _ => msg!("playtest.n-cards", n = pieces.len()),
        }
    }

    fn left(&self, zone: ZoneId) -> Vec<PieceId> {
        let mut gone = self.before.top(zone, usize::MAX);
        gone.retain(|piece| !self.after[zone].pieces.contains(piece));
        gone
    }

    fn moved(&self, pieces: &[PieceId], spot: CardDestination) -> Text {
        let cards = self.cards(pieces);
        let zone = |zone: ZoneId| &self.after[zone].name;
        let from = pieces.first().and_then(|&piece| self.before.zone_of(piece));
        match spot {
            CardDestination::Top(to) | CardDestination::OwnersTop(to) => {
                msg!("playtest.moved", cards = cards, zone = zone(to))
            }
            CardDestination::Bottom(to) | CardDestination::OwnersBottom(to) => {
                msg!("playtest.bottomed", cards = cards, zone = zone(to))
            }
            CardDestination::PlaceOf(other) => {
                match self.after.zone_of(other).filter(|&to| Some(to) != from) {
                    Some(to) => msg!("playtest.moved", cards = cards, zone = zone(to)),
                    None => msg!("playtest.shifted", cards = cards),
                }
            }
            CardDestination::Play(_) if from == Some(ZoneId::PLAY) => {
                msg!("playtest.shifted", cards = cards)
            }
            CardDestination::Play(_) => msg!("playtest.played", cards = cards),
            CardDestination::FaceDown => msg!("playtest.turned-down", cards = cards),
            CardDestination::Discards => msg!("playtest.discarded", cards = cards),
        }
    }

    fn tell(&self, seat: SeatId, action: &TableAction) -> Text {
        let table = self.after;
        let cards = self.cards(action.pieces());
        let card_state =
            action.pieces().first().map(|&piece| table[piece].state.clone()).unwrap_or_default();
        match action {
            TableAction::Sit(table_deck) => msg!("playtest.sat", deck = &table_deck.name),
            TableAction::DealAgain => msg!("playtest.dealt-again"),
            TableAction::Mulligan(_) => msg!("playtest.mulliganed", n = table[seat].mulligans),
            TableAction::NextTurn => match &self.left(table[table.active].deck)[..] {
                [] => msg!("lab.turn-n", n = table.turn()),
                drawn => msg!("playtest.began-turn", n = table.turn(), cards = self.cards(drawn)),
            },
            TableAction::Phase(phase) => (&table.phases[*phase]).into(),
            TableAction::Move(pieces, spot) => self.moved(pieces, *spot),
            TableAction::Turn(_) if card_state.turned => msg!("playtest.turned", cards = cards),
            TableAction::Turn(_) => msg!("playtest.straightened", cards = cards),
            TableAction::Flip(_) if card_state.face_down => {
                msg!("playtest.turned-down", cards = cards)
            }
            TableAction::Flip(_) => msg!("playtest.turned-up", cards = cards),
            TableAction::Reverse(_) => msg!("playtest.reversed", cards = cards),
            TableAction::StraightenAll => msg!("playtest.straightened-all"),
            TableAction::Attach { host, .. } => {
                msg!("playtest.attached", cards = cards, host = self.cards(&[*host]))
            }
            TableAction::Point { .. } if card_state.points_at.is_none() => {
                msg!("playtest.unpointed", cards = cards)
            }
            TableAction::Point { target, .. } => {
                msg!("playtest.pointed", cards = cards, target = self.cards(&[*target]))
            }
            TableAction::TakeControl(_) => msg!("playtest.took-control", cards = cards),
            TableAction::Count { name, by, .. } => {
                msg!("playtest.counted", by = format!("{by:+} {name}").trim_end(), cards = cards)
            }
            TableAction::Note(..) => msg!("playtest.noted", cards = cards, note = card_state.note),
            TableAction::Token(card) => msg!("playtest.made", card = &card.name),
            TableAction::Copy(_) => msg!("playtest.copied", cards = cards),
            TableAction::Draw(pile, _) | TableAction::DrawUpTo(pile, _) => {
                msg!("playtest.drew", cards = self.cards(&self.left(*pile)))
            }
            TableAction::Mill(pile, _) => msg!(
                "playtest.milled",
                cards = self.cards(&self.left(*pile)),
                zone = &table[*pile].name
            ),
            TableAction::Look(pile, count) => {
                msg!(
                    "playtest.looked",
                    n = table[*pile].pieces.len().min(*count as usize),
                    zone = &table[*pile].name
                )
            }
            TableAction::Shuffle(pile) => msg!("playtest.shuffled", zone = &table[*pile].name),
            TableAction::DiscardAtRandom(_) => {
                msg!("playtest.lost", cards = self.cards(&self.left(table[seat].hand)))
            }
            TableAction::Roll(sides) => {
                msg!("playtest.rolled", n = table.last_roll, sides = *sides)
            }
            TableAction::Toss if table.last_roll == 1 => msg!("playtest.heads"),
            TableAction::Toss => msg!("playtest.tails"),
            TableAction::Tally { tally, by } => {
                let tally = &table.tallies[*tally];
                msg!(
                    "playtest.tallied",
                    name = &tally.name,
                    by = format!("{by:+}"),
                    value = tally.value
                )
            }
        }
    }
}

/// What `viewer` is told of a seat's action.
pub fn tell(
    before: &Table,
    after: &Table,
    seat: SeatId,
    action: &TableAction,
    viewer: SeatId,
) -> Text {
    let what =
        Narration { before: &before.view(viewer), after: &after.view(viewer) }.tell(seat, action);
    match action {
        TableAction::Sit(_) | TableAction::DealAgain => what,
        _ if after.seats.len() == 1 => what,
        TableAction::NextTurn => msg!("playtest.by", who = &after[after.active].name, what = what),
        _ => msg!("playtest.by", who = &after[seat].name, what = what),
    }
}
