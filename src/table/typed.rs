//! Actions as they are typed. `docs/command-line.md` lists the words.

use super::{CardDestination, CardIdentity, PieceId, SeatId, Table, TableAction, ZoneId};
use crate::model::{Catalogue, Result, SeenBy, Text, bail, error, fold, plain_digits};

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    plain_digits(word).parse().map_err(|_| error!("error.whole-number", value = word))
}

impl Table {
    /// The word by which a zone is typed. Those that every table has go by the same words in any game.
    pub fn word_for(&self, zone: ZoneId, seat: SeatId) -> &str {
        let own = &self[seat];
        let usual = [
            (own.hand, "hand"),
            (own.deck, "deck"),
            (own.discards, "discards"),
            (own.aside, "aside"),
        ];
        usual.into_iter().find(|usual| usual.0 == zone).map_or(&self[zone].id, |usual| usual.1)
    }

    /// A zone's cards in the order of their numbers: a pile that is face down counts from its top.
    pub fn numbered(&self, zone: ZoneId) -> Vec<PieceId> {
        match self[zone].seen_by {
            SeenBy::Nobody => self.top(zone, usize::MAX),
            // A card in play keeps its number when it is moved about.
            _ if zone == ZoneId::PLAY => {
                let mut pieces = self[zone].pieces.clone();
                pieces.sort_by_key(|&piece| self[piece].state.arrival);
                pieces
            }
            SeenBy::Owner | SeenBy::Everyone => self[zone].pieces.clone(),
        }
    }

    pub fn read_zone(&self, word: &str, seat: SeatId) -> Result<ZoneId> {
        let all = || [ZoneId::PLAY].into_iter().chain(self.zones(seat));
        let found = all()
            .find(|&zone| self.word_for(zone, seat) == word)
            .or_else(|| self.zone_called(word, seat));
        found.ok_or_else(|| {
            error!(
                "playtest.no-zone",
                zone = word,
                known = Text::list(all().map(|zone| self.word_for(zone, seat)))
            )
        })
    }

    /// `hand` and `1,3`.
    fn read_pieces(&self, zone: &str, numbers: &str, seat: SeatId) -> Result<Vec<PieceId>> {
        let pieces = self.numbered(self.read_zone(zone, seat)?);
        let find = |word: &str| {
            let piece = number::<usize>(word)?.checked_sub(1).and_then(|at| pieces.get(at));
            piece.copied().ok_or_else(|| error!("playtest.no-card", number = word, zone = zone))
        };
        numbers.split(',').map(find).collect()
    }

    /// `gold -3`: a player's counter by the start of its name, and a change.
    pub fn read_tally(&self, typed: &str, seat: SeatId) -> Result<TableAction> {
        let (name, by) = read_counter(typed);
        let name = fold(&name);
        let named = |is_it: &dyn Fn(&str) -> bool| {
            self.tallies(seat).find(|(_, tally)| is_it(&fold(tally.name.get())))
        };
        let (tally, _) = named(&|known| known == name)
            .or_else(|| named(&|known| known.starts_with(&name)))
            .ok_or_else(|| {
                error!(
                    "playtest.no-counter",
                    name = &name,
                    known = Text::list(self.tallies(seat).map(|(_, tally)| &tally.name))
                )
            })?;
        Ok(TableAction::Tally { tally, by })
    }

    pub fn next_phase(&self) -> Result<TableAction> {
        if self.phases.is_empty() {
            bail!("playtest.no-phases");
        }
        Ok(if self.phase + 1 < self.phases.len() {
            TableAction::Phase(self.phase + 1)
        } else {
            TableAction::NextTurn
        })
    }

    pub fn read(&self, typed: &str, seat: SeatId, cards: &Catalogue) -> Result<TableAction> {
        let words: Vec<_> = typed.split_whitespace().collect();
        let pieces = |zone, numbers| self.read_pieces(zone, numbers, seat);
        let pile = |words: &[&str]| {
            words.first().map_or(Ok(self[seat].deck), |word| self.read_zone(word, seat))
        };
        // A count, which is one if it is left out, and then perhaps a pile.
        let counted = |make: fn(ZoneId, u32) -> TableAction, words: &[&str]| match words
            .first()
            .map(|word| number(word))
        {
            Some(Ok(count)) => pile(&words[1..]).map(|pile| make(pile, count)),
            _ => pile(words).map(|pile| make(pile, 1)),
        };
        Ok(match words[..] {
            ["turn"] => TableAction::NextTurn,
            ["phase"] => self.next_phase()?,
            ["deal"] => TableAction::DealAgain,
            ["mulligan"] => TableAction::Mulligan(Vec::new()),
            ["mulligan", numbers] => TableAction::Mulligan(pieces("hand", numbers)?),
            ["move", from, numbers, to, ref place @ ..] => {
                let spot = match (self.read_zone(to, seat)?, place) {
                    (ZoneId::PLAY, []) => CardDestination::Play(None),
                    (ZoneId::PLAY, ["down"]) => CardDestination::FaceDown,
                    (zone, [] | ["top"]) => CardDestination::Top(zone),
                    (zone, ["bottom"]) => CardDestination::Bottom(zone),
                    (_, place) => CardDestination::PlaceOf(pieces(to, place[0])?[0]),
                };
                TableAction::Move(pieces(from, numbers)?, spot)
            }
            ["discard", from, numbers] => {
                TableAction::Move(pieces(from, numbers)?, CardDestination::Discards)
            }
            ["tap", numbers] => TableAction::Turn(pieces("table", numbers)?),
            ["untap"] => TableAction::StraightenAll,
            ["flip", numbers] => TableAction::Flip(pieces("table", numbers)?),
            ["reverse", numbers] => TableAction::Reverse(pieces("table", numbers)?),
            ["point", numbers, target] => TableAction::Point {
                pieces: pieces("table", numbers)?,
                target: pieces("table", target)?[0],
            },
            ["control", numbers] => TableAction::TakeControl(pieces("table", numbers)?),
            ["attach", from, numbers, host] => TableAction::Attach {
                pieces: pieces(from, numbers)?,
                host: pieces("table", host)?[0],
            },
            ["count", numbers, ref rest @ ..] => {
                TableAction::counting(pieces("table", numbers)?, &rest.join(" "))
            }
            ["note", numbers, ref note @ ..] => {
                TableAction::Note(pieces("table", numbers)?, note.join(" "))
            }
            ["token", ref name @ ..] => {
                TableAction::Token(CardIdentity::named(&name.join(" "), cards))
            }
            ["copy", from, numbers] => TableAction::Copy(pieces(from, numbers)?),
            ["draw", ref rest @ ..] => counted(TableAction::Draw, rest)?,
            ["fill", ref rest @ ..] => counted(TableAction::DrawUpTo, rest)?,
            ["mill", ref rest @ ..] => counted(TableAction::Mill, rest)?,
            ["look", ref rest @ ..] => counted(TableAction::Look, rest)?,
            ["search", ref rest @ ..] => TableAction::Look(pile(rest)?, u32::MAX),
            ["shuffle", ref rest @ ..] => TableAction::Shuffle(pile(rest)?),
            ["random"] => TableAction::DiscardAtRandom(1),
            ["random", count] => TableAction::DiscardAtRandom(number(count)?),
            ["roll"] => TableAction::Roll(6),
            ["roll", sides] => TableAction::Roll(number(sides)?),
            ["coin"] => TableAction::Toss,
            ["add", ref rest @ ..] => self.read_tally(&rest.join(" "), seat)?,
            _ => bail!("playtest.no-command", typed = typed),
        })
    }
}

/// `damage 3`, `-1 damage`, or just `damage` for one more.
fn read_counter(typed: &str) -> (String, i32) {
    let mut words: Vec<_> = typed.split_whitespace().collect();
    let by = words
        .iter()
        .rposition(|word| number::<i32>(word).is_ok())
        .and_then(|at| number(words.remove(at)).ok());
    (words.join(" "), by.unwrap_or(1))
}

impl TableAction {
    pub fn counting(pieces: Vec<PieceId>, typed: &str) -> Self {
        let (name, by) = read_counter(typed);
        Self::Count { pieces, name, by }
    }
}
