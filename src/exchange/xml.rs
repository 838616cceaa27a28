//! Reading XML.

use quick_xml::events::Event;
use roxmltree::{Document, Node};

use super::{Hints, Notes, Source};
use crate::model::{Result, bail, error, limits};

/// Parses without a DTD, so that no entity is ever expanded or fetched.
pub fn parse(text: &str) -> Result<Document<'_>> {
    if memchr::memchr_iter(b'<', text.as_bytes()).count() > limits::XML_TAGS {
        bail!("import.too-many-tags", limit = limits::XML_TAGS);
    } else if depth(text) > limits::XML_DEPTH {
        bail!("query.too-deep", limit = limits::XML_DEPTH);
    }
    Document::parse(text.trim_start()).map_err(|cause| {
        error!("import.bad-xml", cause = cause.to_string()).on_line(cause.pos().row as usize)
    })
}

/// The text with its `<!DOCTYPE>` blanked, ready for [`parse`]. Any entity that it declared stays as
/// it is written.
pub fn without_doctype(text: String) -> String {
    let mut reader = lax_reader(&text);
    let doctype = loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::DocType(_)) => break start..reader.buffer_position() as usize,
            Ok(Event::Decl(_) | Event::Text(_) | Event::Comment(_) | Event::PI(_)) => {}
            _ => return text,
        }
    };
    let (Some(before), Some(blanked)) = (text.get(..doctype.start), text.get(doctype.clone()))
    else {
        return text;
    };
    let mut kept = before.to_owned();
    kept.extend(blanked.matches('\n'));
    let mut copied = doctype.end;
    while let Ok(event) = reader.read_event()
        && event != Event::Eof
    {
        let end = reader.buffer_position() as usize;
        let Some(piece) = text.get(copied..end) else { break };
        match event {
            Event::GeneralRef(_) | Event::Start(_) | Event::Empty(_) => {
                escape_entities(piece, &mut kept);
            }
            _ => kept.push_str(piece),
        }
        copied = end;
    }
    kept + &text[copied..]
}

fn escape_entities(text: &str, out: &mut String) {
    const BUILT_IN: [&str; 6] = ["#", "amp;", "lt;", "gt;", "quot;", "apos;"];
    let mut pieces = text.split('&');
    out.extend(pieces.next());
    for piece in pieces {
        out.push_str(if BUILT_IN.iter().any(|name| piece.starts_with(name)) {
            "&"
        } else {
            "&amp;"
        });
        out.push_str(piece);
    }
}

/// The name of the root element, going by the top of a file in any encoding.
pub fn root_name(bytes: &[u8]) -> String {
    let top: Vec<_> = bytes.iter().copied().filter(|&byte| byte != 0).take(16 << 10).collect();
    let top = String::from_utf8_lossy(&top);
    let mut reader = lax_reader(&top);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return tag.local_name().as_ref().to_owned();
            }
            Ok(Event::Eof) | Err(_) => return String::new(),
            Ok(_) => {}
        }
    }
}

/// Gives the root element of a file to `read`.
pub fn with_root<T>(
    source: &Source,
    hints: &Hints,
    notes: &mut Notes,
    read: impl FnOnce(Node, &mut Notes) -> T,
) -> Result<T> {
    let text = without_doctype(source.text(hints, notes)?);
    let document = parse(&text).map_err(|error| source.fail(error))?;
    Ok(read(document.root_element(), notes))
}

/// The deepest nesting, found before the parser can recurse into it.
fn depth(text: &str) -> usize {
    let mut reader = lax_reader(text);
    let mut open = 0_usize;
    let mut deepest = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => open += 1,
            Ok(Event::End(_)) => open = open.saturating_sub(1),
            // The parser stops at a fault too, and says what it is.
            Ok(Event::Eof) | Err(_) => return deepest,
            Ok(_) => {}
        }
        deepest = deepest.max(open);
    }
}

/// It takes a bare `&`, and end tags that are missing or match nothing.
pub(super) fn lax_reader(text: &str) -> quick_xml::Reader<&[u8]> {
    let mut reader = quick_xml::Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    reader
}

pub fn children<'a, 'i>(
    node: Node<'a, 'i>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// All the text within an element, without its markup.
pub fn text(node: Node) -> String {
    node.descendants()
        .filter(Node::is_text)
        .filter_map(|part| part.text())
        .collect::<String>()
        .trim()
        .to_owned()
}

pub fn child_text(node: Node, name: &'static str) -> String {
    children(node, name).next().map(text).unwrap_or_default()
}

/// In any letter case, since versions of one program differ: `uuid`, `uuId`.
pub fn attribute(node: Node, name: &str) -> String {
    let found = node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    found.map_or("", |attribute| attribute.value()).trim().to_owned()
}

pub fn is_true(node: Node, name: &str) -> bool {
    attribute(node, name).eq_ignore_ascii_case("true")
}

/// Finds the line of a node without counting from the top each time.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(document: &Document) -> Self {
        Self::in_text(document.input_text())
    }

    pub fn in_text(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).collect())
    }

    pub fn at(&self, node: Node) -> usize {
        self.at_byte(node.range().start)
    }

    pub fn at_byte(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}
