//! Finding the name that somebody may have mistyped.

use super::{Text, fold, msg};

/// How far `typed` is from `name`, if near enough to be a slip or a shortening.
pub(super) fn slip(typed: &str, name: &str) -> Option<usize> {
    let length = typed.chars().count();
    let allowed = (length / 4).clamp(1, 3);
    let distance = (length.abs_diff(name.chars().count()) <= allowed)
        .then(|| strsim::osa_distance(typed, name));
    distance
        .filter(|&distance| distance <= allowed)
        .or((length >= 3 && name.contains(typed)).then_some(allowed + 1))
}

/// " Did you mean …?" for the nearest of `names`, or nothing.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Text {
    let typed = fold(typed);
    match names.into_iter().filter_map(|name| Some((slip(&typed, &fold(name))?, name))).min() {
        Some((_, name)) => msg!("error.did-you-mean", name = name),
        None => "".into(),
    }
}
