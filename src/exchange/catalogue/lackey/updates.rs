//! `updatelist.txt`: where a plugin's files and pictures are on the web.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use url::Url;

use super::text_of;
use crate::exchange::catalogue::Imported;
use crate::exchange::tags::Markup;
use crate::exchange::{Folder, Hints, Notes, is_picture};
use crate::model::{Face, PictureLink, Problem, fold, msg, web_link};

/// A file of the plugin, or a picture.
pub struct ListedRow<'a> {
    /// Within the plugin, with `/` between its parts.
    pub path: String,
    pub link: &'a str,
}

#[derive(Default)]
pub struct UpdateList<'a> {
    pub name: Option<&'a str>,
    pub files: Vec<ListedRow<'a>>,
    pictures: Vec<ListedRow<'a>>,
    /// The names of further lists of pictures.
    picture_lists: Vec<&'a str>,
    /// Addresses to which a picture's id is added.
    bases: Vec<&'a str>,
}

#[derive(Clone, Copy)]
enum Heading {
    Files,
    PictureLists,
    Pictures,
    Bases,
}

/// The address in a `version.txt`.
pub fn update_link(version: &str) -> Option<Url> {
    web_link(&Markup::read(version).root().value("updateurl"))
}

/// `Set/Name` for `Set/Name.jpg`, folded.
fn picture_key(path: &str) -> String {
    let bare = path.rsplit_once('.').filter(|_| is_picture(Path::new(path)));
    fold(bare.map_or(path, |(stem, _)| stem))
}

impl<'a> UpdateList<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut list = Self::default();
        let mut heading = Heading::Files;
        for (line, number) in super::filled_lines(text).zip(1..) {
            let mut cells = line.split('\t').map(str::trim).filter(|cell| !cell.is_empty());
            let first = cells.next().unwrap_or_default();
            let row = cells.next().map(|link| ListedRow { path: first.replace('\\', "/"), link });
            match (first.to_lowercase().as_str(), heading) {
                ("cardurlfiles:", _) => heading = Heading::PictureLists,
                ("cardimageurls:", _) => heading = Heading::Pictures,
                ("cardgeneralurls:", _) => heading = Heading::Bases,
                (_, Heading::Files) if number == 1 && !first.contains(['/', '\\']) => {
                    list.name = row.map(|_| first);
                }
                (_, Heading::Files) => list.files.extend(row),
                (_, Heading::Pictures) => list.pictures.extend(row),
                (_, Heading::PictureLists) => list.picture_lists.push(first),
                (_, Heading::Bases) => list.bases.push(first),
            }
        }
        list.keep_own_files();
        list
    }

    /// A list may also put backgrounds and sounds among Lackey's own files, or in another plugin.
    fn keep_own_files(&mut self) {
        let split = |path: &str| {
            let mut parts = path.splitn(3, '/');
            parts.next().filter(|top| top.eq_ignore_ascii_case("plugins"))?;
            Some((fold(parts.next()?), parts.next()?.to_owned()))
        };
        let mut plugins = BTreeMap::<_, usize>::new();
        for (plugin, _) in self.files.iter().filter_map(|row| split(&row.path)) {
            *plugins.entry(plugin).or_default() += 1;
        }
        let named = self.name.map(fold).filter(|name| plugins.contains_key(name));
        let own = named.or_else(|| Some(plugins.into_iter().max_by_key(|(_, files)| *files)?.0));
        self.files.retain_mut(|row| match split(&row.path) {
            Some((plugin, within)) if Some(&plugin) == own.as_ref() => {
                row.path = within;
                true
            }
            _ => false,
        });
    }

    /// Where the list says that it is itself.
    pub fn own_link(&self) -> Option<Url> {
        web_link(self.files.iter().find(|row| fold(&row.path) == "updatelist.txt")?.link)
    }

    /// A repository has its files under their names on the web, which need not be those that
    /// Lackey gives them.
    pub fn as_installed(&self, folder: &Folder) -> Folder {
        let by_name: HashMap<_, _> = folder.files().map(|file| (file.base(), file)).collect();
        let named = |path: &str| by_name.get(&*fold(path.rsplit('/').next()?));
        let mut names = BTreeMap::new();
        for row in self
            .files
            .iter()
            .filter(|row| !is_picture(Path::new(&row.path)) && named(&row.path).is_none())
        {
            if let Some(file) =
                named(&percent_encoding::percent_decode_str(row.link).decode_utf8_lossy())
            {
                names.insert(file.name.as_str(), row.path.as_str());
            }
        }
        folder.renamed(&names)
    }

    /// Gives the cards their links. `back` is the name of the card back, if the plugin gives one.
    pub fn link_pictures(
        &self,
        folder: &Folder,
        back: Option<&str>,
        into: &mut Imported,
        hints: &Hints,
        notes: &mut Notes,
    ) {
        let mut texts = Vec::new();
        for name in &self.picture_lists {
            match folder.find(name) {
                Some(file) => texts.extend(notes.pass_over(text_of(Some(file), hints))),
                None => {
                    notes.problems.push(Problem::new(name, None, msg!("import.listed-missing")));
                }
            }
        }
        let further: Vec<_> = texts.iter().map(|text| UpdateList::read(text)).collect();
        let lists = || [self].into_iter().chain(&further);
        let among_files = self.files.iter().filter(|row| is_picture(Path::new(&row.path)));

        let mut by_set_and_id = HashMap::new();
        let mut by_id = HashMap::new();
        for row in among_files.chain(lists().flat_map(|list| &list.pictures)) {
            let key = picture_key(&row.path);
            let mut parts = key.rsplit('/').map(str::to_owned);
            let id = parts.next().unwrap_or_default();
            by_set_and_id.insert((parts.next().unwrap_or_default(), id.clone()), row.link);
            // An id that several sets have does not say which picture is meant.
            by_id.entry(id).or_insert(Some(row.link)).take_if(|link| *link != row.link);
        }
        let listed_sets: HashSet<_> = by_set_and_id.keys().map(|(set, _)| set).collect();
        let listed = |set: &str, id: &str| {
            let id = picture_key(id);
            let in_folder = |set: &str| by_set_and_id.get(&(fold(set), id.clone())).copied();
            let anywhere =
                || by_id.get(&id).copied().filter(|_| !listed_sets.contains(&fold(set)))?;
            PictureLink::parse(in_folder(set).or_else(|| in_folder("general")).or_else(anywhere)?)
        };
        let base = lists().find_map(|list| list.bases.first());
        let from_base = |id: &str| {
            let ending = if is_picture(Path::new(id)) { "" } else { ".jpg" };
            PictureLink::parse(&format!(
                "{}{}{ending}",
                base?,
                id.replace('#', "%23").replace('?', "%3F")
            ))
        };

        into.back_link = listed("general", back.unwrap_or("cardback"));
        for (at, card) in
            into.cards.iter().enumerate().filter(|(_, card)| !card.source_id.is_empty())
        {
            // A comma parts two faces, unless a picture has it in its name.
            let faces = if listed(&card.set, &card.source_id).is_some() { 1 } else { 2 };
            let ids = card.source_id.splitn(faces, ',').map(str::trim);
            for (face, id) in
                [Face::Front, Face::Back].into_iter().zip(ids).filter(|(_, id)| !id.is_empty())
            {
                let link = PictureLink::parse(id)
                    .or_else(|| listed(&card.set, id))
                    .or_else(|| from_base(id));
                into.links.extend(link.map(|link| (at, face, link)));
            }
        }
    }
}
