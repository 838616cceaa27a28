//! What a field is for. Code asks for a role, never for a heading.

use serde::{Deserialize, Serialize};

use super::{Text, msg};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Type,
    Cost,
    Rarity,
    /// The rules text.
    Text,
    TextJa,
    /// The card's own copy limit.
    Limit,
    Suit,
    /// Tints the face of a card that has no suit. Several fields may have this role.
    Colour,
    /// What a referee makes of the rules text.
    Effect,
    Aliases,
    NameEn,
    NameJa,
    /// The name on a card that shares it with different cards. Its own name says which it is.
    PrintedName,
}

impl Role {
    pub const ALL: [Self; 13] = [
        Self::Type,
        Self::Cost,
        Self::Rarity,
        Self::Text,
        Self::TextJa,
        Self::Limit,
        Self::Suit,
        Self::Colour,
        Self::Effect,
        Self::Aliases,
        Self::NameEn,
        Self::NameJa,
        Self::PrintedName,
    ];

    /// The roles of fields that hold a card's other names.
    pub const OTHER_NAMES: [Self; 4] =
        [Self::NameEn, Self::NameJa, Self::Aliases, Self::PrintedName];

    /// The field ids that suggest this role. The first is its usual one, and the surest.
    pub fn field_ids(self) -> &'static [&'static str] {
        match self {
            Self::Type => &["type", "card_type", "cardtype", "type_name", "maintype", "types"],
            Self::Cost => {
                &["cost", "mana_cost", "manacost", "casting_cost", "pool_cost", "deploy", "コスト"]
            }
            Self::Rarity => &["rarity", "レアリティ"],
            Self::Text => &[
                "text",
                "rules_text",
                "card_text",
                "game_text",
                "gametext",
                "functional_text",
                "oracle_text",
                "specialability",
                "special_ability",
                "ability",
                "rules",
                "テキスト",
            ],
            Self::TextJa => &["text_ja"],
            Self::Limit => &["limit"],
            Self::Suit => &["suit"],
            Self::Colour => &["colors", "colours", "color", "colour", "ball", "club"],
            Self::Effect => &["effect"],
            Self::Aliases => &["aliases"],
            Self::NameEn => &["name_en"],
            Self::NameJa => &["name_ja"],
            Self::PrintedName => &["printed_name"],
        }
    }

    /// The id that a field with this role usually has, which queries accept for it in any game.
    pub fn usual_id(self) -> &'static str {
        self.field_ids()[0]
    }

    /// Whether only one field of a game may have it.
    pub fn is_unique(self) -> bool {
        self != Self::Colour
    }
}

impl From<Role> for Text {
    fn from(role: Role) -> Self {
        match role {
            Role::Type => msg!("role.type"),
            Role::Cost => msg!("role.cost"),
            Role::Rarity => msg!("role.rarity"),
            Role::Text => msg!("role.text"),
            Role::TextJa => msg!("role.text-ja"),
            Role::Limit => msg!("role.limit"),
            Role::Suit => msg!("role.suit"),
            Role::Colour => msg!("role.colour"),
            Role::Effect => msg!("role.effect"),
            Role::Aliases => msg!("role.aliases"),
            Role::NameEn => msg!("role.name-en"),
            Role::NameJa => msg!("role.name-ja"),
            Role::PrintedName => msg!("role.printed-name"),
        }
    }
}
