//! Checking a setup against the scripts, and seating its decks.

use std::sync::Arc;

use super::interpreter;
use super::prepared::{LineSource, Prepared, PreparedLine};
use super::state::TokenId;
use super::usage::UsageRecorder;
use crate::model::{Result, Role, Text, bail};
use crate::referee::{Dealer, Seat, Setup};
use crate::table::{Table, TableDeck};

impl Prepared {
    pub fn new(setup: &Setup, recorder: Option<UsageRecorder>) -> Result<Arc<Self>> {
        let cards = setup.catalogue();
        let scripts = Arc::clone(&setup.game.scripts);
        let manifest = interpreter::manifest(&scripts)?;
        let rows = cards.rows().collect::<Vec<_>>();
        let description = super::description::of(&scripts, &manifest);
        let unscripted = description.blanks(setup);
        // A scene may have invented cards, and has checked its others.
        if !unscripted.is_empty() && setup.arrangement.is_none() {
            bail!("script.unscripted", cards = Text::list(&unscripted));
        }
        let gaps = interpreter::gaps(&cards, &rows)?.into_iter();
        Setup::require_known(gaps.map(|(row, fields)| (cards.title(row), fields)).collect())?;

        let mut lines = Vec::new();
        for owner in Seat::BOTH {
            for (section, copies) in &setup.decks[owner].sections {
                let starts_in_play = setup.game.section(section).is_some_and(|known| known.in_play);
                for same in copies.chunk_by(PartialEq::eq) {
                    lines.push(PreparedLine {
                        source: LineSource::Card(same[0]),
                        owner,
                        section: section.clone(),
                        starts_in_play,
                    });
                }
            }
        }
        for token in (0..manifest.tokens.len()).map(TokenId) {
            let source = LineSource::Token(token);
            lines.extend(Seat::BOTH.map(|owner| PreparedLine {
                source,
                owner,
                section: String::new(),
                starts_in_play: false,
            }));
        }
        let table = |first: Seat| {
            let table_deck = |owner: Seat| {
                let deck = setup.deck(owner, &cards);
                let place = setup
                    .game
                    .opening
                    .seats
                    .get(usize::from(owner != first && setup.deals_by_seat));
                let dealer =
                    Dealer::new(&deck, &cards, place.map(|place| place.id.as_str()), None)?;
                Ok(TableDeck::new(&deck, &dealer, &cards))
            };
            Table::with_decks(Seat::BOTH.into_iter().map(table_deck).collect::<Result<Vec<_>>>()?)
        };

        let chosen = |spec| setup.options.value(spec).to_owned();
        Ok(Arc::new(Self {
            options: description
                .options
                .iter()
                .map(|spec| (spec.id.clone(), chosen(spec)))
                .collect(),
            scripts,
            manifest,
            cards: setup.cards.clone(),
            text_field: setup
                .game
                .field_with(Role::Text)
                .map(|field| field.id.clone())
                .unwrap_or_default(),
            lines,
            tables: [table(Seat::A)?, table(Seat::B)?],
            names: setup.names(),
            goldfish: setup.goldfish,
            arrangement: setup.arrangement.clone(),
            recorder,
        }))
    }
}
