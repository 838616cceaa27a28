//! The cards and options of one game, in the form that play needs.

use super::effects::{Grammar, KanonClause, Timing};
use super::powers::Powers;
use super::terms::{Cost, Kind, Suit, Suits};
use crate::effect;
use crate::games::CardReader;
use crate::model::{Catalogue, Cell, Label, Result, Role, Row, Text};
use crate::referee::{CardIndex, Seat, Setup};

pub const VALUES: [&str; 5] = ["power", "dexterity", "sense", "charm", "wonder"];
const WALL_VALUE: i8 = 4;

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: Text,
    /// What is printed on it.
    pub text: Option<Text>,
    pub kind: Kind,
    pub suit: Option<Suit>,
    pub cost: Cost,
    /// Which of the values its attribute names.
    pub attribute: usize,
    pub values: [i8; 5],
    pub clauses: Vec<KanonClause>,
    pub unscripted: bool,
    pub powers: Powers,
}

impl Definition {
    pub fn is_stackable(&self) -> bool {
        self.kind != Kind::Event
    }

    pub fn timed(
        &self,
        wanted: impl Fn(&Timing) -> bool,
    ) -> impl Iterator<Item = (u8, &KanonClause)> {
        (0..=u8::MAX).zip(&self.clauses).filter(move |(_, clause)| wanted(&clause.timing))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PayFrom {
    Field,
    Hand,
    Either,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BattleValue {
    Opposing,
    Attacker,
    Own,
}

#[derive(Debug)]
pub struct CardPool {
    cards: Vec<Definition>,
    names: [Text; 2],
    pub suits: Suits,
    pub value_names: [Label; 5],
    pub decks: [Vec<CardIndex>; 2],
    /// The goldfish's characters, one for each attribute; empty in a game of two decks.
    pub wall: Vec<CardIndex>,
    pub by_hand: [bool; 2],
    pub pay_from: PayFrom,
    pub bonus_per_row: bool,
    pub bonus_is_a_choice: bool,
    pub battle_value: BattleValue,
}

impl std::ops::Index<CardIndex> for CardPool {
    type Output = Definition;

    fn index(&self, card: CardIndex) -> &Definition {
        &self.cards[card.index()]
    }
}

impl CardPool {
    pub fn new(setup: &Setup) -> Result<Self> {
        let catalogue = setup.catalogue();
        let mut grammar = Grammar::default();
        let mut cards = Vec::new();
        let mut gaps = Vec::new();
        for row in catalogue.rows() {
            let mut reader = CardReader::new(&catalogue, row);
            cards.push(define(&catalogue, row, &mut reader, &mut grammar)?);
            gaps.push(reader.gaps());
        }
        Setup::require_known(gaps)?;

        let mut wall = Vec::new();
        for attribute in (0..VALUES.len()).filter(|_| setup.goldfish) {
            wall.push(CardIndex(cards.len() as u16));
            let name = Text::Label(Label { en: "Wall".into(), ja: "壁".into() });
            cards.push(Definition {
                name,
                text: None,
                kind: Kind::Character,
                suit: None,
                cost: Cost::new(),
                attribute,
                values: [WALL_VALUE; 5],
                clauses: Vec::new(),
                unscripted: false,
                powers: Powers::NONE,
            });
        }
        let option = |at: usize| setup.options.chosen(&super::description::DESCRIPTION.options[at]);
        Ok(Self {
            cards,
            names: setup.names(),
            suits: grammar.suits,
            value_names: VALUES.map(|id| {
                setup.game.field(id).map_or_else(|| Label::new(id), |field| field.name.clone())
            }),
            decks: Seat::BOTH.map(|seat| setup.section(seat, "deck").to_vec()),
            wall,
            by_hand: setup.by_hand,
            pay_from: [PayFrom::Field, PayFrom::Hand, PayFrom::Either][option(0)],
            bonus_per_row: option(1) == 1,
            bonus_is_a_choice: option(3) == 1,
            battle_value: [BattleValue::Opposing, BattleValue::Attacker, BattleValue::Own]
                [option(2)],
        })
    }

    pub fn name(&self, seat: Seat) -> Text {
        self.names[seat].clone()
    }

    #[inline]
    pub fn is_wall(&self, seat: Seat) -> bool {
        seat == Seat::B && !self.wall.is_empty()
    }
}

fn define(
    cards: &Catalogue,
    row: Row,
    reader: &mut CardReader,
    grammar: &mut Grammar,
) -> Result<Definition> {
    let kind = reader
        .one_of(
            "type",
            &[("character", Kind::Character), ("item", Kind::Item), ("event", Kind::Event)],
        )
        .unwrap_or(Kind::Event);
    let mut attribute = 0;
    let mut values = [0; 5];
    let mut cost = Cost::new();
    let suit = if kind == Kind::Character {
        let attributes: Vec<_> = VALUES.into_iter().zip(0..).collect();
        attribute = reader.one_of("attribute", &attributes).unwrap_or(0);
        values = VALUES.map(|id| reader.number(id).unwrap_or_else(|| reader.lacks(id)));
        reader.known("suit")
    } else {
        if let Some(suits) = reader.known("cost") {
            cost =
                grammar.suits.cost(suits.split('+'), cards).unwrap_or_else(|| reader.lacks("cost"));
        }
        // An item whose suit is unknown can still be played; it pays only for `any`.
        Cell::read(cards.get(row, "suit")).value()
    };
    let suit = suit.map(|suit| grammar.suits.number(suit, cards));
    grammar.kind = Some(kind);
    let clauses = effect::parse(cards.value(row, Role::Effect), cards, grammar)
        .map_err(|error| error.in_file(cards.name(row)))?;
    let unscripted = super::description::DESCRIPTION.is_unscripted(cards, row);
    Ok(Definition {
        name: CardIndex::from(row).named(cards.title(row)),
        text: reader.text(),
        powers: Powers::of(&clauses, unscripted),
        kind,
        suit,
        cost,
        attribute,
        values,
        clauses,
        unscripted,
    })
}
