//! The files of a scripted referee: its Lua, its rules pages and its scenes.

use std::path::{Path, PathBuf};

use crate::exchange::{File, Folder, Hints, Notes, Source};
use crate::model::{Error, Result, Scripts, error, limits};

pub(super) const SCRIPTS: &str = "scripts/";
pub(super) const SCENES: &str = "scenes/";
const GUIDES: [&str; 2] = ["guide.md", "guide.ja.md"];

/// Scripts by the names of their files, which must be UTF-8 unless they are scenes.
pub(super) fn scripts_of(sources: impl IntoIterator<Item = Result<Source>>) -> Result<Scripts> {
    let mut scripts = Scripts::new();
    let mut bytes = 0;
    for source in sources {
        let source = source?;
        bytes += source.bytes.len();
        if bytes > limits::SCRIPT_BYTES {
            return Err(source.fail(error!("script.too-large", most = limits::SCRIPT_BYTES >> 20)));
        }
        let is_scenes = source.name.to_lowercase().ends_with(".txt");
        let hints = Hints { encoding: (!is_scenes).then(|| "utf-8".into()), ..Hints::default() };
        let text = source.text(&hints, &mut Notes::default())?;
        let name = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
        scripts.insert(name.to_lowercase(), text);
    }
    Ok(scripts)
}

pub(super) fn is_script(name: &str) -> bool {
    !name.contains('/') && (name.ends_with(".lua") || GUIDES.contains(&name))
}

/// The Lua files and rules pages that lie in `within`, which is empty or ends with a slash.
pub(super) fn scripts_in(folder: &Folder, within: &str) -> Result<Scripts> {
    let is_wanted =
        |file: &&File| !file.is_outside() && file.key().strip_prefix(within).is_some_and(is_script);
    scripts_of(folder.files().filter(is_wanted).map(File::read))
}

/// A referee from a folder of scripts, or from the `scripts` of a pack.
pub fn read_scripts(path: &Path) -> Result<Scripts> {
    let named = |error: Error| error.in_file(&path.display().to_string());
    std::fs::metadata(path).map_err(|cause| Error::io(path, &cause))?;
    let folder = Folder::open(path, &mut Notes::default())?;
    let folder = folder.ok_or_else(|| named(error!("script.none-there")))?;
    for within in [SCRIPTS, ""] {
        let scripts = scripts_in(&folder, within)?;
        if scripts.keys().any(|name| name.ends_with(".lua")) {
            return Ok(scripts);
        }
    }
    Err(named(error!("script.none-there")))
}

pub(super) fn is_scenes(name: &str) -> bool {
    !name.contains('/') && name.ends_with(".txt")
}

pub(super) fn scenes_in(folder: &Folder, within: &str) -> Result<Scripts> {
    let is_wanted =
        |file: &&File| !file.is_outside() && file.key().strip_prefix(within).is_some_and(is_scenes);
    scripts_of(folder.files().filter(is_wanted).map(File::read))
}

/// Scenes from a file, a folder, or the `scenes` of a pack.
pub fn read_scenes(path: &Path) -> Result<Scripts> {
    std::fs::metadata(path).map_err(|cause| Error::io(path, &cause))?;
    let Some(folder) = Folder::open(path, &mut Notes::default())? else {
        return scripts_of([Source::read(path)]);
    };
    let of_pack = scenes_in(&folder, SCENES)?;
    if of_pack.is_empty() { scenes_in(&folder, "") } else { Ok(of_pack) }
}

/// The folders whose files make up the referee at this path, whether or not they are there.
pub fn referee_folders(path: &Path) -> [PathBuf; 4] {
    [path.into(), path.join(SCRIPTS), path.join(SCENES), path.join("..").join(SCENES)]
}

/// Those of the referee at this path: in its folder, or beside it.
pub fn scenes_of_referee(path: &Path) -> Result<Option<Scripts>> {
    referee_folders(path)[2..]
        .iter()
        .find(|folder| folder.is_dir())
        .map(|folder| read_scenes(folder))
        .transpose()
}
