//! Decks as files.

use std::path::{Path, PathBuf};

use image::RgbaImage;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Destination, Exports};
use crate::exchange::deck::{self, DeckFormat};
use crate::exchange::print::{
    self, Curve, Paper, Printed, PrintedDeck, PrintedFile, PrintedLineup, PrintedPlace,
    ProxyOptions,
};
use crate::exchange::{file_name, table};
use crate::games;
use crate::lab::DeckStatistics;
use crate::model::{
    CardRef, Catalogue, Deck, DeckId, Error, Face, Grouping, Result, Role, Text, bail, msg, tr,
};

const ESCAPED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// How a deck is to be written.
#[derive(Debug, Clone, PartialEq)]
pub struct DeckExport {
    pub format: DeckFormat,
    /// If not given, text is in the order of adding, and other formats have the game's usual groups.
    pub grouping: Option<Grouping>,
    pub paper: Paper,
    pub proxies: ProxyOptions,
    /// Leaves out the copies that the collection can supply, for proxies or a shopping list.
    pub only_missing: bool,
    /// Where a Tabletop Simulator object's sheets will be put for other players; empty for nowhere.
    pub base_url: String,
}

impl From<DeckFormat> for DeckExport {
    fn from(format: DeckFormat) -> Self {
        Self {
            format,
            grouping: None,
            proxies: ProxyOptions::default(),
            paper: Paper::A4,
            only_missing: false,
            base_url: String::new(),
        }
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

fn curve(deck: &Deck, cards: &Catalogue) -> Option<Curve> {
    let statistics = DeckStatistics::of(deck, cards);
    let costs = statistics.with_role(Role::Cost).filter(|costs| costs.is_numeric)?;
    let bars = costs.stacks.iter().map(|stack| (stack.label.clone(), stack.copies())).collect();
    Some(Curve { name: costs.name.to_string(), bars })
}

/// The line-up that would start a game: the deck's own, or else a suggested one.
fn lineup(deck: &Deck, cards: &Catalogue) -> Option<PrintedLineup> {
    let ruleset = games::ruleset(&cards.game)?;
    let lineup = ruleset.description().lineup.as_ref()?;
    let (heading, placements) = match ruleset.lineup_fault(deck, cards) {
        None => (tr!("window.lineup"), deck.lineup.clone()),
        Some(_) => (tr!("export.suggested-lineup"), ruleset.suggest_lineup(deck, cards)),
    };
    // The other side's end of the table is left out.
    let reach = lineup.places.iter().map(|place| place.area[0] + place.area[2]).fold(0.0, f32::max);
    let mut places = Vec::new();
    for place in &lineup.places {
        let [left, top, width, height] = place.area;
        let here = placements.iter().filter(|placed| placed.place == place.id);
        let names = here.map(|placed| cards.title_of(&CardRef::named(&placed.card)).to_string());
        places.push(PrintedPlace {
            name: place.name.to_string(),
            area: [left / reach, top, width / reach, height],
            cards: names.collect(),
        });
    }
    (!placements.is_empty()).then_some(PrintedLineup { heading, places })
}

impl Exports<'_> {
    fn deck_to_export(&self, id: DeckId, form: &DeckExport) -> Result<Deck> {
        if !form.only_missing {
            return self.library.decks().get(id);
        }
        let report = self.library.decks().report(id)?;
        let mut deck = report.deck.clone();
        let cards = self.library.catalogue(&deck.game)?;
        for line in &mut deck.lines {
            line.quantity = report.missing_of(line, &cards);
        }
        deck.lines.retain(|line| line.quantity > 0);
        if deck.lines.is_empty() {
            bail!("export.nothing-missing", deck = deck.name);
        }
        Ok(deck)
    }

    /// Gathers all that is printed with a deck, for `print`.
    fn with_printed_deck<T>(
        &self,
        id: DeckId,
        form: &DeckExport,
        print: impl FnOnce(PrintedDeck) -> Result<T>,
    ) -> Result<T> {
        let deck = &self.deck_to_export(id, form)?;
        let cards = &*self.library.catalogue(&deck.game)?;
        let verdict = self.library.decks().check(&self.library.decks().get(id)?, None)?.status;
        print(PrintedDeck {
            deck,
            cards,
            grouping: &form.grouping.clone().unwrap_or_else(|| Grouping::usual(cards)),
            verdict: &verdict.into(),
            curve: curve(deck, cards).as_ref(),
            lineup: lineup(deck, cards).filter(|_| !form.only_missing).as_ref(),
            image: &|id| self.library.pictures().image(id),
        })
    }

    /// A deck as a list or a web page, and what its reader should know.
    pub fn deck_as_text(&self, id: DeckId, form: &DeckExport) -> Result<(String, Vec<Text>)> {
        self.with_printed_deck(id, form, |subject| match form.format {
            DeckFormat::Html => {
                let (page, mut remarks) = print::deck_page(subject)?;
                remarks.extend(lost_fronts(subject)?);
                Ok((page, remarks))
            }
            DeckFormat::Markdown => {
                deck::write(subject.deck, subject.cards, form.format, Some(subject.grouping))
            }
            format => deck::write(subject.deck, subject.cards, format, form.grouping.as_ref()),
        })
    }

    /// How a format that is not text will look: its first page or sheet. For a web page it is the
    /// picture, which has the same parts.
    pub fn deck_as_picture(&self, id: DeckId, form: &DeckExport) -> Result<RgbaImage> {
        self.with_printed_deck(id, form, |subject| match form.format {
            DeckFormat::Pdf => print::first_page_of_sheet(subject, form.paper),
            DeckFormat::Proxies => print::first_page_of_proxies(subject, form.paper, form.proxies),
            DeckFormat::Tts => print::first_tabletop_sheet(subject),
            _ => print::overview_picture(subject),
        })
    }

    /// `address` gives the place where a file with some suffix will be.
    fn print_deck(
        &self,
        id: DeckId,
        form: &DeckExport,
        address: &dyn Fn(&str) -> String,
    ) -> Result<Printed> {
        if form.format.is_text() || form.format == DeckFormat::Html {
            let (text, remarks) = self.deck_as_text(id, form)?;
            return Ok(Printed { files: vec![PrintedFile::chosen(text)], remarks });
        }
        self.with_printed_deck(id, form, |subject| {
            let mut printed = match form.format {
                DeckFormat::Xlsx => {
                    let (csv, remarks) =
                        deck::write(subject.deck, subject.cards, DeckFormat::Csv, None)?;
                    return Ok(Printed {
                        files: vec![PrintedFile::chosen(table::as_workbook(&csv)?)],
                        remarks,
                    });
                }
                DeckFormat::Pdf => return print::deck_sheet(subject, form.paper),
                DeckFormat::Proxies => print::proxies(subject, form.paper, form.proxies)?,
                DeckFormat::Tts => print::tabletop(subject, address)?,
                _ => print::overview(subject)?,
            };
            printed.remarks.extend(lost_fronts(subject)?);
            Ok(printed)
        })
    }

    /// Gives the files written, and what their reader should know. A folder gets a file named after the deck.
    pub fn write_deck(
        &self,
        id: DeckId,
        form: &DeckExport,
        to: &Destination,
    ) -> Result<(Vec<PathBuf>, Vec<Text>)> {
        let format = form.format;
        let base_url = form.base_url.trim();
        if format == DeckFormat::Tts
            && !base_url.is_empty()
            && !["http://", "https://"].iter().any(|start| base_url.starts_with(start))
        {
            bail!("export.bad-url", url = base_url);
        }
        let name = self.deck_to_export(id, form)?.name;
        let mut path = to.path.clone();
        if path.is_dir()
            || format == DeckFormat::Tts && path.extension().is_none() && !path.exists()
        {
            std::fs::create_dir_all(&path).map_err(|cause| Error::io(&path, &cause))?;
            path.push(format!("{}.{}", file_name(&name), format.extension()));
        }
        let beside = |suffix: &str| {
            path.with_file_name(format!(
                "{}{suffix}",
                path.file_stem().unwrap_or_default().to_string_lossy()
            ))
        };
        let address = |suffix: &str| match base_url {
            "" => std::path::absolute(beside(suffix)).unwrap_or_default().display().to_string(),
            base => url_of(base, &beside(suffix)),
        };
        let Printed { files, mut remarks } = self.print_deck(id, form, &address)?;
        if format == DeckFormat::Tts {
            remarks.push(match base_url {
                "" => msg!("export.sheets-local"),
                base => msg!("export.sheets-to-upload", url = base),
            });
        }
        // Only Tabletop Simulator's sheets lie beside the chosen file.
        let place_of = |file: &PrintedFile| match &file.suffix {
            Some(suffix) => (to.with_path(beside(suffix)), "png"),
            None => (to.with_path(path.clone()), format.extension()),
        };
        for (to, ending) in files.iter().map(place_of) {
            self.require_writable(&to, ending)?;
        }
        let mut written = Vec::new();
        for file in &files {
            let (to, ending) = place_of(file);
            self.write_file(&to, ending, &file.bytes)?;
            written.push(to.path);
        }
        Ok((written, remarks))
    }
}

/// Names the deck's cards whose picture has been lost, if any has.
fn lost_fronts(subject: PrintedDeck) -> Result<Option<Text>> {
    let cards = subject.cards;
    let mut lost = Vec::new();
    for row in subject.deck.lines.iter().filter_map(|line| line.row(cards)) {
        if let Some(picture) = cards.scan(row, Face::Front)
            && (subject.image)(picture)?.is_none()
        {
            lost.push(cards.name(row));
        }
    }
    Ok(pictures_left_out(lost))
}
