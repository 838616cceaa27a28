//! Prices, as people and shops write them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::numbers::ParsedNumber;
use super::{Error, Result, bail, error, plain_digits};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Money {
    /// An ISO code, or empty where the file did not say.
    pub currency: String,
    pub hundredths: i64,
}

/// Signs and names, in upper case, by their codes.
const SPELLINGS: [(&str, &[&str]); 6] = [
    ("USD", &["$", "US$", "DOLLAR", "DOLLARS", "ドル"]),
    ("EUR", &["€", "EURO", "EUROS", "ユーロ"]),
    ("GBP", &["£", "POUND", "POUNDS", "ポンド"]),
    ("JPY", &["¥", "円", "\\", "YEN", "日本円"]),
    ("CAD", &["C$", "CA$"]),
    ("AUD", &["A$", "AU$"]),
];

/// Cards of the 1990s were paid for in these.
const BEFORE_THE_EURO: [&str; 12] =
    ["ATS", "BEF", "DEM", "ESP", "FIM", "FRF", "GRD", "IEP", "ITL", "LUF", "NLG", "PTE"];

const NEVER_DOLLARS: [&str; 4] = ["EUR", "GBP", "JPY", "CHF"];

/// The ISO code that a sign, a name or a code stands for.
pub fn currency_code(typed: &str) -> Option<&'static str> {
    let typed = plain_digits(typed).to_uppercase();
    let spelt = SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&typed.as_str()));
    spelt
        .map(|(code, _)| *code)
        .or_else(|| BEFORE_THE_EURO.into_iter().find(|&code| code == typed))
        .or_else(|| iso_currency::Currency::from_code(&typed).map(|currency| currency.code()))
}

fn in_hundredths(number: &str) -> Option<i64> {
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    // So many decimals are a spreadsheet's arithmetic, such as 10/3, and not what was typed.
    if decimals.len() > 4 {
        return in_hundredths(&format!("{:.2}", number.parse::<f64>().ok()?));
    }
    let decimals = Some(decimals.trim_end_matches('0')).filter(|decimals| decimals.len() <= 2)?;
    format!("{whole}{decimals:0<2}").parse().ok()
}

impl Money {
    /// Reads `1.50`, `1,50`, `¥400`, `1 234,50 €` or `12 USD`. `currency` applies where the text
    /// names none.
    pub fn parse(typed: &str, currency: &str) -> Result<Self> {
        let bad = || error!("error.price", value = typed);
        let plain = plain_digits(typed).replace([' ', '\''], "");
        let digits = plain.trim_matches(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        let currency = match plain.replacen(digits, "", 1).as_str() {
            "" => Self::currency_as_stored(currency),
            // Many currencies are written so, and the column or the heading says which.
            "$" if !currency.trim().is_empty()
                && !NEVER_DOLLARS.contains(&&*Self::currency_as_stored(currency)) =>
            {
                Self::currency_as_stored(currency)
            }
            sign => currency_code(sign).ok_or_else(bad)?.into(),
        };

        let number = match ParsedNumber::read(digits.trim_end_matches(['.', ','])) {
            ParsedNumber::Not => return Err(bad()),
            ParsedNumber::Plain(number) | ParsedNumber::Showing(_, number) => number,
            // Yen have no decimals, and dollars and pounds have no decimal comma.
            ParsedNumber::Either { point, comma } => match currency.as_str() {
                "JPY" | "USD" | "GBP" if digits.contains(',') => point,
                "JPY" => comma,
                _ => bail!("error.price-ambiguous", value = typed),
            },
        };
        let hundredths =
            in_hundredths(&number).filter(|&amount| amount < 1 << 50).ok_or_else(bad)?;
        Ok(Self { currency, hundredths })
    }

    /// The code of a currency that is known, and otherwise the user's own word.
    pub fn currency_as_stored(typed: &str) -> String {
        currency_code(typed)
            .or_else(|| currency_code(typed.trim().trim_end_matches('.')))
            .map_or_else(|| typed.trim().to_uppercase(), str::to_owned)
    }

    /// None for a box that was left empty.
    pub fn parse_optional(typed: &str) -> Result<Option<Self>> {
        if typed.trim().is_empty() { Ok(None) } else { typed.parse().map(Some) }
    }

    /// Shares this among so many copies, in whole cents or yen.
    pub fn shared_among(&self, copies: u64) -> Shares {
        let coin = if self.currency == "JPY" && self.hundredths % 100 == 0 { 100 } else { 1 };
        let coins = self.hundredths / coin;
        let copies = copies.max(1).cast_signed();
        let price = |coins: i64| Self { currency: self.currency.clone(), hundredths: coins * coin };
        Shares {
            usual: price(coins / copies),
            dearer: price(coins / copies + 1),
            dearer_copies: (coins % copies).unsigned_abs(),
        }
    }

    pub fn amount(&self) -> String {
        match (self.hundredths / 100, self.hundredths % 100) {
            (whole, 0) if self.currency == "JPY" => whole.to_string(),
            (whole, fraction) => format!("{whole}.{fraction:02}"),
        }
    }
}

/// The price of a lot, for each copy. Some take one coin more, so that the sum is exact.
pub struct Shares {
    pub usual: Money,
    pub dearer: Money,
    pub dearer_copies: u64,
}

impl std::str::FromStr for Money {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::parse(typed, "")
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.amount(), self.currency).trim_end())
    }
}

/// Sums of money, one for each currency: nothing is ever converted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Totals(BTreeMap<String, i64>);

impl Totals {
    pub fn add(&mut self, price: &Money, copies: u32) {
        let sum = self.0.entry(price.currency.clone()).or_default();
        *sum = sum.saturating_add(price.hundredths.saturating_mul(copies.into()));
    }

    /// Takes back what [`Self::add`] added.
    pub fn subtract(&mut self, price: &Money, copies: u32) {
        self.add(&Money { hundredths: -price.hundredths, ..price.clone() }, copies);
        if price.hundredths > 0 && self.0.get(&price.currency) == Some(&0) {
            self.0.remove(&price.currency);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn sums(&self) -> impl Iterator<Item = Money> {
        self.0
            .iter()
            .map(|(currency, &hundredths)| Money { currency: currency.clone(), hundredths })
    }
}

/// "12.00 EUR + 400 JPY", or a dash for nothing.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sums: Vec<_> = self.sums().map(|sum| sum.to_string()).collect();
        f.write_str(&if sums.is_empty() { "–".into() } else { sums.join(" + ") })
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.sums().map(|sum| sum.to_string()))
    }
}
