//! Pictures that are known only by where they are on the web.

use std::fmt;

use url::Url;

/// The text as a link, if it is an `http` or `https` address.
pub fn web_link(text: &str) -> Option<Url> {
    let text = text.trim();
    let (scheme, _) = text.split_once("://")?;
    let is_web = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
    if is_web { Url::parse(text).ok() } else { None }
}

/// One face on a sheet of them, as Tabletop Simulator has its cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SheetCell {
    /// From 0, row by row.
    index: u32,
    columns: u32,
    rows: u32,
}

impl SheetCell {
    const MOST_ACROSS: u32 = 100;

    /// Gives nothing for a cell that is not on its sheet.
    pub fn new(index: u32, columns: u32, rows: u32) -> Option<Self> {
        let fits = columns.max(rows) <= Self::MOST_ACROSS && index < columns * rows;
        fits.then_some(Self { index, columns, rows })
    }

    /// Its left, top, width and height, on a sheet of this size.
    pub fn bounds(self, width: u32, height: u32) -> [u32; 4] {
        let left = self.index % self.columns * width / self.columns;
        let top = self.index / self.columns * height / self.rows;
        [left, top, width / self.columns, height / self.rows]
    }

    fn parse(fragment: &str) -> Option<Self> {
        let (index, grid) = fragment.strip_prefix("cell=")?.split_once('/')?;
        let (columns, rows) = grid.split_once('x')?;
        Self::new(index.parse().ok()?, columns.parse().ok()?, rows.parse().ok()?)
    }
}

/// Written as its address, with `#cell=3/10x7` after that of a sheet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PictureLink {
    pub url: Url,
    pub cell: Option<SheetCell>,
}

impl PictureLink {
    pub fn parse(text: &str) -> Option<Self> {
        web_link(text).map(Self::from)
    }

    pub fn host(&self) -> &str {
        self.url.host_str().unwrap_or_default()
    }
}

impl From<Url> for PictureLink {
    fn from(mut url: Url) -> Self {
        let cell = url.fragment().and_then(SheetCell::parse);
        url.set_fragment(None);
        Self { url, cell }
    }
}

impl fmt::Display for PictureLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cell {
            Some(SheetCell { index, columns, rows }) => {
                write!(f, "{}#cell={index}/{columns}x{rows}", self.url)
            }
            None => self.url.fmt(f),
        }
    }
}
