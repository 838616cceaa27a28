//! LackeyCCG's markup. It looks like XML, but Lackey takes a bare `&`, text between the tags and a
//! missing end tag, and so its files have them.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::xml::lax_reader;

/// A file's tags in their order.
pub struct Markup(Vec<MarkupTag>);

struct MarkupTag {
    /// In lower case.
    name: String,
    is_start: bool,
    attributes: Vec<(String, String)>,
    /// The text up to the next tag, and where in the file that starts.
    text: String,
    start: usize,
}

/// An element, or a whole file.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    opening: &'a MarkupTag,
    inside: &'a [MarkupTag],
}

/// The text with its comments blanked, and its lines where they were.
pub fn uncommented(text: &str) -> String {
    let mut pieces = text.split("<!--");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (comment, rest) = piece.split_once("-->").unwrap_or(("", piece));
        kept.extend(comment.matches('\n').chain([rest]));
    }
    kept
}

/// Text that is not sound XML stays as it is.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

impl MarkupTag {
    fn new(name: &str, is_start: bool, start: usize) -> Self {
        Self {
            name: name.to_ascii_lowercase(),
            is_start,
            attributes: Vec::new(),
            text: String::new(),
            start,
        }
    }

    fn opening(tag: &BytesStart, start: usize) -> Self {
        let mut attributes = tag.attributes();
        let attributes = attributes
            .with_checks(false)
            .flatten()
            .map(|attribute| (attribute.key.as_ref().to_owned(), unescaped(&attribute.value)));
        Self { attributes: attributes.collect(), ..Self::new(tag.name().as_ref(), true, start) }
    }
}

impl Markup {
    /// As much as can be read.
    pub fn read(text: &str) -> Self {
        let mut reader = lax_reader(text);
        let mut tags = Vec::new();
        let mut last = MarkupTag::new("", true, 0);
        while let Ok(event) = reader.read_event() {
            let start = reader.buffer_position() as usize;
            let mut begin = |tag| tags.push(std::mem::replace(&mut last, tag));
            match event {
                Event::Start(tag) => begin(MarkupTag::opening(&tag, start)),
                Event::End(tag) => begin(MarkupTag::new(tag.name().as_ref(), false, start)),
                Event::Empty(tag) => {
                    begin(MarkupTag::opening(&tag, start));
                    begin(MarkupTag::new(tag.name().as_ref(), false, start));
                }
                Event::Text(text) => last.text += &text,
                Event::CData(text) => last.text += &text,
                Event::GeneralRef(name) => last.text += &unescaped(&format!("&{};", &*name)),
                Event::Eof => break,
                _ => {}
            }
        }
        tags.push(last);
        Self(tags)
    }

    pub fn root(&self) -> Tag<'_> {
        Tag { opening: &self.0[0], inside: &self.0[1..] }
    }
}

impl<'a> Tag<'a> {
    /// The elements of this name, at any depth. One that is not closed ends where the next begins.
    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        let from_each = self.inside.chunk_by(move |_, next| next.name != name);
        from_each.filter_map(move |tags| {
            let (opening, inside) = tags.split_first()?;
            (opening.name == name && opening.is_start).then_some(Self { opening, inside })
        })
    }

    pub fn first(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// Where in the file its contents start.
    pub fn start(self) -> usize {
        self.opening.start
    }

    pub fn text(self) -> String {
        self.opening.text.trim().into()
    }

    /// The text of the first element of this name; empty if there is none.
    pub fn value(self, name: &'static str) -> String {
        self.first(name).map(Self::text).unwrap_or_default()
    }

    pub fn says_yes(self, name: &'static str) -> bool {
        self.value(name).eq_ignore_ascii_case("yes")
    }

    pub fn attribute(self, name: &str) -> String {
        let found = self.opening.attributes.iter().find(|(key, _)| key == name);
        found.map_or("", |(_, value)| value.trim()).into()
    }
}

/// A cell without the quotes that a spreadsheet put round it. Lackey shows quotes as they are, so
/// they come off only where a spreadsheet would have needed them.
pub fn unquoted(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    let needed_them =
        |inner: &&str| inner.contains([',', '"']) && !inner.replace("\"\"", "").contains('"');
    inner.filter(needed_them).map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}
