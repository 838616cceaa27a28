//! A card of a table, as a picture.

use crate::gui::context::Context;
use crate::gui::widget::Tone;
use crate::gui::widget::face::CardFace;
use crate::model::{Face, Portrait, Row, tr};
use crate::table::Piece;

pub fn row_of(piece: &Piece, context: &Context) -> Option<Row> {
    piece.card.as_ref()?.row(&context.cards)
}

/// Its front, if it has been seen.
pub fn front(piece: &Piece, width: f32, context: &Context) -> CardFace {
    match (row_of(piece, context), &piece.card) {
        (Some(row), _) => context.face(row, width),
        (None, Some(card)) => context.scan_or(None, width, || Portrait::unknown(card.name.get())),
        (None, None) => context.card_back(width),
    }
}

/// As it lies in play, with its counters and its note.
pub fn in_play(
    piece: &Piece,
    controller: Option<String>,
    width: f32,
    context: &Context,
) -> CardFace {
    let card_state = &piece.state;
    let other_face = row_of(piece, context)
        .filter(|_| card_state.reversed)
        .and_then(|row| context.scan(row, Face::Back, width));
    let marks = [
        (!card_state.note.is_empty()).then(|| card_state.note.clone()),
        (card_state.reversed && other_face.is_none()).then(|| tr!("playtest.other-face")),
        piece.is_token.then(|| tr!("playtest.token")),
        controller,
    ];
    let counters = card_state
        .counters
        .iter()
        .map(|(name, count)| format!("{count} {name}").trim_end().to_owned());
    let face = if card_state.face_down {
        context.card_back(width)
    } else {
        other_face.unwrap_or_else(|| front(piece, width, context))
    };
    let face = face.lying(card_state.turned);
    // An attached card shows only its edge.
    match (card_state.host, card_state.counters.values().map(|&count| i64::from(count)).sum()) {
        (None, _) => face.labels(counters.chain(marks.into_iter().flatten()).collect()),
        (Some(_), 0_i64) => face,
        (Some(_), count) => face.badge(count.to_string(), Tone::Plain),
    }
}
