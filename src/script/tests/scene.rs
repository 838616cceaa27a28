//! Playing a scene that is written as text. `tests/harry-potter/README.md` has the notation.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::Catalogue;
use crate::referee::{CardIndex, Log, Narrator, Options, Referee, Seat, SeatedDeck, Setup, Status};
use crate::script::state::{ScriptValue, Waiting};
use crate::script::{Move, ScriptedGame};
use crate::table::{PieceId, PileEnd, SeatId, ZoneId};

type Verdict<T = ()> = Result<T, String>;

const ZONES: [&str; 4] = ["hand", "play", "discards", "deck"];
const LESSONS: [(&str, &str); 5] = [
    ("C", "Charms"),
    ("F", "Care of Magical Creatures"),
    ("P", "Potions"),
    ("Q", "Quidditch"),
    ("T", "Transfiguration"),
];

fn seat(word: &str) -> Option<Seat> {
    crate::referee::NotationWord::read(word)
}

fn full_name(name: &str) -> &str {
    LESSONS.iter().find(|(short, _)| *short == name).map_or(name, |(_, full)| full)
}

fn list(text: &str) -> Vec<&str> {
    let items = text.split(';').map(str::trim).filter(|item| !["", "none"].contains(item));
    items
        .flat_map(|item| {
            let (name, copies) = item.split_once('*').unwrap_or((item, "1"));
            vec![full_name(name.trim()); copies.trim().parse().unwrap_or(1)]
        })
        .collect()
}

fn sorted(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names
}

fn same<T: PartialEq + std::fmt::Debug>(found: T, wanted: T) -> Verdict {
    if found == wanted { Ok(()) } else { Err(format!("found {found:?}")) }
}

pub struct Scene<'a> {
    game: ScriptedGame,
    log: Log,
    /// What goes where, until the first menu comes.
    to_lay: Option<BTreeMap<(Seat, &'a str), Vec<&'a str>>>,
}

impl<'a> Scene<'a> {
    pub fn run(cards: &Catalogue, text: &'a str) -> Verdict {
        let mut position = BTreeMap::<_, Vec<_>>::new();
        let mut options = Options::default();
        let mut script = Vec::new();
        for line in
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("--"))
        {
            let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
            match (seat(first), rest.split_once(':'), rest.split_once('=')) {
                (Some(seat), Some((zone, cards)), _) if script.is_empty() => {
                    position.entry((seat, zone)).or_default().extend(list(cards));
                }
                (_, _, Some((id, value))) if first == "option" => {
                    drop(options.0.insert(id.into(), value.into()));
                }
                _ => script.push(line),
            }
        }
        let mut scene = Self::new(cards, position, options)?;
        for line in script {
            let done = scene
                .follow(line)
                .and_then(|()| scene.game.failure().map_or(Ok(()), |error| Err(error.to_string())));
            done.map_err(|fault| format!("{line}\n  {fault}\n{}", scene.report()))?;
        }
        Ok(())
    }

    fn new(
        cards: &Catalogue,
        mut position: BTreeMap<(Seat, &'a str), Vec<&'a str>>,
        options: Options,
    ) -> Verdict<Self> {
        let mut names = Vec::new();
        let decks = Seat::BOTH.map(|seat| {
            let fillers =
                position.remove(&(seat, "fillers")).map_or(30, |count| count[0].parse().unwrap());
            position.entry((seat, "deck")).or_default().extend(vec!["Filler"; fillers]);
            let start = position.remove(&(seat, "start")).unwrap_or(vec!["Pupil"]);
            let rest =
                ZONES.iter().filter_map(|&zone| position.get(&(seat, zone))).flatten().copied();
            let sections =
                [("starting", start), ("deck", sorted(rest.collect()))].map(|(section, listed)| {
                    let index = |name| {
                        if !names.contains(&name) {
                            names.push(name);
                        }
                        CardIndex(names.iter().position(|known| *known == name).unwrap() as u16)
                    };
                    (section.to_owned(), listed.into_iter().map(index).collect())
                });
            SeatedDeck { name: format!("{seat:?}"), sections: sections.into(), lineup: Vec::new() }
        });
        if let Some((_, zone)) = position.keys().find(|(_, zone)| !ZONES.contains(zone)) {
            return Err(format!("there is no zone {zone}"));
        }
        let card = |name: &&str| {
            cards
                .named(name)
                .first()
                .map(|&row| cards.card(row))
                .ok_or(format!("there is no {name}"))
        };
        let mut game = crate::model::Game::clone(&cards.game);
        game.opening.hand = 0;
        let game = game.into();
        let cards = names.iter().map(card).collect::<Verdict<_>>()?;
        let setup = Setup {
            game,
            cards,
            decks,
            goldfish: false,
            by_hand: [false; 2],
            deals_by_seat: true,
            options,
        };
        let prepared = ScriptedGame::prepare(&setup).map_err(|error| error.to_string())?;
        let game = ScriptedGame::start(&prepared, Some(Seat::A), 1, &mut Log::silent());
        let mut scene = Self { game, log: Log::kept(), to_lay: Some(position) };
        scene.lay_out();
        Ok(scene)
    }

    fn name(&self, piece: PieceId) -> &str {
        &self.game.table()[piece].card.as_ref().unwrap().name.en
    }

    fn zone(&self, seat: Seat, name: &str) -> ZoneId {
        let own = &self.game.table()[SeatId::from(seat)];
        match name {
            "hand" => own.hand,
            "discards" => own.discards,
            "play" => ZoneId::PLAY,
            _ => own.deck,
        }
    }

    /// From the top, without the starting Character.
    fn pieces(&self, seat: Seat, zone: &str) -> Vec<PieceId> {
        let mut pieces = self.game.table().top(self.zone(seat, zone), usize::MAX);
        pieces.retain(|&piece| {
            self.game.state.owner(piece) == seat && self.game.table().home(piece).is_some()
        });
        pieces
    }

    fn names(&self, seat: Seat, zone: &str) -> Vec<&str> {
        self.pieces(seat, zone).into_iter().map(|piece| self.name(piece)).collect()
    }

    fn lay_out(&mut self) {
        let Some(position) =
            self.to_lay.take_if(|_| matches!(self.game.state.waiting, Waiting::Menu(..)))
        else {
            return;
        };
        let mut loose = Seat::BOTH.map(|seat| ZONES.map(|zone| self.pieces(seat, zone)).concat());
        let a = self.zone(Seat::A, "deck");
        let b = self.zone(Seat::B, "deck");
        let table = &mut Arc::make_mut(&mut self.game.state).table;
        for (seat, deck) in [(Seat::A, a), (Seat::B, b)] {
            for &piece in &loose[seat] {
                table.relocate(piece, deck, PileEnd::Top);
            }
            table.shuffle(deck);
        }
        for ((seat, zone), names) in position {
            for name in names {
                let at = loose[seat]
                    .iter()
                    .position(|&piece| self.name(piece).eq_ignore_ascii_case(name));
                let piece = loose[seat].remove(at.unwrap());
                let zone = self.zone(seat, zone);
                let table = &mut Arc::make_mut(&mut self.game.state).table;
                match zone {
                    ZoneId::PLAY => table.put_in_play(piece, false),
                    _ => table.relocate(piece, zone, PileEnd::Bottom),
                }
            }
        }
        Arc::make_mut(&mut self.game.state).waiting = Waiting::Nothing;
        self.game.advance(&mut self.log);
    }

    fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal(&mut moves);
        moves
    }

    fn make(&mut self, choice: Move) {
        self.game.apply(choice, &mut self.log);
        self.lay_out();
    }

    /// Answers a question that leaves no choice, if that is what the game waits for.
    fn make_forced(&mut self) -> bool {
        let [only] = &self.legal()[..] else {
            return false;
        };
        let Waiting::Choice(_) = &self.game.state.waiting else {
            return false;
        };
        self.make(*only);
        true
    }

    fn is_named(&self, piece: usize, written: &str) -> bool {
        let piece = self.game.table().piece(piece).unwrap();
        let (owner, name) =
            written.split_once(':').map_or((None, written), |(whose, name)| (seat(whose), name));
        self.name(piece) == full_name(name)
            && owner.is_none_or(|owner| owner == self.game.state.owner(piece))
    }

    /// The legal move that these words mean.
    fn meant(&self, verb: &str, what: &str) -> Option<Move> {
        self.legal().into_iter().find(|&choice| {
            let label = self.game.describe(choice).to_string();
            match (verb, choice, &self.game.state.waiting) {
                ("play", Move::Act { card: Some(card), .. }, _) => {
                    label.starts_with("Play ") && self.is_named(card, what)
                }
                ("use", Move::Act { card: Some(card), .. }, _) => {
                    !label.starts_with("Play ") && self.is_named(card, what)
                }
                ("draw", Move::Act { .. }, _) => label == "Draw a card",
                ("end", Move::Act { .. }, _) => label == "End turn",
                ("pick", Move::Pick { card }, _) => self.is_named(card, what),
                ("pick" | "no", Move::Done, _) => what.is_empty() || what == "none",
                (_, Move::Answer { option }, Waiting::Choice(asked)) => {
                    match (verb, &asked.options[option]) {
                        ("pick", ScriptValue::Player(player)) => seat(what) == Some(*player),
                        ("yes", ScriptValue::Flag(flag)) => *flag,
                        ("no", ScriptValue::Flag(flag)) => !*flag,
                        ("pick", ScriptValue::Flag(flag)) => !*flag && what == "none",
                        ("answer", _) => label == what,
                        ("first", ScriptValue::Word(_)) => option == 0,
                        ("second", ScriptValue::Word(_)) => option == 1,
                        _ => false,
                    }
                }
                _ => false,
            }
        })
    }

    /// As [`Self::meant`], after any questions that leave no choice.
    fn find(&mut self, verb: &str, what: &str) -> Option<Move> {
        loop {
            match self.meant(verb, what) {
                None if self.make_forced() => {}
                found => return found,
            }
        }
    }

    fn follow(&mut self, line: &str) -> Verdict {
        let (verb, what) = line.split_once(' ').unwrap_or((line, ""));
        if verb == "?" {
            return self.check(what);
        }
        let several = if verb == "pick" && what != "none" { list(what) } else { vec![what] };
        for one in several {
            let choice = self.find(verb, one).ok_or(format!("“{verb} {one}” is not legal"))?;
            self.make(choice);
        }
        if matches!(&self.game.state.waiting, Waiting::Choice(asked) if !asked.picked.is_empty())
            && let Some(done) = self.find("pick", "none").filter(|_| self.game.is_midway())
        {
            self.make(done);
        }
        Ok(())
    }

    fn check(&mut self, claim: &str) -> Verdict {
        let (first, rest) = claim.split_once(' ').unwrap_or((claim, ""));
        if let "can" | "cannot" = first {
            let (verb, what) = rest.split_once(' ').unwrap_or((rest, ""));
            if ["play", "use"].contains(&verb) && !self.is_on_the_table(what) {
                return Err(format!("{what} is neither in a hand nor in play"));
            }
            let is_legal = if verb == "pick" && list(what).len() > 1 {
                self.can_pick_all(&list(what))
            } else {
                self.find(verb, what).is_some()
            };
            return same(is_legal, first == "can");
        }
        while self.make_forced() {}
        let state = &self.game.state;
        let status = self.game.status();
        let number =
            |text: &str| text.parse::<usize>().map_err(|_| format!("“{text}” is no number"));
        match (first, seat(first)) {
            ("actions", _) => same(
                state.table.tally(state.active().into(), "Actions").unwrap_or(0) as usize,
                number(rest)?,
            ),
            ("turn", _) => same(Some(state.active()), seat(rest)),
            ("asks", _) => same(
                (matches!(state.waiting, Waiting::Choice(_)), Some(status)),
                (true, seat(rest).map(Status::ToMove)),
            ),
            ("winner" | "draw", _) => match status {
                Status::Over(outcome) => same(outcome.winner, seat(rest)),
                Status::ToMove(_) => Err("the game goes on".into()),
            },
            ("damage", _) => {
                let (name, amount) = rest.rsplit_once(' ').ok_or("how much?")?;
                let mut in_play = state.table[ZoneId::PLAY].pieces.iter();
                let piece = in_play
                    .find(|&&piece| self.is_named(piece.into(), name))
                    .ok_or("it is not in play")?;
                same(
                    state.table[*piece].state.counters.get("damage").copied().unwrap_or(0) as usize,
                    number(amount)?,
                )
            }
            (_, Some(seat)) => {
                let (what, value) = rest.split_once([':', ' ']).ok_or("what of them?")?;
                let wanted = list(value);
                let deck = self.names(seat, "deck");
                let copies =
                    |cards: &[&str], name| cards.iter().filter(|card| *card == name).count();
                match what {
                    "power" => same(
                        self.game.caption(seat)[0].to_string().split([' ', ':']).nth(1),
                        Some(value),
                    ),
                    "top" => same(&deck[..wanted.len().min(deck.len())], &wanted),
                    "bottom" => same(&deck[deck.len().saturating_sub(wanted.len())..], &wanted),
                    "holds" => same(
                        wanted.iter().find(|&name| copies(&deck, name) < copies(&wanted, name)),
                        None,
                    ),
                    "sees" => {
                        let seen = self
                            .pieces(seat.other(), "hand")
                            .into_iter()
                            .filter(|&piece| state.table.is_seen(piece, seat.into()));
                        same(sorted(seen.map(|piece| self.name(piece)).collect()), sorted(wanted))
                    }
                    _ if !ZONES.contains(&what) => Err(format!("there is no zone {what}")),
                    _ if rest.contains(':') => same(sorted(self.names(seat, what)), sorted(wanted)),
                    _ => same(self.pieces(seat, what).len(), number(value)?),
                }
            }
            _ => Err("that is no check".into()),
        }
    }

    /// In answer to one question.
    fn can_pick_all(&self, names: &[&str]) -> bool {
        let mut trial = Scene { game: self.game.clone(), log: Log::silent(), to_lay: None };
        names.iter().enumerate().all(|(at, name)| {
            let choice = if at == 0 {
                trial.find("pick", name)
            } else {
                trial.meant("pick", name).filter(|_| trial.game.is_midway())
            };
            choice.map(|choice| trial.make(choice)).is_some()
        })
    }

    /// Or `cannot` would hold of any misspelt name.
    fn is_on_the_table(&self, written: &str) -> bool {
        let zones = [self.zone(Seat::A, "hand"), self.zone(Seat::B, "hand"), ZoneId::PLAY];
        zones
            .iter()
            .flat_map(|&zone| &self.game.table()[zone].pieces)
            .any(|&piece| self.is_named(piece.into(), written))
    }

    fn report(&self) -> String {
        let log = self.log.entries().iter().map(|entry| format!("    {}\n", entry.text));
        let moves: Vec<_> =
            self.legal().into_iter().map(|choice| self.game.describe(choice).to_string()).collect();
        format!(
            "{}  {:?}: {} [{}]",
            log.collect::<String>(),
            self.game.status(),
            self.game.prompt(),
            moves.join("; ")
        )
    }
}
