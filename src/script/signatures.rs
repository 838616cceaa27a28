//! The parameters of the functions that scripts are given, as their type annotations state them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub const ANNOTATED: &str = include_str!("../../docs/shoebox.d.lua");

#[derive(Debug)]
pub struct Signature {
    /// `move(cards, to, manner)`.
    pub written: &'static str,
    pub least: usize,
    pub most: usize,
    /// Those of its parameters.
    pub types: Vec<&'static str>,
    /// It gives a number or a list, which Lua takes for true even if it is 0 or empty.
    pub is_never_false: bool,
}

pub static SIGNATURES: LazyLock<BTreeMap<&str, Signature>> = LazyLock::new(|| {
    let mut signatures = BTreeMap::new();
    let mut parameters = Vec::new();
    let mut result = "";
    for line in ANNOTATED.lines() {
        if let Some(parameter) = line.strip_prefix("---@param ") {
            parameters.extend(parameter.split_once(' '));
        } else if let Some(kind) = line.strip_prefix("---@return ") {
            result = kind;
        } else if let Some(written) = line.strip_prefix("function ")
            && let Some((name, _)) = written.split_once('(')
        {
            let signature = Signature {
                written: written.trim_end_matches(" end"),
                least: parameters.iter().filter(|(name, _)| !name.ends_with(['?', '.'])).count(),
                most: if written.contains("...") { usize::MAX } else { parameters.len() },
                types: parameters.iter().map(|(_, kind)| *kind).collect(),
                is_never_false: result == "integer" || result.ends_with("[]"),
            };
            signatures.insert(name, signature);
        }
        if !line.starts_with("---") {
            parameters.clear();
            result = "";
        }
    }
    signatures
});
