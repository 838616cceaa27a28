//! The scale of conditions.

use crate::model::{Text, fold, msg};

/// From best to worst. A holding keeps the owner's own word, and is compared by that word's grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Mint,
    NearMint,
    LightlyPlayed,
    ModeratelyPlayed,
    HeavilyPlayed,
    Damaged,
}

impl Grade {
    pub const ALL: [Self; 6] = [
        Self::Mint,
        Self::NearMint,
        Self::LightlyPlayed,
        Self::ModeratelyPlayed,
        Self::HeavilyPlayed,
        Self::Damaged,
    ];

    /// The grade of a word that people or other programs use.
    pub fn of(word: &str) -> Option<Self> {
        let word: String = fold(word).chars().filter(|c| c.is_alphanumeric()).collect();
        Self::ALL.into_iter().find(|grade| grade.spellings().contains(&word.as_str()))
    }

    /// Folded, and without spaces. The first is its abbreviation.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Mint => &["m", "mt", "mint", "新品", "未使用"],
            Self::NearMint => &["nm", "nearmint", "nmm", "nmmt", "nearmintmint", "美品"],
            Self::LightlyPlayed => &[
                "lp",
                "lightlyplayed",
                "goodlightlyplayed",
                "sp",
                "slightlyplayed",
                "ex",
                "excellent",
                "良品",
            ],
            Self::ModeratelyPlayed => &["mp", "moderatelyplayed", "gd", "good", "並品"],
            // Cardmarket's "Light Played" comes after its "Good".
            Self::HeavilyPlayed => {
                &["hp", "heavilyplayed", "pl", "played", "lightplayed", "傷あり"]
            }
            Self::Damaged => &["dmg", "d", "damaged", "po", "poor", "破損"],
        }
    }

    /// In lower case.
    pub fn abbreviation(self) -> &'static str {
        self.spellings()[0]
    }
}

impl From<Grade> for Text {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Mint => msg!("holding.mint"),
            Grade::NearMint => msg!("holding.near-mint"),
            Grade::LightlyPlayed => msg!("holding.lightly-played"),
            Grade::ModeratelyPlayed => msg!("holding.moderately-played"),
            Grade::HeavilyPlayed => msg!("holding.heavily-played"),
            Grade::Damaged => msg!("holding.damaged"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Lang;

    #[test]
    fn each_grade_is_read_back_from_its_name_in_both_languages() {
        for language in [Lang::En, Lang::Ja] {
            language.activate();
            for grade in Grade::ALL {
                assert_eq!(Grade::of(&Text::from(grade).to_string()), Some(grade));
            }
        }
    }
}
