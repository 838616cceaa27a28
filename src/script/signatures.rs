//! The parameters of the functions that scripts are given, as their type annotations state them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub const ANNOTATED: [&str; 2] =
    [include_str!("../../docs/shoebox.d.lua"), include_str!("common.lua")];

#[derive(Debug)]
pub struct Signature {
    /// `move(cards, to, manner)`.
    pub written: &'static str,
    pub least: usize,
    pub most: usize,
}

pub static SIGNATURES: LazyLock<BTreeMap<&str, Signature>> = LazyLock::new(|| {
    let mut signatures = BTreeMap::new();
    let mut parameters = Vec::new();
    for line in ANNOTATED.into_iter().flat_map(str::lines) {
        if let Some(parameter) = line.strip_prefix("---@param ") {
            parameters.extend(parameter.split(' ').next());
        } else if let Some(written) = line.strip_prefix("function ")
            && let Some((name, _)) = written.split_once('(')
        {
            let least = parameters.iter().filter(|name| !name.ends_with(['?', '.'])).count();
            let most = if parameters.contains(&"...") { usize::MAX } else { parameters.len() };
            signatures
                .insert(name, Signature { written: written.trim_end_matches(" end"), least, most });
        }
        if !line.starts_with("---") {
            parameters.clear();
        }
    }
    signatures
});
