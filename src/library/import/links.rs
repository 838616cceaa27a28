//! The picture links of an import, against those that are stored.

use std::collections::{BTreeMap, BTreeSet};

use super::cards::PrintingTarget;
use crate::library::Library;
use crate::model::{Face, GameId, PictureLink, PrintingId, Result};
use crate::store::{LinkId, Transaction};

struct ChangedLink {
    id: LinkId,
    link: PictureLink,
    /// The picture that came from the old link is to be replaced.
    replaces: bool,
}

#[derive(Default)]
pub(super) struct LinkChanges {
    /// With no target, it is the card back.
    new: Vec<(Option<PrintingTarget>, Face, PictureLink)>,
    changed: Vec<ChangedLink>,
    /// The printings whose fronts will be only links.
    pub waiting: usize,
    /// The hosts of all that will wait to be fetched.
    pub hosts: BTreeSet<String>,
}

impl LinkChanges {
    /// `with_files` are the faces for which the import has the picture itself.
    pub fn of(
        library: &Library,
        game: &GameId,
        offered: Vec<(Option<PrintingTarget>, Face, PictureLink)>,
        with_files: &BTreeSet<(Option<PrintingTarget>, Face)>,
    ) -> Result<Self> {
        let stored = library.store.picture_links(game)?;
        let mut stored: BTreeMap<_, _> = stored
            .into_iter()
            .map(|old| ((old.printing.map(PrintingTarget::Stored), old.face), old))
            .collect();
        let pictured: BTreeSet<_> = library
            .store
            .pictured(game)?
            .into_iter()
            .map(|(id, _)| PrintingTarget::Stored(id))
            .collect();
        let mut changes = Self::default();
        let mut seen = BTreeSet::new();
        for (target, face, link) in
            offered.into_iter().filter(|(target, face, _)| seen.insert((*target, *face)))
        {
            let has_file = with_files.contains(&(target, face));
            match stored.remove(&(target, face)) {
                Some(old) => {
                    let is_other = old.link != link;
                    if !has_file && (old.is_waiting || is_other) {
                        changes.note_waiting(target.is_some(), face, &link);
                    }
                    if is_other || old.replaces && has_file {
                        changes.changed.push(ChangedLink { id: old.id, link, replaces: !has_file });
                    }
                }
                None => {
                    if !has_file && target.is_none_or(|target| !pictured.contains(&target)) {
                        changes.note_waiting(target.is_some(), face, &link);
                    }
                    changes.new.push((target, face, link));
                }
            }
        }
        for (place, old) in
            stored.iter().filter(|(place, old)| old.is_waiting && !with_files.contains(place))
        {
            changes.note_waiting(place.0.is_some(), old.face, &old.link);
        }
        Ok(changes)
    }

    fn note_waiting(&mut self, is_of_printing: bool, face: Face, link: &PictureLink) {
        self.waiting += usize::from(is_of_printing && face == Face::Front);
        if !self.hosts.contains(link.host()) {
            self.hosts.insert(link.host().into());
        }
    }

    pub fn changed(&self) -> usize {
        self.changed.iter().filter(|link| link.replaces).count()
    }

    /// `added` are the ids of the import's new printings.
    pub fn write(&self, tx: &Transaction, game: &GameId, added: &[PrintingId]) -> Result<()> {
        let new: Vec<_> = self
            .new
            .iter()
            .map(|(target, face, link)| (target.map(|target| target.id(added)), *face, link))
            .collect();
        tx.add_picture_links(game, &new)?;
        for ChangedLink { id, link, replaces } in &self.changed {
            tx.change_picture_link(*id, link, *replaces)?;
        }
        Ok(())
    }
}
