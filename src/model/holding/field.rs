//! The one list of a holding's fields. The database, files, flags and forms all go by it.

use std::borrow::Cow;

use super::{Grade, Holding, Quantity};
use crate::model::{Result, Text, fold, msg, read_date};

/// What can be said of a holding besides its card.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum HoldingField {
    Quantity,
    /// The owner's own word; see [`super::Grade`].
    Condition,
    Finish,
    Language,
    Location,
    Borrower,
    Price,
    BoughtOn,
    BoughtAt,
    Notes,
}

struct Spec {
    field: HoldingField,
    /// Its column, JSON key and flag.
    id: &'static str,
    name: fn() -> Text,
    /// What tables call it, folded, the most telling first.
    headings: &'static [&'static str],
}

/// In the order of the enum.
const SPECS: [Spec; 10] = [
    Spec {
        field: HoldingField::Quantity,
        id: "quantity",
        name: || msg!("holding.quantity"),
        headings: &[],
    },
    Spec {
        field: HoldingField::Condition,
        id: "condition",
        name: || msg!("holding.condition"),
        headings: &["condition", "cond", "grade", "状態"],
    },
    Spec {
        field: HoldingField::Finish,
        id: "finish",
        name: || msg!("holding.finish"),
        headings: &["finish", "foil", "printing", "isfoil", "加工"],
    },
    Spec {
        field: HoldingField::Language,
        id: "language",
        name: || msg!("holding.language"),
        headings: &["language", "lang", "言語"],
    },
    Spec {
        field: HoldingField::Location,
        id: "location",
        name: || msg!("holding.location"),
        headings: &[
            "location",
            "bindername",
            "foldername",
            "binder",
            "folder",
            "box",
            "保管場所",
            "場所",
        ],
    },
    Spec {
        field: HoldingField::Borrower,
        id: "borrower",
        name: || msg!("holding.borrower"),
        headings: &["borrower", "lentto", "borrowedby", "貸出先"],
    },
    Spec {
        field: HoldingField::Price,
        id: "price",
        name: || msg!("holding.price"),
        headings: &[
            "purchaseprice",
            "pricebought",
            "pricepaid",
            "acquiredprice",
            "acquisitionprice",
            "buyprice",
            "boughtfor",
            "paid",
            "myprice",
            "priceeach",
            "price",
            "購入価格",
            "価格",
            "値段",
        ],
    },
    Spec {
        field: HoldingField::BoughtOn,
        id: "bought_on",
        name: || msg!("holding.bought-on"),
        headings: &[
            "boughton",
            "datebought",
            "purchasedate",
            "acquireddate",
            "dateacquired",
            "date",
            "購入日",
            "日付",
        ],
    },
    Spec {
        field: HoldingField::BoughtAt,
        id: "bought_at",
        name: || msg!("holding.bought-at"),
        headings: &["boughtat", "placeofpurchase", "shop", "store", "seller", "購入場所", "購入店"],
    },
    Spec {
        field: HoldingField::Notes,
        id: "notes",
        name: || msg!("deck.notes"),
        headings: &["notes", "note", "comment", "comments", "tags", "めも", "備考"],
    },
];

impl HoldingField {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        SPECS.iter().map(|spec| spec.field)
    }

    /// All but the number of copies.
    pub fn details() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|&field| field != Self::Quantity)
    }

    /// Those that are kept as plain words.
    pub fn words() -> impl Iterator<Item = Self> + Clone {
        Self::details().filter(|field| !matches!(field, Self::Price | Self::BoughtOn))
    }

    /// Whether many holdings share each of its words, which are therefore suggested and filtered by.
    pub fn is_chosen_from_a_list(self) -> bool {
        matches!(
            self,
            Self::Location | Self::Condition | Self::Finish | Self::Language | Self::Borrower
        )
    }

    /// Equal for two words that mean the same: `NM` and `near mint`, or `Box 2` and `box 2`.
    pub fn comparable(self, word: &str) -> Cow<'_, str> {
        match self {
            Self::Condition if let Some(grade) = Grade::of(word) => grade.abbreviation().into(),
            _ if self.is_chosen_from_a_list() => fold(word).into(),
            _ => word.into(),
        }
    }

    /// A word as it is shown: a condition by the name of its grade.
    pub fn show_word(self, word: &str) -> String {
        match self {
            Self::Condition if let Some(grade) = Grade::of(word) => Text::from(grade).to_string(),
            _ => word.into(),
        }
    }

    pub fn show(self, holding: &Holding) -> String {
        self.show_word(&self.get(holding))
    }

    pub fn id(self) -> &'static str {
        SPECS[self as usize].id
    }

    pub fn headings(self) -> &'static [&'static str] {
        SPECS[self as usize].headings
    }

    pub fn get(self, holding: &Holding) -> String {
        match self {
            Self::Quantity => holding.quantity.to_string(),
            Self::Price => holding.price.as_ref().map(ToString::to_string).unwrap_or_default(),
            Self::BoughtOn => holding.bought_on.map(|date| date.to_string()).unwrap_or_default(),
            word => holding.word(word).into(),
        }
    }

    pub fn set(self, holding: &mut Holding, typed: &str) -> Result<()> {
        let typed = typed.trim();
        let given = Some(typed).filter(|text| !text.is_empty());
        match self {
            Self::Quantity => holding.quantity = typed.parse::<Quantity>()?.get(),
            Self::Price => holding.price = given.map(str::parse).transpose()?,
            Self::BoughtOn => {
                holding.bought_on = given.map(|text| read_date(text, None)).transpose()?;
            }
            Self::Finish => holding.set_word(self, &given.map(finish).unwrap_or_default()),
            Self::Borrower if is_nobody(typed) => holding.set_word(self, ""),
            word => holding.set_word(word, typed),
        }
        Ok(())
    }
}

/// Empty for an ordinary card, however a shop spells that.
fn finish(word: &str) -> String {
    match fold(word).as_str() {
        "normal" | "nonfoil" | "non-foil" | "regular" | "false" | "no" | "n" | "0" | "-"
        | "通常" => String::new(),
        "true" | "yes" | "y" | "1" | "x" => "foil".into(),
        _ => word.trim().to_lowercase(),
    }
}

/// What people write under "lent to" when a card is at home.
fn is_nobody(word: &str) -> bool {
    let word = fold(word);
    ["-", "no", "n", "n/a", "na", "none", "nobody", "no one", "false", "0", "なし", "無し", "×"]
        .contains(&word.as_str())
}

impl From<HoldingField> for Text {
    fn from(field: HoldingField) -> Self {
        (SPECS[field as usize].name)()
    }
}
