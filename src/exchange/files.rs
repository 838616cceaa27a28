//! Naming files.

/// A user's text as one visible file name that is safe on every platform.
pub fn file_name(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    let short = short.trim_matches(['.', ' ']);
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let safe = |name: &str| sanitize_filename::sanitize_with_options(name, options.clone());
    match safe(short) {
        // A device's name, such as CON, is replaced whole unless something stands before it.
        name if name.len() <= 1 && name != short || name.is_empty() => safe(&format!("_{short}")),
        name => name,
    }
}

/// A path from somebody's list as one that stays within its folder on every platform; `None` if it
/// would lead outside.
pub fn path_within(listed: &str) -> Option<std::path::PathBuf> {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let safe = |part: &str| {
        let is_name = !part.trim_matches(['.', ' ']).is_empty() && !part.ends_with(':');
        is_name.then(|| sanitize_filename::sanitize_with_options(part, options.clone()))
    };
    listed.split(['/', '\\']).map(safe).collect()
}
