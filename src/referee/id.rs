//! Short names that a referee chooses at run time.

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

const LONGEST: usize = 20;

/// The id of a rule or a figure, such as `K60`. It is held inline, so that states stay cheap to copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(ArrayString<LONGEST>);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A longer id is cut short.
impl From<&str> for Id {
    fn from(id: &str) -> Self {
        Self(ArrayString::from(&id[..id.floor_char_boundary(LONGEST)]).unwrap_or_default())
    }
}
