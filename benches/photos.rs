//! Recognition: how right it is on generated photographs, and how quick on a large one.
//!
//! `SHOEBOX_PICTURES` names a folder of card pictures to use in place of invented ones.

use std::process::Command;
use std::time::Instant;

use shoebox::probes::photos;

fn main() -> std::io::Result<()> {
    let pictures = std::env::var_os("SHOEBOX_PICTURES").map(std::path::PathBuf::from);
    println!("{:#?}", photos::accuracy(pictures.as_deref(), 2_000..2_060));

    let folder = tempfile::tempdir()?;
    photos::write_large_game(folder.path())?;
    let timed = |arguments: &[&str]| {
        let started = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_shoebox"));
        let output = command.current_dir(&folder).args(["--db", "db"]).args(arguments).output()?;
        assert!(output.status.success());
        std::io::Result::Ok((
            started.elapsed(),
            String::from_utf8_lossy(&output.stdout).into_owned(),
        ))
    };
    timed(&["game", "import", "cards.csv", "--id", "bench"])?;
    let matching = || timed(&["photo", "match", "bench", "page.jpg"]);
    println!("the first match, which indexes: {:.2?}", matching()?.0);
    let mut runs = (0..7).map(|_| matching()).collect::<Result<Vec<_>, _>>()?;
    runs.sort();
    println!("the median of seven more: {:.2?}\n{}", runs[3].0, runs[3].1);
    Ok(())
}
