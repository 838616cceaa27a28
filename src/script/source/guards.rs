//! Keeping state out of locals.
//!
//! Only a local that an inner function uses can outlive a step, and only if it was made while the
//! scripts loaded. Each such local is handed to the sandbox, which freezes its tables after loading,
//! and each assignment to it from an inner function first asks the sandbox.

/// A local that an inner function uses. Its places are offsets in the source.
pub struct CapturedLocal {
    pub name: String,
    /// Where a statement can first use it.
    pub declared_at: usize,
    /// The statements of inner functions that assign to it.
    pub assigned_at: Vec<usize>,
}

pub fn insert(source: &str, locals: &[CapturedLocal]) -> String {
    let mut insertions = Vec::new();
    for CapturedLocal { name, declared_at, assigned_at } in locals {
        let watch =
            format!(" if __guard.watch then __guard.watch(function() return {name} end) end ");
        insertions.push((*declared_at, 0, watch));
        if !assigned_at.is_empty() {
            insertions.push((*declared_at, 0, format!(" local __made_{name} = __guard.watch; ")));
        }
        let check = format!(" if __made_{name} then __guard.assign(__made_{name}, '{name}') end ");
        insertions.extend(assigned_at.iter().map(|&at| (at, 1, check.clone())));
    }
    insertions.sort();
    let mut guarded = String::from("local __guard = ...; ");
    let mut copied = 0;
    for (at, _, text) in insertions {
        guarded += source.get(copied..at).unwrap_or_default();
        guarded += &text;
        copied = at;
    }
    guarded + source.get(copied..).unwrap_or_default()
}
