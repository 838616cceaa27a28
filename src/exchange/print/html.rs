//! What the web pages share. Each is one file, which runs no script and fetches nothing.

use quick_xml::escape::escape;

use crate::model::Lang;

/// Nothing, for an empty text.
pub(super) fn element(tag: &str, text: impl ToString) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("<{tag}>{}</{tag}>", escape(text)) }
}

pub(super) fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n{}\n<style>\n{style}</style>\n</head>\n\
         <body>\n{body}</body>\n</html>\n",
        Lang::current().tag(),
        element("title", title),
    )
}
