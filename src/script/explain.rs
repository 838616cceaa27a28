//! Errors between Lua and Rust, in words for a script's author.

use mlua::Function;

use super::signatures::SIGNATURES;
use crate::model::{Error, Text, msg};

const LONGEST_CAUSE: usize = 300;
const LONGEST_TRACEBACK: usize = 12;

/// An error of ours, to be raised inside Lua.
pub fn fault(text: Text) -> mlua::Error {
    mlua::Error::external(Error::from(text))
}

/// For an argument or a result that is not what it must be.
pub fn expected(what: Text) -> mlua::Error {
    fault(msg!("script.expected", what = what))
}

/// A type as mlua names it, in the words of the manual.
fn kind_of(name: &str) -> Text {
    match name.to_lowercase().as_str() {
        "nil" => "nil".into(),
        "boolean" | "bool" => msg!("script.a-boolean"),
        "function" => msg!("script.a-function"),
        "number" | "f64" => msg!("script.a-number"),
        "integer" | "i32" | "i64" => msg!("script.a-whole-number"),
        "u8" | "u32" | "u64" | "usize" => msg!("script.a-count"),
        other if other.starts_with("either") => msg!("script.a-table-or-string"),
        other if other.contains("str") => msg!("script.a-string"),
        _ => msg!("script.a-table"),
    }
}

/// What went wrong, without where.
pub fn cause_of(error: &mlua::Error) -> Text {
    match error {
        mlua::Error::CallbackError { traceback, cause } => cause_in_call(cause, traceback),
        mlua::Error::BadArgument { pos, cause, .. } => {
            msg!("script.in-argument", n = *pos, cause = cause_of(cause))
        }
        mlua::Error::FromLuaConversionError { from, to, .. } => {
            msg!("script.wrong-type", found = kind_of(from), wanted = kind_of(to))
        }
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            let first_line = message.lines().next().unwrap_or_default();
            let cause = placed(first_line).map_or(first_line, |(_, _, cause)| cause);
            cause[..cause.floor_char_boundary(LONGEST_CAUSE)].into()
        }
        mlua::Error::MemoryError(_) => msg!("script.memory", most = super::sandbox::MEMORY >> 20),
        other => {
            other.downcast_ref::<Error>().map_or_else(|| other.to_string().into(), Error::text)
        }
    }
}

/// Names the function of ours that failed, and any ready-made one that called it.
fn cause_in_call(cause: &mlua::Error, traceback: &str) -> Text {
    let ours = traceback.lines().take_while(|line| !line.contains(".lua:"));
    let mut called: Vec<_> =
        ours.filter_map(|line| SIGNATURES.get(line.split('\'').nth(1)?)).collect();
    called.dedup_by_key(|signature| signature.written);
    let why = match (cause, called.first()) {
        (mlua::Error::CallbackError { .. } | mlua::Error::RuntimeError(_), _) | (_, None) => {
            return cause_of(cause);
        }
        // All that scripts hold is a table to mlua.
        (mlua::Error::BadArgument { pos, cause, .. }, Some(signature))
            if let mlua::Error::FromLuaConversionError { from, .. } = &**cause
                && let Some(kind) = signature
                    .types
                    .get(pos.wrapping_sub(1))
                    .filter(|kind| kind.starts_with(char::is_uppercase)) =>
        {
            let wanted = msg!("script.of-type", kind = *kind);
            msg!(
                "script.in-argument",
                n = *pos,
                cause = msg!("script.wrong-type", found = kind_of(from), wanted = wanted)
            )
        }
        _ => cause_of(cause),
    };
    called.iter().fold(why, |cause, signature| {
        msg!("script.in-call", function = signature.written, cause = cause)
    })
}

/// The text in which Lua says where, from the innermost call outwards.
fn traceback_of(error: &mlua::Error) -> &str {
    match error {
        mlua::Error::CallbackError { traceback, cause } => {
            Some(traceback_of(cause)).filter(|inner| !inner.is_empty()).unwrap_or(traceback)
        }
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => message,
        _ => "",
    }
}

/// Splits `file:line: rest`.
fn placed(text: &str) -> Option<(&str, usize, &str)> {
    let (file, rest) = text.trim_start().split_once(':')?;
    let (line, rest) = rest.split_once(':')?;
    Some((file, line.parse().ok()?, rest.trim_start()))
}

/// Names the innermost line of a pack's own that was running or, failing that, where `running` starts.
pub fn explain(error: &mlua::Error, running: Option<&Function>, card: Option<Text>) -> Error {
    let cause = cause_of(error);
    let explained = Error::from(match card {
        Some(card) => msg!("script.of-card", cause = cause, card = card),
        None => cause,
    });
    let in_pack = || {
        traceback_of(error).lines().filter_map(placed).filter(|(file, ..)| file.ends_with(".lua"))
    };
    let calls = in_pack().filter(|(.., rest)| rest.starts_with("in ")).take(LONGEST_TRACEBACK);
    let explained = explained
        .with_traceback(calls.map(|(file, line, rest)| format!("{file}:{line}: {rest}")).collect());
    let start = running.map(Function::info).and_then(|info| info.short_src.zip(info.line_defined));
    match in_pack().map(|(file, line, _)| (file.to_owned(), line)).next().or(start) {
        Some((file, line)) => explained.in_file(&file).on_line(line),
        None => explained,
    }
}
