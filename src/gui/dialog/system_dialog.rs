//! Choosing a file or folder with the system's dialog.

use std::path::PathBuf;

use iced::Task;

use crate::gui::worker;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
    /// Where to save a file of this name.
    NewFile(String),
}

/// Gives none if the dialog was cancelled, and also if the system has no such dialog.
pub fn ask(kind: PathKind) -> Task<Option<PathBuf>> {
    worker::spawn(move || {
        let dialog = rfd::FileDialog::new();
        match kind {
            PathKind::File => dialog.pick_file(),
            PathKind::Folder => dialog.pick_folder(),
            PathKind::NewFile(name) => dialog.set_file_name(name).save_file(),
        }
    })
}
