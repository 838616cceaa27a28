//! The library as the window has it open. It lives on the database thread, and follows each change
//! by what that touched. The window sees only snapshots of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::panics;
use crate::host::Ruleset;
use crate::lab::{DeckStatistics, HandChances};
use crate::library::{
    Change, ChangeSubject, DeckReport, Direction, FinishedGame, HoldingsIndex, HoldingsQuery,
    HoldingsView, Library, OnlineGame, PaperResult, Preferences, PullList, Revision, Touched,
    UnfinishedGame, WaitingPictures,
};
use crate::model::{
    Catalogue, Deck, DeckId, Game, GameId, GameOrigin, Label, PresentValues, Result, Text,
};
use crate::online::OnlineSettings;
use crate::referee::Options;
use crate::rules::Legality;

/// All that the screens show of the chosen game, as it was at one moment. It is cheap to copy.
#[derive(Clone)]
pub struct Snapshot {
    pub revision: Revision,
    pub preferences: Preferences,
    pub games: Arc<Vec<Game>>,
    pub cards: Arc<Catalogue>,
    pub origin: Option<GameOrigin>,
    pub waiting_pictures: Arc<WaitingPictures>,
    pub ruleset: Option<Arc<dyn Ruleset>>,
    pub owned: Arc<Vec<u32>>,
    pub values: Arc<PresentValues>,
    /// By name.
    pub decks: Vec<(Arc<Deck>, Legality)>,
    pub open_deck: Option<Arc<OpenDeck>>,
    /// Loaded once the collection has been looked at.
    pub holdings: Option<HoldingsView>,
    pub options: Options,
    pub unfinished: Vec<UnfinishedGame>,
    pub finished: Vec<FinishedGame>,
    /// Of every game, since a guest may not have the one that is played.
    pub online: Vec<OnlineGame>,
    pub online_settings: OnlineSettings,
    pub undo_and_redo: [Option<Text>; 2],
}

#[derive(Clone)]
pub struct OpenDeck {
    pub report: DeckReport,
    pub pull_list: PullList,
    /// Why the referee would refuse the deck, though it is legal.
    pub unplayable: Option<Text>,
    pub glance: DeckStatistics,
    /// If the deck says what a good hand is, and can be dealt.
    pub good_hand: Option<HandChances>,
    /// The game's formats, by id.
    pub formats: Vec<(String, Label)>,
    pub results: Vec<PaperResult>,
}

impl OpenDeck {
    fn load(library: &Library, deck: &Deck) -> Result<Self> {
        let book = library.rulebook(&deck.game)?;
        let cards = library.catalogue(&deck.game)?;
        Ok(Self {
            report: library.decks().report(deck.id)?,
            pull_list: library.decks().pull_list(deck.id)?,
            unplayable: library.play().unplayable(deck)?,
            glance: DeckStatistics::of(deck, &cards),
            good_hand: HandChances::of(deck, &cards),
            formats: book
                .formats()
                .iter()
                .map(|format| (format.id.clone(), format.name.clone()))
                .collect(),
            results: library.decks().paper_results(deck.id)?,
        })
    }
}

pub struct LibraryState {
    library: Library,
    state: Loader,
}

struct Loader {
    game: GameId,
    /// The deck that is open in each game.
    chosen_decks: BTreeMap<GameId, DeckId>,
    holdings_index: Option<HoldingsIndex>,
    shown: Snapshot,
}

impl LibraryState {
    /// `decks` are the names of those that were open, one for each game.
    pub fn new<'a>(
        library: Library,
        game: &GameId,
        decks: impl Iterator<Item = &'a String>,
    ) -> Result<Self> {
        let shown = Snapshot {
            revision: Revision::default(),
            preferences: Preferences::default(),
            games: Arc::default(),
            cards: Arc::new(Catalogue::new(Game::blank("", "").into())),
            origin: None,
            waiting_pictures: Arc::default(),
            ruleset: None,
            owned: Arc::default(),
            values: Arc::default(),
            decks: Vec::new(),
            open_deck: None,
            holdings: None,
            options: Options::default(),
            unfinished: Vec::new(),
            finished: Vec::new(),
            online: Vec::new(),
            online_settings: OnlineSettings::default(),
            undo_and_redo: [None, None],
        };
        let chosen_decks = decks
            .filter_map(|name| library.decks().named(name).ok())
            .map(|deck| (deck.game, deck.id))
            .collect();
        let mut state = Self {
            library,
            state: Loader { game: game.clone(), chosen_decks, holdings_index: None, shown },
        };
        state.catch_up(None).map(|()| state)
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.state.shown
    }

    /// Makes a change and follows it, and gives what it is called.
    pub fn write(&mut self, work: impl FnOnce(&Library) -> Result<Change>) -> Result<Text> {
        let change = panics::as_error(|| work(&self.library))?;
        self.follow(&change);
        Ok(change.what)
    }

    /// The change stands even if this fails, which the next catching up then reports.
    fn follow(&mut self, change: &Change) {
        self.catch_up(Some(&change.touched)).ok();
    }

    /// Undoes or redoes a change, and turns to its game and deck. Gives what it was about.
    pub fn undo_or_redo(&mut self, direction: Direction) -> Result<(Text, Option<ChangeSubject>)> {
        let change = self.library.undo_or_redo(direction)?;
        let subject = change.as_ref().and_then(|change| change.touched.subject.clone());
        if let Some((game, subject)) = &subject {
            self.open_game(game);
            if let ChangeSubject::Deck(deck) = *subject
                && self.library.decks().find(deck)?.is_some()
            {
                self.state.chosen_decks.insert(game.clone(), deck);
            }
        }
        if let Some(change) = &change {
            self.follow(change);
        }
        Ok((direction.report(change.as_ref()), subject.map(|(_, subject)| subject)))
    }

    pub fn open_game(&mut self, id: &GameId) {
        self.state.game = id.clone();
    }

    pub fn open_deck(&mut self, name: &str) -> Result<()> {
        let deck = self.library.decks().named(name)?;
        self.state.chosen_decks.insert(deck.game, deck.id);
        Ok(())
    }

    /// Filters and sorts the holdings, loading them if need be.
    pub fn arrange(&mut self, holdings_query: &HoldingsQuery) -> Result<()> {
        let Self { library, state } = self;
        library.snapshot(|| {
            state.catch_up(library, None)?;
            match &mut state.holdings_index {
                Some(holdings_index) if holdings_index.query() == holdings_query => {}
                Some(holdings_index) => {
                    holdings_index.arrange(library, &state.game, holdings_query)?;
                }
                None => {
                    state.holdings_index =
                        Some(HoldingsIndex::load(library, &state.game, holdings_query)?);
                }
            }
            Ok(())
        })
    }

    /// Whether another process has changed anything that is shown.
    pub fn is_behind(&self) -> Result<bool> {
        let shown = self.snapshot();
        Ok(self.library.revision()? != shown.revision
            || self.library.settings().preferences()? != shown.preferences)
    }

    /// Brings the snapshot up to date. Given our own latest change, it loads only what that touched.
    pub fn catch_up(&mut self, touched: Option<&Touched>) -> Result<()> {
        self.library.snapshot(|| self.state.catch_up(&self.library, touched))
    }
}

impl Loader {
    fn catch_up(&mut self, library: &Library, touched: Option<&Touched>) -> Result<()> {
        let before = self.shown.revision;
        let now = library.revision()?;
        // Another process may have written just before or after us.
        let touched = touched.filter(|touched| touched.before == before && touched.after == now);
        // Built apart, so that a failure leaves a snapshot whose parts still agree.
        let mut next = Snapshot { revision: now, ..self.shown.clone() };
        let new_cards =
            now.cards != before.cards || self.game != next.cards.game.id || next.games.is_empty();
        if new_cards {
            next.games = Arc::new(library.games().all()?);
            if next.games.iter().all(|game| game.id != self.game) {
                self.game = next.games.first().map(|game| game.id.clone()).unwrap_or_default();
            }
            next.origin = library.games().origin(&self.game)?;
        }
        if new_cards || now.fetched != before.fetched {
            next.cards = library.catalogue(&self.game)?;
            next.waiting_pictures = library.pictures().waiting_pictures(&self.game)?.into();
        }
        if new_cards {
            next.ruleset = crate::games::ruleset(&next.cards.game);
        }
        next.owned = library.owned(&self.game)?;
        if new_cards || now.values != before.values {
            next.values = library.collection().present_values(&self.game)?.into();
        }
        if new_cards || now.decks != before.decks {
            self.load_decks(&mut next, library, touched.filter(|_| !new_cards))?;
        }
        self.load_open_deck(&mut next, library, new_cards || now.decks != before.decks)?;
        if let Some(open) = &next.open_deck {
            self.chosen_decks.insert(self.game.clone(), open.report.deck.id);
        }
        if let Some(mut holdings_index) =
            self.holdings_index.take().filter(|_| self.game == self.shown.cards.game.id)
        {
            let holdings_query = holdings_index.query().clone();
            match touched {
                Some(touched) => holdings_index.follow(library, &self.game, touched)?,
                None if now.holdings != before.holdings => {
                    holdings_index = HoldingsIndex::load(library, &self.game, &holdings_query)?;
                }
                None if new_cards => {
                    holdings_index.arrange(library, &self.game, &holdings_query)?;
                }
                None => {}
            }
            self.holdings_index = Some(holdings_index);
        }
        next.holdings =
            self.holdings_index.as_ref().map(|holdings_index| holdings_index.view().clone());
        next.preferences = library.settings().preferences()?;
        next.options = library.play().options(&self.game)?;
        next.unfinished = library.play().unfinished_games(Some(&self.game))?;
        next.finished = library.play().finished_games(Some(&self.game))?;
        next.online = library.play().online_games()?;
        next.online_settings = OnlineSettings::load(library)?;
        next.undo_and_redo = library.undo_and_redo()?;
        self.shown = next;
        Ok(())
    }

    fn load_decks(
        &self,
        next: &mut Snapshot,
        library: &Library,
        touched: Option<&Touched>,
    ) -> Result<()> {
        let changed = match touched {
            Some(Touched { decks, .. }) => {
                next.decks.retain(|(deck, _)| !decks.contains(&deck.id));
                decks
                    .iter()
                    .filter_map(|&id| library.decks().find(id).transpose())
                    .collect::<Result<_>>()?
            }
            None => {
                next.decks.clear();
                library.decks().all(Some(&self.game))?
            }
        };
        for deck in changed.into_iter().filter(|deck| deck.game == self.game) {
            let status = library.decks().check(&deck, None)?.status;
            next.decks.push((Arc::new(deck), status));
        }
        next.decks.sort_by_cached_key(|(deck, _)| deck.name.to_ascii_lowercase());
        Ok(())
    }

    fn load_open_deck(
        &self,
        next: &mut Snapshot,
        library: &Library,
        may_differ: bool,
    ) -> Result<()> {
        let chosen = self.chosen_decks.get(&self.game);
        let mut decks = next.decks.iter().map(|(deck, _)| deck);
        let deck = decks.clone().find(|deck| Some(&deck.id) == chosen).or(decks.next());
        next.open_deck = match (deck, next.open_deck.take()) {
            (None, _) => None,
            (Some(deck), Some(mut open)) if open.report.deck.id == deck.id && !may_differ => {
                let before = self.shown.revision;
                if next.revision.holdings != before.holdings
                    || next.revision.values != before.values
                {
                    let open = Arc::make_mut(&mut open);
                    open.report = library.decks().report(deck.id)?;
                    open.pull_list = library.decks().pull_list(deck.id)?;
                }
                Some(open)
            }
            (Some(deck), _) => Some(Arc::new(OpenDeck::load(library, deck)?)),
        };
        Ok(())
    }
}
