//! A guest's side: its deck, its half of the seed, what it chose, and its check at the end.

use serde::{Deserialize, Serialize};

use super::client::{Client, ClientOutput, Ending, OnlineCommand, OnlineEvent};
use super::decks::{DeckChoice, GuestDeck};
use super::fairness::{GUEST, GuestChoice, GuestEvidence, Proof, digest_of_view};
use super::invitation::Invitation;
use super::protocol::{
    Commitment, FromHost, Profile, Room, Secret, Stage, ToHost, Welcome, plain_chat,
};
use super::record::{OnlineRecord, RecordWriter, from_json, to_json};
use crate::library::{Library, MatchId, OnlineHeader};
use crate::model::{Result, Text, bail, fold, msg};
use crate::net::{HostAddress, Listen, PrivateKey};
use crate::referee::{Outcome, Status};

/// A scripted game has no more moves.
const MOST_CHOICES: usize = 20_000;
const MOST_MOVES: usize = 100_000;

/// All that a guest decides before connecting.
#[derive(Debug, Clone)]
pub struct JoinPlan {
    pub invitation: Invitation,
    pub profile: Profile,
    /// What suits the invitation, if not given.
    pub listen: Option<Listen>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GuestRecord {
    /// The host knows the seat's owner by it.
    key: PrivateKey,
    invitation: Invitation,
    profile: Profile,
    listen: Option<Listen>,
    title: Text,
    round: Option<GuestRound>,
    /// That of the latest game, if it has ended.
    ending: Option<StoredEnding>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredEnding {
    outcome: Outcome,
    moves: usize,
    /// What the check found.
    fault: Option<Text>,
}

#[derive(Clone, Serialize, Deserialize)]
struct GuestRound {
    commitment: Commitment,
    nonce: Secret,
    /// The digest of the guest's deck, once the nonce has been sent for it.
    deck: Option<String>,
    has_conceded: bool,
    /// That of the finished game.
    id: MatchId,
}

impl JoinPlan {
    /// Stores the game, or finds the one that this invitation has been used for.
    pub fn store(self, library: &Library) -> Result<MatchId> {
        let Self { invitation, profile, listen } = self;
        let fingerprint = Some(invitation.fingerprint());
        let known =
            library.play().online_games()?.into_iter().find(|game| game.invitation == fingerprint);
        let id = known.as_ref().map_or_else(MatchId::fresh, |game| game.token);
        let record = match known.map(|_| OnlineRecord::load(library, id)).transpose()? {
            Some((OnlineRecord::Guest(record), _)) => {
                GuestRecord { invitation, profile, listen, ..record }
            }
            _ => GuestRecord {
                key: PrivateKey::fresh(),
                invitation,
                profile,
                listen,
                title: msg!("online.not-yet-joined"),
                round: None,
                ending: None,
            },
        };
        RecordWriter::new(id, Vec::new())
            .write(library, Some(record.header()), &[], None)
            .map(|()| id)
    }
}

impl GuestRecord {
    fn header(&self) -> OnlineHeader {
        OnlineHeader {
            invitation: Some(self.invitation.fingerprint()),
            title: self.title.clone(),
            is_over: self.ending.is_some(),
            record: to_json(&OnlineRecord::Guest(self.clone())),
        }
    }

    pub fn network(&self) -> (PrivateKey, Listen, HostAddress) {
        let address = self.invitation.address.clone();
        let is_local = !address.sockets.is_empty()
            && address.sockets.iter().all(|socket| socket.ip().is_loopback());
        let usual = if is_local {
            Listen::At((address.sockets[0].ip(), 0).into())
        } else {
            Listen::default()
        };
        (self.key, self.listen.unwrap_or(usual), address)
    }
}

pub struct GuestSession<'a> {
    library: &'a Library,
    record: GuestRecord,
    writer: RecordWriter,
    choices: Vec<GuestChoice>,
    pub client: Client,
    welcome: Option<Welcome>,
    /// The position in which a move has been sent. A second could not be told from the first.
    answered: Option<u64>,
}

impl<'a> GuestSession<'a> {
    pub fn new(
        library: &'a Library,
        id: MatchId,
        record: GuestRecord,
        steps: Vec<String>,
    ) -> Result<Self> {
        let choices = steps.iter().map(|step| from_json(step)).collect::<Result<_>>()?;
        Ok(Self {
            library,
            record,
            writer: RecordWriter::new(id, steps),
            choices,
            client: Client::default(),
            welcome: None,
            answered: None,
        })
    }

    /// That of a game which ended before this session, whose host may be gone for good.
    pub fn earlier_ending(&self) -> Option<Ending> {
        let StoredEnding { outcome, moves, fault } = self.record.ending.clone()?;
        let round = self.record.round.as_ref();
        let replay = round
            .and_then(|round| self.library.play().finished_replay(round.id).ok())
            .map(Box::new);
        Some(Ending {
            outcome,
            moves,
            replay,
            verdict: round.map(|_| fault.map_or(Ok(()), |fault| Err(fault.into()))),
        })
    }

    /// Starts a new connection.
    pub fn hello(&mut self) -> ToHost {
        self.client = Client::default();
        self.answered = None;
        let Invitation { secret, role, .. } = self.record.invitation;
        ToHost::Hello { secret, role, profile: self.record.profile.clone() }
    }

    fn save(&mut self, with_header: bool) -> Result<()> {
        let steps: Vec<_> = self.choices.iter().map(to_json).collect();
        self.writer.write(self.library, with_header.then(|| self.record.header()), &steps, None)
    }

    pub fn receive(&mut self, mut message: FromHost) -> Result<ClientOutput> {
        let mut ending = None;
        match &mut message {
            FromHost::Over { outcome, moves, proof } => {
                ending = Some((*outcome, *moves, proof.take()));
            }
            FromHost::Welcome(welcome) => self.welcome = Some((**welcome).clone()),
            FromHost::Refused(_) | FromHost::Match(_) => self.answered = None,
            _ => {}
        }
        let is_room = matches!(message, FromHost::Room(_));
        let mut output = self.client.receive(message)?;
        if let Some(room) = self.client.room.clone().filter(|_| is_room) {
            self.follow_room(&room, &mut output)?;
        }
        if let Some((outcome, moves, proof)) = ending {
            self.finish(outcome, moves, proof.as_deref(), &mut output)?;
        }
        Ok(output)
    }

    fn own_decks(&self) -> Result<Vec<String>> {
        let Some(welcome) = &self.welcome else { return Ok(Vec::new()) };
        let mut games = self.library.games().all()?;
        games.retain(|game| game.id == welcome.game || game.name.is(&fold(&welcome.name.en)));
        let mut decks = self.library.decks().all(None)?;
        decks.retain(|deck| games.iter().any(|game| game.id == deck.game));
        Ok(decks.into_iter().map(|deck| deck.name).collect())
    }

    fn follow_room(&mut self, room: &Room, output: &mut ClientOutput) -> Result<()> {
        let game =
            self.welcome.as_ref().map(|welcome| plain_chat(welcome.name.get())).unwrap_or_default();
        let title = msg!("online.title", game = game, people = room.name(0));
        let mut has_changed = std::mem::replace(&mut self.record.title, title.clone()) != title;
        match (&room.commitment, &self.record.round) {
            (Some(theirs), Some(round)) if *theirs == round.commitment => {}
            // A host that could start again would keep only the shuffles that it likes.
            (Some(theirs), Some(round))
                if self.record.ending.is_none() || theirs.round <= round.commitment.round =>
            {
                bail!("online.other-commitment")
            }
            (Some(theirs), _) => {
                let commitment = Commitment { digest: plain_chat(&theirs.digest), ..*theirs };
                self.record.round = Some(GuestRound {
                    commitment,
                    nonce: Secret::fresh(),
                    deck: None,
                    has_conceded: false,
                    id: MatchId::fresh(),
                });
                self.record.ending = None;
                self.choices.clear();
                has_changed = true;
            }
            (None, _) => {}
        }
        self.save(has_changed)?;
        match &room.stage {
            Stage::NeedsDeck => output.events.push(OnlineEvent::OwnDecks(self.own_decks()?)),
            Stage::NeedsNonce { differences, .. } if differences.is_empty() => {
                output.replies.extend(self.ready()?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives away the nonce, and so fixes the deck.
    fn ready(&mut self) -> Result<Option<ToHost>> {
        let stage = self.client.room.as_ref().map(|room| &room.stage);
        let (Some(Stage::NeedsNonce { deck, .. }), Some(round)) = (stage, &mut self.record.round)
        else {
            return Ok(None);
        };
        if round.deck.get_or_insert_with(|| plain_chat(deck)) != deck {
            bail!("online.other-deck");
        }
        let ready = ToHost::Ready { round: round.commitment.round, nonce: round.nonce };
        self.save(true).map(|()| Some(ready))
    }

    fn finish(
        &mut self,
        outcome: Outcome,
        moves: usize,
        proof: Option<&Proof>,
        output: &mut ClientOutput,
    ) -> Result<()> {
        let mut ending = Ending { outcome, moves, replay: None, verdict: None };
        let mut result = None;
        if let Some(round) = &self.record.round {
            let evidence = GuestEvidence {
                commitment: &round.commitment.digest,
                deck: round.deck.as_deref(),
                nonce: round.nonce,
                has_conceded: round.has_conceded,
                choices: &self.choices,
                log: &self.client.log,
            };
            let proof = proof.filter(|proof| proof.moves.len() <= MOST_MOVES);
            ending.verdict = Some(
                proof.map_or_else(|| bail!("online.no-proof"), |proof| proof.check(&evidence)),
            );
            if let Some(game) =
                proof.and_then(|proof| proof.deal.play(&proof.moves, proof.conceded).ok())
                && let Status::Over(outcome) = game.status()
            {
                ending = Ending {
                    outcome,
                    moves: game.moves_made(),
                    replay: Some(game.replay().into()),
                    ..ending
                };
                result = Some(round.id);
            }
            output.replies.push(ToHost::Stored { round: round.commitment.round });
        }
        let steps: Vec<_> = self.choices.iter().map(to_json).collect();
        let fault = ending.verdict.clone().and_then(Result::err).map(|fault| fault.text());
        self.record.ending =
            Some(StoredEnding { outcome: ending.outcome, moves: ending.moves, fault });
        let result = result
            .zip(ending.replay.as_deref())
            .map(|(id, replay)| (id, replay, ending.outcome, GUEST));
        self.writer.write(self.library, Some(self.record.header()), &steps, result)?;
        output.events.push(OnlineEvent::Ended(ending));
        Ok(())
    }

    /// What to send for it. A choice is stored before it is sent.
    pub fn command(&mut self, command: OnlineCommand) -> Result<Option<ToHost>> {
        let request = match command {
            OnlineCommand::Starter(name) => ToHost::Deck(DeckChoice::Starter(name).into()),
            OnlineCommand::OwnDeck(name) => {
                let deck = self.library.decks().named(&name)?;
                ToHost::Deck(
                    DeckChoice::Own(GuestDeck::of(&deck, &*self.library.catalogue(&deck.game)?))
                        .into(),
                )
            }
            OnlineCommand::AcceptDifferences => return self.ready(),
            OnlineCommand::Send(request) => *request,
        };
        match (&request, &self.client.position) {
            (&ToHost::Move { position, offer }, Some(shown)) => {
                if position != shown.number || self.answered.replace(position) == Some(position) {
                    return Ok(None);
                }
                let own_moves = shown.own_moves;
                self.choices.retain(|choice| choice.own_moves < own_moves);
                self.choices.truncate(MOST_CHOICES);
                self.choices.push(GuestChoice {
                    own_moves,
                    digest: digest_of_view(&shown.view, &self.client.cards),
                    offer,
                });
                self.save(false)?;
            }
            (ToHost::Concede, _) if let Some(round) = &mut self.record.round => {
                round.has_conceded = true;
                self.save(true)?;
            }
            (&ToHost::StopsAlways(stops), _) => {
                self.record.profile.stops_always = stops;
                self.save(true)?;
            }
            _ => {}
        }
        Ok(Some(request))
    }
}
