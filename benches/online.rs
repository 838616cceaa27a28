//! How long a move takes to reach the other player on loopback, and how many bytes it is.

const GAMES: u64 = 3;

fn percentile<T: Ord + Copy + Default>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort();
    values.get(values.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default()
}

fn main() -> std::io::Result<()> {
    for deck in ["Clock Rows", "Quarry Counter"] {
        let folder = tempfile::tempdir()?;
        let games: Vec<_> = (0..GAMES)
            .map(|seed| shoebox::probes::online::costs_of_moves(folder.path(), deck, seed))
            .collect();
        let delay =
            |percent| percentile(games.iter().flatten().filter_map(|cost| cost.delay), percent);
        let bytes_in_third = |third: usize| {
            let moves = games
                .iter()
                .flat_map(|costs| &costs[costs.len() * third / 3..costs.len() * (third + 1) / 3]);
            percentile(moves.map(|cost| cost.bytes), 50)
        };
        println!(
            "{deck}, {} moves: shown after {:.1?} (95th percentile {:.1?}); median bytes in each third of a game {:?}",
            games.iter().flatten().count(),
            delay(50),
            delay(95),
            [0, 1, 2].map(bytes_in_third),
        );
    }
    Ok(())
}
