//! Whether each kind of play in soccer earns its use: how `greedy` scores when it gives that up.

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("db");
    for (play, score) in shoebox::probes::speed::worth_of_plays(&database, "superstar-soccer", 6400)
    {
        println!("without {play}: {:.1}%", score * 100.0);
    }
    Ok(())
}
