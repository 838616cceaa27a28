//! How matches between soccer's starters go. The arguments are the matches for each pair under
//! `greedy` and under `search`. With `SHOEBOX_DB`, the decks and cards are that database's.

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let database =
        std::env::var_os("SHOEBOX_DB").map_or_else(|| folder.path().join("db"), Into::into);
    let mut counts = std::env::args().filter_map(|argument| argument.parse().ok());
    for (bot, usual) in [("greedy", 2_000), ("search", 200)] {
        let matches = counts.next().unwrap_or(usual);
        if matches > 0 {
            println!("{bot}, {matches} matches for each pair");
            for line in shoebox::probes::speed::balance(
                &database,
                "superstar-soccer",
                bot == "search",
                matches,
            ) {
                println!("  {line}");
            }
        }
    }
    Ok(())
}
