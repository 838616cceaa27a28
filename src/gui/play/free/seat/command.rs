//! Everything that can be done at the table. The menus and the keys both go by these lists.

use crate::model::tr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableCommand {
    Play,
    PlayFaceDown,
    ToHand,
    Discard,
    OnTop,
    OnBottom,
    /// To the seat's zone at this position among its further ones.
    ToZone(usize),
    Turn,
    Flip,
    Reverse,
    Attach,
    Point,
    TakeControl,
    Count(i32),
    Copy,

    Draw,
    Mill,
    TopFaceDown,
    Search,
    Shuffle,
    NextPile,

    NextTurn,
    NextPhase,
    StraightenAll,
    DiscardAtRandom,
    Toss,
    Mulligan,
    DealAgain,
    SecondDeck,
    SwitchSides,
    HideHands,
    Zoom(i32),
    TakeBack,
    Redo,

    Ask(TablePrompt),
}

/// A command that needs a number or some words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TablePrompt {
    Counter,
    Note,
    Draw,
    DrawUpTo,
    Mill,
    Look,
    Token,
    Roll,
    Tally,
}

use TableCommand::*;

pub const FOR_ANY_CARD: [(&str, TableCommand); 8] = [
    ("p", Play),
    ("P", PlayFaceDown),
    ("h", ToHand),
    ("x", Discard),
    ("u", OnTop),
    ("b", OnBottom),
    ("a", Attach),
    ("y", Copy),
];

pub const FOR_CARDS_IN_PLAY: [(&str, TableCommand); 9] = [
    ("t", Turn),
    ("f", Flip),
    ("o", Reverse),
    ("c", Ask(TablePrompt::Counter)),
    ("+", Count(1)),
    ("−", Count(-1)),
    ("n", Ask(TablePrompt::Note)),
    ("A", Point),
    ("O", TakeControl),
];

pub const FOR_PILES: [(&str, TableCommand); 10] = [
    ("d", Draw),
    ("D", Ask(TablePrompt::Draw)),
    ("U", Ask(TablePrompt::DrawUpTo)),
    ("l", Ask(TablePrompt::Look)),
    ("S", Search),
    ("s", Shuffle),
    ("m", Mill),
    ("M", Ask(TablePrompt::Mill)),
    ("v", TopFaceDown),
    ("g", NextPile),
];

pub const FOR_THE_TABLE: [(&str, TableCommand); 17] = [
    ("Space", NextTurn),
    (".", NextPhase),
    ("e", StraightenAll),
    ("k", Ask(TablePrompt::Token)),
    ("i", Ask(TablePrompt::Tally)),
    ("r", DiscardAtRandom),
    ("R", Ask(TablePrompt::Roll)),
    ("C", Toss),
    ("G", Mulligan),
    ("N", DealAgain),
    ("J", SecondDeck),
    ("w", SwitchSides),
    ("H", HideHands),
    ("z", Zoom(1)),
    ("Z", Zoom(-1)),
    ("Backspace", TakeBack),
    ("Ctrl+Y", Redo),
];

impl TableCommand {
    pub fn of_letter(letter: char) -> Option<Self> {
        if let Some(digit @ 1..) = letter.to_digit(10) {
            return Some(ToZone(digit as usize - 1));
        }
        let mut all = [&FOR_ANY_CARD[..], &FOR_CARDS_IN_PLAY, &FOR_PILES, &FOR_THE_TABLE]
            .into_iter()
            .flatten();
        all.find(|(key, _)| key.chars().eq([letter])).map(|(_, command)| *command)
    }

    pub fn label(self) -> String {
        match self {
            Play => tr!("playtest.play"),
            PlayFaceDown => tr!("playtest.play-face-down"),
            ToHand => tr!("playtest.to-hand"),
            Discard => tr!("playtest.discard"),
            OnTop => tr!("playtest.on-top"),
            OnBottom => tr!("playtest.on-bottom"),
            ToZone(at) => (at + 1).to_string(),
            Turn => tr!("playtest.turn"),
            Flip => tr!("playtest.flip"),
            Reverse => tr!("playtest.reverse"),
            Attach => tr!("playtest.attach"),
            Point => tr!("playtest.point"),
            TakeControl => tr!("playtest.take-control"),
            Zoom(1..) => tr!("playtest.zoom-in"),
            Zoom(_) => tr!("playtest.zoom-out"),
            Count(1..) => tr!("playtest.counter-more"),
            Count(_) => tr!("playtest.counter-fewer"),
            Copy => tr!("playtest.copy"),
            Draw => tr!("play.draw-one"),
            Mill => tr!("playtest.mill"),
            TopFaceDown => tr!("playtest.top-face-down"),
            Search => tr!("playtest.search"),
            Shuffle => tr!("playtest.shuffle"),
            NextPile => tr!("playtest.next-pile"),
            NextTurn => tr!("play.next-turn"),
            NextPhase => tr!("playtest.next-phase"),
            StraightenAll => tr!("playtest.straighten-all"),
            DiscardAtRandom => tr!("playtest.discard-at-random"),
            Toss => tr!("play.coin"),
            Mulligan => tr!("deal.mulligan"),
            DealAgain => tr!("play.deal-again"),
            SecondDeck => tr!("playtest.second-deck"),
            SwitchSides => tr!("play.turn-table"),
            HideHands => tr!("playtest.hide-hands"),
            TakeBack => tr!("play.take-back"),
            Redo => tr!("window.redo"),
            Ask(question) => question.label() + "…",
        }
    }
}

impl TablePrompt {
    pub fn label(self) -> String {
        match self {
            Self::Counter => tr!("playtest.ask-counter"),
            Self::Note => tr!("playtest.ask-note"),
            Self::Draw => tr!("playtest.ask-draw"),
            Self::DrawUpTo => tr!("playtest.ask-draw-up-to"),
            Self::Mill => tr!("playtest.ask-mill"),
            Self::Look => tr!("playtest.ask-look"),
            Self::Token => tr!("playtest.ask-token"),
            Self::Roll => tr!("playtest.ask-roll"),
            Self::Tally => tr!("playtest.ask-tally"),
        }
    }

    /// What Enter alone answers, where that is a number.
    pub fn usual_number(self) -> Option<u32> {
        match self {
            Self::Draw | Self::Mill => Some(2),
            Self::Look => Some(3),
            Self::DrawUpTo => Some(7),
            Self::Roll => Some(6),
            Self::Counter | Self::Note | Self::Token | Self::Tally => None,
        }
    }

    pub fn hint(self) -> String {
        match self {
            Self::Counter | Self::Tally => tr!("playtest.hint-counter"),
            Self::Token => tr!("playtest.hint-token"),
            other => other.usual_number().map(|number| number.to_string()).unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        for (key, command) in
            [&FOR_ANY_CARD[..], &FOR_CARDS_IN_PLAY, &FOR_PILES, &FOR_THE_TABLE].concat()
        {
            if let [letter] = key.chars().collect::<Vec<_>>()[..] {
                assert_eq!(TableCommand::of_letter(letter), Some(command));
            }
        }
    }
}
