//! A position that is set up by hand, in place of the one that a game would be dealt.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CardIndex, Seat};

/// Where the cards lie at the first menu. The others are in the piles in which they start.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// Those of one pile are listed from the top.
    pub cards: Vec<ArrangedCard>,
    /// Each player's, by name.
    pub counters: [BTreeMap<String, i32>; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ArrangedCard {
    pub owner: Seat,
    pub card: CardIndex,
    /// As scripts name it, or a place such as `r1c2`.
    pub zone: String,
    pub is_face_down: bool,
    pub is_turned: bool,
    pub counters: BTreeMap<String, i32>,
}
