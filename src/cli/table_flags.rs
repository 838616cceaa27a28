//! The flags of `game set` that are about the table, turns and mulligans.

use super::{assignment, one_of, variant_named};
use crate::input::{Start, TableEdit};
use crate::model::{Game, Redraw, Result, error, tr};

#[derive(clap::Args)]
pub struct TableSettings {
    #[arg(long, value_name = "NAME=SEEN", value_parser = assignment, help = tr!("cli.zone"))]
    zone: Vec<(String, String)>,
    #[arg(long, value_name = "NAME", help = tr!("cli.drop-zone"))]
    drop_zone: Vec<String>,
    #[arg(long, value_name = "NAME=START", value_parser = assignment, help = tr!("cli.counter"))]
    counter: Vec<(String, String)>,
    #[arg(long, value_name = "NAME", help = tr!("cli.drop-counter"))]
    drop_counter: Vec<String>,
    #[arg(long, value_name = "A,B", help = tr!("setup.phases"))]
    phases: Option<String>,
    #[arg(long, value_name = "SECTION=PLACE", value_parser = assignment, help = tr!("cli.starts"))]
    starts: Vec<(String, String)>,
    #[arg(long, value_name = "SECTION=N", value_parser = assignment, help = tr!("cli.face-down"))]
    face_down: Vec<(String, String)>,
    #[arg(long, value_name = "SECTION=QUERY", value_parser = assignment, help = tr!("cli.admits"))]
    admits: Vec<(String, String)>,
    #[arg(long, value_name = "BOOL", help = tr!("setup.refill"))]
    refill: Option<bool>,
    #[arg(long, value_name = "BOOL", help = tr!("setup.straighten"))]
    straighten: Option<bool>,
    #[arg(long, value_parser = one_of(Redraw::ALL), help = tr!("cli.redraw"))]
    mulligan: Option<Redraw>,
    #[arg(long, value_name = "N", help = tr!("setup.redraws"))]
    mulligans: Option<String>,
    #[arg(long, value_name = "N QUERY", help = tr!("setup.condition"))]
    mulligan_if: Option<String>,
}

impl TableSettings {
    pub fn apply(self, game: &mut Game) -> Result<()> {
        let mut edits = Vec::new();
        for (name, seen_by) in self.zone {
            edits.push(TableEdit::Zone(
                name,
                variant_named(&seen_by).ok_or_else(|| error!("cli.zone"))?,
            ));
        }
        let start = |(section, place): (String, String)| {
            let start = match place.as_str() {
                "pile" => Start::OwnPile,
                "hand" => Start::Hand,
                "play" => Start::Play,
                _ => Start::Zone(place),
            };
            TableEdit::Start(section, start)
        };
        edits.extend(self.drop_zone.into_iter().map(TableEdit::DropZone));
        edits.extend(self.counter.into_iter().map(|(name, start)| TableEdit::Counter(name, start)));
        edits.extend(self.drop_counter.into_iter().map(TableEdit::DropCounter));
        edits.extend(self.phases.map(TableEdit::Phases));
        edits.extend(self.starts.into_iter().map(start));
        edits.extend(
            self.face_down.into_iter().map(|(section, count)| TableEdit::FaceDown(section, count)),
        );
        edits.extend(
            self.admits.into_iter().map(|(section, query)| TableEdit::Admits(section, query)),
        );
        edits.extend(self.refill.map(TableEdit::Refill));
        edits.extend(self.straighten.map(TableEdit::Straighten));
        edits.extend(self.mulligan_if.map(TableEdit::Condition));
        edits.extend(self.mulligan.map(TableEdit::Redraw));
        edits.extend(self.mulligans.map(TableEdit::Redraws));
        for edit in edits {
            edit.apply(game)?;
        }
        Ok(())
    }
}
