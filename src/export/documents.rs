//! Decks, lists and tables as files.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Destination;
use super::Exports;
use crate::exchange::catalogue::write_cards;
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::print::{self, PageCard, PageGroup, Paper, PrintedDeck};
use crate::exchange::{collection, endings, file_name, table};
use crate::library::{CardList, DeckReport, ListedCard};
use crate::model::GameId;
use crate::model::{Catalogue, Deck, Error, Face, Result, Row, Text, bail, fold, msg, tr};

const ESCAPED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// How a deck is to be written.
#[derive(Debug, Clone, PartialEq)]
pub struct DeckExport {
    pub format: DeckFormat,
    pub paper: Paper,
    /// Leaves out the copies that the collection can supply, for proxies or a shopping list.
    pub only_missing: bool,
    /// Where a Tabletop Simulator object's sheets will be put for other players; empty for nowhere.
    pub base_url: String,
}

impl From<DeckFormat> for DeckExport {
    fn from(format: DeckFormat) -> Self {
        Self { format, paper: Paper::A4, only_missing: false, base_url: String::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Xlsx,
}

impl TableFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }

    /// The format that a file's name chooses.
    pub fn by_ending(path: &Path) -> Result<Self> {
        endings::choose(path, &[Self::Csv, Self::Xlsx], Self::extension)
    }
}

/// The address of a file that has been put under `base`.
fn url_of(base: &str, file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    format!("{}/{}", base.trim_end_matches('/'), utf8_percent_encode(&name, ESCAPED_IN_URLS))
}

/// Tells that the pictures of these cards have been lost.
pub(super) fn pictures_left_out(mut cards: Vec<&str>) -> Option<Text> {
    const NAMED: usize = 5;
    let n = cards.len();
    if n > NAMED {
        cards.truncate(NAMED);
        cards.push("…");
    }
    (n > 0).then(|| msg!("export.pictures-lost", n = n, cards = Text::list(cards)))
}

impl Exports<'_> {
    fn deck_to_export(&self, name: &str, form: &DeckExport) -> Result<Deck> {
        if !form.only_missing {
            return self.library.decks().named(name);
        }
        let DeckReport { mut deck, mut stock, .. } =
            self.library.decks().report(self.library.decks().id_of(name)?)?;
        let cards = self.library.catalogue(&deck.game)?;
        for line in &mut deck.lines {
            let name = fold(line.row(&cards).map_or(&line.card.name, |row| cards.name(row)));
            if let Some(card) = stock.iter_mut().find(|card| fold(&card.name) == name) {
                line.quantity = line.quantity.min(card.missing);
                card.missing -= line.quantity;
            }
        }
        deck.lines.retain(|line| line.quantity > 0);
        if deck.lines.is_empty() {
            bail!("export.nothing-missing", deck = deck.name);
        }
        Ok(deck)
    }

    /// A deck as a list or a web page, and what its reader should know.
    pub fn deck_as_text(&self, name: &str, form: &DeckExport) -> Result<(String, Vec<Text>)> {
        let deck = self.deck_to_export(name, form)?;
        let cards = self.library.catalogue(&deck.game)?;
        if form.format != DeckFormat::Html {
            return deck::write(&deck, &cards, form.format);
        }
        let subject = PrintedDeck {
            deck: &deck,
            cards: &cards,
            image: &|id| self.library.pictures().image(id),
        };
        let (page, mut remarks) = print::deck_page(subject, &self.verdict_on(name)?)?;
        remarks.extend(
            self.lost_fronts(&cards, deck.lines.iter().filter_map(|line| line.row(&cards)))?,
        );
        Ok((page, remarks))
    }

    fn verdict_on(&self, deck: &str) -> Result<Text> {
        Ok(self.library.decks().check(&self.library.decks().named(deck)?, None)?.status.into())
    }

    /// Names those of these printings whose picture has been lost, if any has.
    fn lost_fronts(
        &self,
        cards: &Catalogue,
        rows: impl Iterator<Item = Row>,
    ) -> Result<Option<Text>> {
        let mut lost = Vec::new();
        for row in rows {
            if let Some(picture) = cards.scan(row, Face::Front)
                && self.library.pictures().image(picture)?.is_none()
            {
                lost.push(cards.name(row));
            }
        }
        Ok(pictures_left_out(lost))
    }

    /// Gives the files written, and what their reader should know. A folder gets a file named after the deck.
    pub fn write_deck(
        &self,
        name: &str,
        form: &DeckExport,
        to: &Destination,
    ) -> Result<(Vec<PathBuf>, Vec<Text>)> {
        let base_url = form.base_url.trim();
        if form.format == DeckFormat::Tts
            && !base_url.is_empty()
            && !["http://", "https://"].iter().any(|start| base_url.starts_with(start))
        {
            bail!("export.bad-url", url = base_url);
        }
        let deck = self.deck_to_export(name, form)?;
        let format = form.format;
        let cards = self.library.catalogue(&deck.game)?;
        let mut path = to.path.clone();
        if path.is_dir()
            || format == DeckFormat::Tts && path.extension().is_none() && !path.exists()
        {
            std::fs::create_dir_all(&path).map_err(|cause| Error::io(&path, &cause))?;
            path.push(format!("{}.{}", file_name(&deck.name), format.extension()));
        }
        let beside = |ending: &str| match ending {
            "" => path.clone(),
            _ => path.with_file_name(format!(
                "{}{ending}",
                path.file_stem().unwrap_or_default().to_string_lossy()
            )),
        };
        let subject = PrintedDeck {
            deck: &deck,
            cards: &cards,
            image: &|id| self.library.pictures().image(id),
        };
        let (files, mut remarks) = match format {
            DeckFormat::Xlsx => {
                let (csv, remarks) = deck::write(&deck, &cards, DeckFormat::Csv)?;
                (vec![(String::new(), table::as_workbook(&csv)?)], remarks)
            }
            DeckFormat::Pdf => print::deck_sheet(subject, form.paper, &self.verdict_on(name)?)?,
            DeckFormat::Proxies => print::proxies(subject, form.paper)?,
            DeckFormat::Png => print::overview(subject, &self.verdict_on(name)?)?,
            DeckFormat::Tts => {
                let address = |ending: &str| match base_url {
                    "" => std::path::absolute(beside(ending))
                        .unwrap_or_default()
                        .display()
                        .to_string(),
                    base => url_of(base, &beside(ending)),
                };
                let (files, mut remarks) = print::tabletop(subject, &address)?;
                remarks.push(match base_url {
                    "" => msg!("export.sheets-local"),
                    base => msg!("export.sheets-to-upload", url = base),
                });
                (files, remarks)
            }
            DeckFormat::Text
            | DeckFormat::Csv
            | DeckFormat::Json
            | DeckFormat::Markdown
            | DeckFormat::Plain
            | DeckFormat::Dek
            | DeckFormat::Cod
            | DeckFormat::O8d
            | DeckFormat::Html => self
                .deck_as_text(name, form)
                .map(|(text, remarks)| (vec![(String::new(), text.into())], remarks))?,
        };
        if matches!(format, DeckFormat::Proxies | DeckFormat::Png | DeckFormat::Tts) {
            remarks.extend(
                self.lost_fronts(&cards, deck.lines.iter().filter_map(|line| line.row(&cards)))?,
            );
        }
        // Only Tabletop Simulator's sheets lie beside the chosen file.
        let format_of = |ending: &str| if ending.is_empty() { format.extension() } else { "png" };
        for (ending, _) in &files {
            self.require_writable(&to.with_path(beside(ending)), format_of(ending))?;
        }
        let mut written = Vec::new();
        for (ending, bytes) in &files {
            self.write_file(&to.with_path(beside(ending)), format_of(ending), bytes)?;
            written.push(beside(ending));
        }
        Ok((written, remarks))
    }

    /// Writes a table that is given as CSV, in that format or as a workbook.
    pub fn write_table(&self, to: &Destination, format: TableFormat, csv: &str) -> Result<()> {
        match format {
            TableFormat::Xlsx => self.write_file(to, "xlsx", &table::as_workbook(csv)?),
            TableFormat::Csv => self.write_file(to, "csv", csv.as_bytes()),
        }
    }

    /// A checklist, the want list or the spares, as a web page, and what its reader should know.
    pub fn list_page(&self, game: &GameId, list: &CardList) -> Result<(String, Option<Text>)> {
        let cards = self.library.catalogue(game)?;
        let entry = |line: ListedCard| PageCard {
            // A checklist shows what is owned; the others, what is sought or offered.
            quantity: if matches!(list, CardList::Checklist(_)) {
                line.owned
            } else {
                line.quantity
            },
            row: line.row,
            name: line.name,
        };
        let mut lines = self.library.collection().list(game, list)?;
        lines.retain(|line| line.quantity > 0 || matches!(list, CardList::Checklist(_)));
        let group = PageGroup { heading: None, entries: lines.into_iter().map(entry).collect() };
        let copies = group.entries.iter().map(|entry| u64::from(entry.quantity)).sum::<u64>();
        let title = match list {
            CardList::Checklist(_) => tr!("export.checklist"),
            CardList::Wants => tr!("export.wants"),
            CardList::Spares { .. } => tr!("export.spares"),
        };
        let about = [format!("{} · {}", cards.game.name, tr!("export.copies", n = copies))];
        let lost = self.lost_fronts(&cards, group.entries.iter().filter_map(|entry| entry.row))?;
        Ok((
            print::page(&title, &about, &[group], &cards, &|id| self.library.pictures().image(id))?,
            lost,
        ))
    }

    pub fn collection_csv(&self, game: &GameId) -> Result<String> {
        Ok(collection::write(
            &self.library.collection().holdings(game, "")?,
            &*self.library.catalogue(game)?,
        ))
    }

    /// The catalogue or, as a template, only its headings.
    pub fn catalogue_csv(&self, game: &GameId, template: bool) -> Result<String> {
        let cards = self.library.catalogue(game)?;
        Ok(write_cards(&cards, &cards.rows().filter(|_| !template).collect::<Vec<_>>(), None))
    }
}
