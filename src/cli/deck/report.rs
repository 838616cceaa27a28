//! The deck commands that look at a deck and say what they find.

use crate::cli::json::collection::{CopiesJson, PulledJson};
use crate::cli::json::decks::{
    BarJson, DeckJson, DeckLineJson, EditJson, FindingJson, KeyedJson, ListedDeckJson,
    PoolLineJson, RepairJson, ShortageJson, StatisticsJson, VerdictJson, VersionJson,
};
use crate::cli::reply::{Reply, aligned, bar, edit_lines, note, strings};
use crate::lab::DeckStatistics;
use crate::library::{Library, local_time};
use crate::model::GameId;
use crate::model::{CardCopies, Deck, DeckId, Result, Text, fold, tr};
use crate::rules::{Finding, Repair};

pub fn list(library: &Library, game: Option<&GameId>, buildable: bool) -> Result<Reply> {
    game.map(|id| library.games().get(id)).transpose()?;
    let mut json = Vec::new();
    let mut rows = Vec::new();
    let reports = library.decks().reports(game)?;
    for report in reports.iter().filter(|report| !buildable || report.can_be_built()) {
        let deck = &report.deck;
        let status = report.verdict.status;
        let size = deck.main_and_side(&library.catalogue(&deck.game)?.game);
        json.push(ListedDeckJson {
            name: &deck.name,
            game: &deck.game,
            legal: status.passes(),
            status,
            copies: size.main,
            side: size.side,
            assembled: deck.assembled,
            adopted: !deck.sample,
            tags: &deck.tags,
            missing: report.missing(),
        });
        rows.push([
            deck.name.clone(),
            deck.game.to_string(),
            match size.side {
                0 => size.main.to_string(),
                side => format!("{}+{side}", size.main),
            },
            Text::from(status).to_string(),
            deck.tags.join(", "),
            tr!("deck.missing", n = report.missing()),
        ]);
    }
    Ok(Reply::new(json, aligned(&rows)))
}

pub fn show(library: &Library, name: &str) -> Result<Reply> {
    let report = library.decks().report(library.decks().id_of(name)?)?;
    let deck = &report.deck;
    let cards = library.catalogue(&report.deck.game)?;
    let mut sections = Vec::new();
    let mut lines =
        vec![format!("{} ({}): {}", deck.name, cards.game.name, Text::from(report.verdict.status))];
    if deck.has_unofficial_cards(&cards) {
        lines.push(tr!("deck.unofficial"));
    }
    lines.extend(deck.notes.lines().map(str::to_owned));
    for id in deck.section_ids(&cards.game) {
        let mut json = Vec::new();
        let mut rows = Vec::new();
        for line in deck.section(id) {
            let row = line.row(&cards);
            let is_stand_in = cards.resolve(&line.card).is_some_and(|found| found.doubt.is_some());
            let name = row.map_or(line.card.name.as_str(), |row| cards.name(row));
            let owned = report
                .stock
                .iter()
                .find(|card| fold(&card.name) == fold(name))
                .map_or(0, |card| card.owned);
            json.push(DeckLineJson {
                name,
                quantity: line.quantity,
                known: row.is_some(),
                printing_known: row.is_some() && !is_stand_in,
                set: &line.card.set,
                number: &line.card.number,
                owned,
                tags: deck.tags_of(&line.card.name),
            });
            rows.push([
                format!("{:4}", line.quantity),
                line.card.label(),
                tr!("card.own-n", n = owned),
                match row {
                    Some(_) if is_stand_in => tr!("window.other-printing"),
                    Some(_) => String::new(),
                    None => tr!("card.not-catalogued"),
                },
            ]);
        }
        if !rows.is_empty() {
            lines.push(format!("\n{} ({})", cards.game.section_name(id), deck.size(id)));
        }
        lines.extend(aligned(&rows));
        sections.push((id.to_string(), json));
    }
    let pool: Vec<_> = deck
        .pool
        .iter()
        .map(|line| PoolLineJson {
            name: &line.card.name,
            set: &line.card.set,
            number: &line.card.number,
            quantity: line.quantity,
        })
        .collect();
    if !pool.is_empty() {
        lines.push(format!("\n{}", tr!("booster.pool")));
    }
    lines
        .extend(deck.pool.iter().map(|line| format!("{:4}  {}", line.quantity, line.card.label())));
    let valuation = library.decks().pull_list(deck.id)?.valuation;
    if let Some(worth) = valuation.summary() {
        lines.push(format!("\n{worth}"));
    }
    let json = DeckJson {
        valuation,
        name: &deck.name,
        game: &deck.game,
        format: deck.format.as_deref(),
        notes: &deck.notes,
        tags: &deck.tags,
        assembled: deck.assembled,
        adopted: !deck.sample,
        lineup: &deck.lineup,
        good_hand: &deck.good_hand,
        pool,
        sections: KeyedJson(sections),
    };
    Ok(Reply::new(json, lines))
}

fn finding_lines(findings: &[Finding], label: &str) -> Vec<String> {
    let line = |finding: &Finding| format!("  {label} [{}] {}", finding.source(), finding.message);
    findings.iter().map(line).collect()
}

pub fn check(library: &Library, name: &str, format: Option<&str>) -> Result<Reply> {
    let deck = library.decks().named(name)?;
    let verdict = library.decks().check(&deck, format)?;
    if let Some(why) = library.play().unplayable(&deck)? {
        note(why);
    }
    let json = VerdictJson {
        legal: verdict.status.passes(),
        status: verdict.status,
        faults: FindingJson::list(&verdict.faults),
        advice: FindingJson::list(&verdict.advice),
        unknown: FindingJson::list(&verdict.unknown),
    };
    let mut lines = vec![Text::from(verdict.status).to_string()];
    lines.extend(finding_lines(&verdict.faults, &tr!("rules.fault")));
    lines.extend(finding_lines(&verdict.unknown, &tr!("rules.cannot-tell")));
    lines.extend(finding_lines(&verdict.advice, &tr!("rules.advice")));
    Ok(Reply::new(json, lines).answering(verdict.status.passes()))
}

pub fn missing(library: &Library, name: &str) -> Result<Reply> {
    let report = library.decks().report(library.decks().id_of(name)?)?;
    note(tr!("deck.missing", n = report.missing()));
    let mut json = Vec::new();
    let mut rows = Vec::new();
    for card in report.stock.iter().filter(|card| card.missing > 0) {
        json.push(ShortageJson {
            name: &card.name,
            quantity: card.missing,
            needed: card.needed,
            owned: card.owned,
            whereabouts: strings(&card.whereabouts),
        });
        rows.push([
            card.missing.to_string(),
            card.name.clone(),
            Text::list(&card.whereabouts).to_string(),
        ]);
    }
    Ok(Reply::new(json, aligned(&rows)))
}

pub fn pull(library: &Library, name: &str, assemble: bool) -> Result<Reply> {
    let deck = library.decks().id_of(name)?;
    let list = library.decks().pull_list(deck)?;
    let mut json = Vec::new();
    let mut lines = Vec::new();
    let spelt = |line: &CardCopies| format!("{:4} {}", line.quantity, line.card.label());
    for stop in &list.stops {
        lines.push(stop.heading().to_string());
        lines.extend(stop.cards.iter().map(spelt));
        json.extend(
            stop.cards
                .iter()
                .map(|line| PulledJson { copies: CopiesJson::of(line), location: &stop.location }),
        );
    }
    if !list.missing.is_empty() {
        note(list.missing_heading());
        for line in &list.missing {
            note(spelt(line));
        }
    }
    if let Some(worth) = list.valuation.summary() {
        note(worth);
    }
    if assemble {
        note(library.decks().set_assembled(deck, true)?.what);
    }
    Ok(Reply::new(json, lines))
}

pub fn stats(library: &Library, name: &str) -> Result<Reply> {
    let deck = library.decks().named(name)?;
    let cards = library.catalogue(&deck.game)?;
    let statistics = DeckStatistics::of(&deck, &cards);
    let mut fields = Vec::new();
    let mut lines = strings(&statistics.chances());
    for spread in &statistics.spreads {
        let bars = spread.bars.iter().map(|(value, copies)| BarJson { value, copies: *copies });
        fields.push((spread.field.clone(), bars.collect()));

        let rows = spread.bars.iter().map(|(value, copies)| {
            [
                format!("  {value}"),
                copies.to_string(),
                bar(f64::from(*copies) / f64::from(deck.main_and_side(&cards.game).main)),
            ]
        });
        lines.extend(
            [spread.name.to_string()].into_iter().chain(aligned(&rows.collect::<Vec<_>>())),
        );
    }
    Ok(Reply::new(
        StatisticsJson {
            fields: KeyedJson(fields),
            mulligan_rate: statistics.mulligan_rate,
            check_succeeds: statistics.check_succeeds,
        },
        lines,
    ))
}

pub fn fix(library: &Library, deck: DeckId, repair: &Repair, apply: bool) -> Result<Reply> {
    let applied = apply && !repair.edits.is_empty();
    if applied {
        note(library.decks().apply(deck, &repair.edits)?.what);
    }
    let json = RepairJson {
        edits: EditJson::list(&repair.edits),
        minimal: repair.proven && repair.unmet.is_empty(),
        applied,
        unmet: FindingJson::list(&repair.unmet),
    };
    let mut lines = edit_lines(&repair.edits);
    lines.push(repair.summary().to_string());
    lines.extend(finding_lines(&repair.unmet, &tr!("rules.fault")));
    Ok(Reply::new(json, lines).answering(repair.unmet.is_empty()))
}

pub fn history(library: &Library, name: &str) -> Result<Reply> {
    let versions = library.decks().history(library.decks().id_of(name)?)?;
    let mut json = Vec::new();
    let mut lines = Vec::new();
    let earlier = std::iter::once(&[][..]).chain(versions.iter().map(|version| &version.lines[..]));
    for ((version, before), number) in versions.iter().zip(earlier).zip(1..) {
        let changes = Deck::difference(before, &version.lines);
        json.push(VersionJson {
            version: number,
            saved_at: version.saved_at.to_string(),
            edits: EditJson::list(&changes),
        });
        lines.push(format!("{number}  {}", local_time(version.saved_at)));
        lines.extend(edit_lines(&changes).iter().map(|change| format!("     {change}")));
    }
    Ok(Reply::new(json, lines))
}
