//! Putting imported cards' values into their stored form.

use super::Imported;
use crate::exchange::Notes;
use crate::model::numbers::{Decimal, ParsedNumber, currency_sign};
use crate::model::{FieldKind, Text, msg};

pub(super) fn tidy(imported: &mut Imported, notes: &mut Notes) {
    let mut remarks = settle_numbers(imported);
    for (at, card) in imported.cards.iter_mut().enumerate() {
        imported.game.tidy(card);
        remarks.extend(imported.game.oddity(card).map(|oddity| (at, oddity)));
    }
    notes.problems.extend(remarks.into_iter().map(|(at, remark)| imported.problem(at, remark)));
}

/// Reads `1.200` as its column's other numbers show, or else the other columns'. Gives what is left
/// in doubt, by the position of its card.
fn settle_numbers(
    Imported { game, cards, has_typed_numbers, .. }: &mut Imported,
) -> Vec<(usize, Text)> {
    let fields = || game.fields.iter().filter(|field| field.kind == FieldKind::Number);
    let everywhere =
        Decimal::of(fields().flat_map(|field| cards.iter().map(|card| card.get(&field.id))));
    let mut doubts = Vec::new();
    for field in fields() {
        let is_dressed =
            |at: &usize| cards[*at].get(&field.id).contains(|c: char| !c.is_ascii_digit());
        let dressed: Vec<_> = (0..cards.len()).filter(is_dressed).collect();
        let values = || dressed.iter().map(|&at| cards[at].get(&field.id));
        let shown = Decimal::of(values());
        let mut signs = values().filter_map(currency_sign);
        let mixes_currencies = signs.next().is_some_and(|first| signs.any(|sign| sign != first));
        for at in dressed {
            let value = cards[at].get(&field.id);
            // A workbook's or JSON's own numbers have a point, and no zero at the end. Only text can mean more.
            let may_be_typed =
                *has_typed_numbers && value.parse::<f64>().is_ok() && !value.ends_with('0');
            let decimal = match shown {
                Some(Decimal::Comma) if may_be_typed => None,
                _ if may_be_typed => Some(Decimal::Point),
                _ => shown.or(everywhere),
            };
            let number = match (ParsedNumber::read(value), decimal) {
                (ParsedNumber::Not, _) => continue,
                _ if mixes_currencies && currency_sign(value).is_some() => {
                    doubts.push((
                        at,
                        msg!("import.mixed-currencies", field = &field.name, value = value),
                    ));
                    continue;
                }
                (ParsedNumber::Either { point, comma }, None) => {
                    doubts.push((
                        at,
                        msg!(
                            "import.ambiguous-number",
                            field = &field.name,
                            value = value,
                            one = point,
                            other = comma
                        ),
                    ));
                    continue;
                }
                (ParsedNumber::Either { point: number, .. }, Some(Decimal::Point))
                | (ParsedNumber::Either { comma: number, .. }, Some(Decimal::Comma))
                | (ParsedNumber::Plain(number) | ParsedNumber::Showing(_, number), _) => number,
            };
            cards[at].set_field(&field.id, &number);
        }
    }
    doubts
}
