//! The history of trades.

use super::{GAME, Store, Transaction, from_json, to_json};
use crate::model::{GameId, Result, Trade};

impl Store {
    /// In the order in which they were recorded.
    pub fn trades(&self, game: &GameId) -> Result<Vec<Trade>> {
        let sql = format!("SELECT record FROM trade WHERE game_id = {GAME} ORDER BY id");
        self.list(&sql, [game], |row| from_json(row, 0))
    }
}

impl Transaction<'_> {
    pub fn add_trade(&self, game: &GameId, trade: &Trade) -> Result<()> {
        let sql = format!("INSERT INTO trade (game_id, record) VALUES ({GAME}, ?2)");
        self.run(&sql, (game, to_json(trade))).map(drop)
    }
}
