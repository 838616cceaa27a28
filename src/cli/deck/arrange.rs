//! The deck commands that move, group, tag and compare cards.

use crate::cli::CopiesFlag;
use crate::cli::json::decks::{DifferenceJson, EditJson, StackJson, StackedCardJson};
use crate::cli::reply::{Reply, edit_lines};
use crate::input;

use crate::library::{DeckAtVersion, Library};
use crate::model::SectionRef;
use crate::model::{CardRef, Grouping, Result, tr};

#[derive(clap::Subcommand)]
pub enum ArrangeCommand {
    #[command(about = tr!("cli.deck-move"))]
    Move {
        deck: String,
        card: String,
        #[arg(long, value_name = "S", help = tr!("cli.from-section"))]
        from: String,
        #[arg(long, value_name = "S", help = tr!("cli.to-section"))]
        to: String,
        #[command(flatten)]
        copies: CopiesFlag,
    },
    #[command(about = tr!("cli.deck-printing"))]
    Printing {
        deck: String,
        card: String,
        #[arg(help = tr!("cli.of-printing"))]
        printing: String,
        #[arg(long, value_name = "S")]
        section: Option<String>,
    },
    #[command(about = tr!("cli.deck-tag"))]
    Tag {
        deck: String,
        card: String,
        #[arg(value_name = "A,B")]
        tags: String,
    },
    #[command(about = tr!("cli.deck-stacks"))]
    Stacks {
        deck: String,
        #[arg(long, value_name = "FIELD", help = tr!("cli.group-by"))]
        by: Option<String>,
    },
    #[command(about = tr!("cli.deck-diff"))]
    Diff {
        deck: String,
        #[arg(help = tr!("cli.of-second-deck"))]
        other: Option<String>,
        #[arg(long, value_name = "N", required_unless_present = "other", help = tr!("cli.from-version"))]
        from_version: Option<usize>,
        #[arg(long, value_name = "N", help = tr!("cli.to-version"))]
        to_version: Option<usize>,
    },
}

/// What somebody means by a card of this deck's game.
pub fn card_of(library: &Library, deck: &str, typed: &str) -> Result<CardRef> {
    Ok(input::identify_card(
        &*library.cards().for_typed(&library.decks().named(deck)?.game, typed)?,
        typed,
    ))
}

fn stacks(library: &Library, name: &str, by: Option<&str>) -> Result<Reply> {
    let deck = library.decks().named(name)?;
    let cards = library.catalogue(&deck.game)?;
    let grouping = by
        .map_or_else(|| Ok(Grouping::usual(&cards)), |typed| input::read_grouping(&cards, typed))?;
    let mut json = Vec::new();
    let mut lines = Vec::new();
    for section in deck.section_ids(&cards.game).into_iter().filter(|id| deck.size(id) > 0) {
        lines.push(format!("{} ({})", cards.game.section_name(section), deck.size(section)));
        for stack in grouping.stacks(deck.section(section), &deck, &cards) {
            let label =
                if stack.label.is_empty() { tr!("deck.ungrouped") } else { stack.label.clone() };
            lines.push(format!("  {label} ({})", stack.copies()));
            lines.extend(
                stack
                    .lines
                    .iter()
                    .map(|line| format!("  {:4} {}", line.quantity, line.card.label())),
            );
            let entries = stack.lines.iter().map(|line| StackedCardJson {
                name: line.card.name.clone(),
                quantity: line.quantity,
                tags: deck.tags_of(&line.card.name),
            });
            json.push(StackJson {
                section,
                group: stack.label.clone(),
                copies: stack.copies(),
                cards: entries.collect(),
            });
        }
    }
    Ok(Reply::new(json, lines))
}

impl ArrangeCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::Move { deck, card, from, to, copies } => library
                .decks()
                .move_card(
                    library.decks().id_of(&deck)?,
                    &card_of(library, &deck, &card)?,
                    copies.quantity.get(),
                    SectionRef(&from),
                    SectionRef(&to),
                )
                .map(Reply::changed),
            Self::Printing { deck, card, printing, section } => {
                let card = card_of(library, &deck, &card)?;
                let printing = card_of(library, &deck, &printing)?;
                library
                    .decks()
                    .change_printing(
                        library.decks().id_of(&deck)?,
                        section.as_deref().map(SectionRef),
                        &card,
                        &printing,
                    )
                    .map(Reply::changed)
            }
            Self::Tag { deck, card, tags } => library
                .decks()
                .tag_card(library.decks().id_of(&deck)?, &card_of(library, &deck, &card)?, &tags)
                .map(Reply::changed),
            Self::Stacks { deck, by } => stacks(library, &deck, by.as_deref()),
            Self::Diff { deck, other, from_version, to_version } => {
                let second = DeckAtVersion {
                    deck: other.unwrap_or_else(|| deck.clone()),
                    version: to_version,
                };
                let changes = library
                    .decks()
                    .difference(&DeckAtVersion { deck, version: from_version }, &second)?;
                let lines = if changes.is_empty() {
                    vec![tr!("deck.no-difference")]
                } else {
                    edit_lines(&changes)
                };
                Ok(Reply::new(DifferenceJson { edits: EditJson::list(&changes) }, lines))
            }
        }
    }
}
