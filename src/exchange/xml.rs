//! Reading XML.

use quick_xml::events::Event;
use roxmltree::{Document, Node};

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
