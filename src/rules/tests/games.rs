//! The construction rules of well-known games, on invented cards, as proof that the language can
//! say them. Each has a legal deck, and an illegal one with the rules that it must break.

use super::check;
use crate::rules::Legality;
use crate::testing::catalogue;

/// `cards` is CSV with `;` between rows. A row that starts with `#` stands for twenty cards, 0 to
/// 19, and a deck line `3 #Name/10` for three copies each of the first ten.
fn prove(sections: &str, cards: &str, rules: &str, legal: &str, illegal: &str, broken: &str) {
    let many = |row: &str| match row.strip_prefix('#') {
        Some(row) => (0..20)
            .map(|n| row.replacen(',', &format!(" {n},"), 1).replace('%', &n.to_string()) + "\n")
            .collect(),
        None => format!("{row}\n"),
    };
    let mut game =
        catalogue(sections, &cards.split(';').map(many).collect::<String>()).game.as_ref().clone();
    for field in game.fields.iter_mut().filter(|field| field.id.ends_with('s')) {
        field.kind = crate::model::FieldKind::List;
    }
    let cards =
        crate::testing::catalogue_of(&game, &cards.split(';').map(many).collect::<String>());
    let list = |list: &str| -> String {
        let line = |line: &str| match line.replace('#', "").split_once('/') {
            Some((line, names)) => {
                (0..names.parse().unwrap()).map(|n| format!("{line} {n};")).collect()
            }
            None => format!("{line};"),
        };
        list.split(';').map(line).collect()
    };
    let rules: String = rules
        .split(';')
        .map(|rule| {
            if rule.contains("):") || rule.contains('(') {
                format!("rule {}\n", rule.trim())
            } else {
                format!("{}\n", rule.trim())
            }
        })
        .collect();
    let verdict = check(&rules, &list(legal), &cards);
    assert_eq!(verdict.status, Legality::Legal, "{verdict:?}");
    let mut found: Vec<_> =
        check(&rules, &list(illegal), &cards).faults.into_iter().map(|fault| fault.rule).collect();
    found.dedup();
    assert_eq!(found.join(" "), broken);
}

#[test]
fn magic_vintage_c1_c3_c4_c6_c13_c17() {
    prove(
        "main side",
        "name,type,cost;Isle,basic,0;Lotus,artifact,0;Ante,spell,1;Cat Friend,creature,3;#Elf,creature,2;Giant,creature,6",
        "size: count(main) >= 60; side: count(side) <= 15; copies: each(main + side, name, -type:basic): count(these) <= 4;
         companion: when any(side, name=\"Cat Friend\"): none(main, type:creature cost>2); limit 1: Lotus; ban: Ante",
        "23 Isle;1 Lotus;4 #Elf/9;Side:;1 Cat Friend",
        "23 Isle;2 Lotus;1 Giant;4 #Elf/9;Side:;1 Elf 0;1 Cat Friend",
        "copies companion ban-list",
    );
}

#[test]
fn magic_commander_c2_c11() {
    prove(
        "main commander",
        "name,type,colours,pairs,limit;Wood,basic,green,,;Queen,legend,green+red,yes,;King,legend,blue,,;Swarm,creature,red,,any;#Elf,creature,green,,;Ink,spell,blue,,",
        "size: count(main + commander) == 100; leaders: count(commander) in 1..2 and all(commander, type:legend);
         pair: when count(commander) == 2: all(commander, pairs:yes); copies: each(everywhere, name, -type:basic): count(these) <= limit(1);
         identity: each(main, name): values(these, colours) subset values(commander, colours)",
        "49 Wood;30 Swarm;1 #Elf/20;Commander:;1 Queen",
        "49 Wood;30 Swarm;1 Ink;2 Elf 0;Commander:;1 Queen;1 Elf 1",
        "size leaders pair copies identity",
    );
}

#[test]
fn pokemon_c5() {
    prove(
        "deck",
        "name,type,class,mark;Spark,energy,,H;#Mouse,basic,,H;#Gadget,trainer,ace,H;Star,trainer,prism,H;Relic,trainer,,D",
        "size: count(deck) == 60; copies: each(deck, name, -type:energy): count(these) <= 4; basic: any(deck, type:basic); ace: count(deck, class:ace) <= 1;
         prism: each(deck, name, class:prism): count(these) <= 1; pool: values(deck, mark) subset [G, H, I]",
        "38 Spark;4 #Mouse/5;1 Gadget 0;1 Star",
        "55 Spark;1 #Gadget/2;2 Star;1 Relic",
        "basic ace prism pool",
    );
}

#[test]
fn yu_gi_oh_with_counts_as() {
    prove(
        "main extra side",
        "name,type,alias;#Imp,monster,imp%;Sea,spell,sea;Old Sea,spell,sea;Chimera,fusion,chimera",
        "size: count(main) in 40..60 and count(extra) <= 15 and count(side) <= 15; extra: none(main, type:fusion) and all(extra, type:fusion);
         copies: each(everywhere, alias): count(these) <= 3",
        "3 #Imp/13;2 Sea;Extra:;3 Chimera;Side:;1 Old Sea",
        "3 #Imp/13;2 Sea;1 Chimera;Side:;2 Old Sea",
        "extra copies",
    );
}

#[test]
fn weiss_schwarz_c10_c14() {
    prove(
        "deck",
        "name,type,series,choose;#Girl,character,north,;#Finale,climax,north,;Promo,character,,;Rival,character,south,;Left,character,north,one;Right,character,north,one",
        "size: count(deck) == 50; copies: each(deck, name): count(these) <= 4; climax: count(deck, type:climax) <= 8;
         title: distinct(deck, series) <= 1; choice: distinct(deck, name, choose:one) <= 1",
        "4 #Girl/10;4 #Finale/2;1 Promo;1 Left",
        "4 #Girl/9;3 #Finale/3;3 Rival;1 Left;1 Right",
        "climax title choice",
    );
}

#[test]
fn vanguard_with_a_shared_clan() {
    prove(
        "main g",
        "name,trigger,clans,kind;#Knight,,gold,;Twin,,gold+dark,sentinel;Shade,,dark,;#Horn,crit,gold,;#Cure,heal,gold,;Stride,,gold,g",
        "size: count(main) == 50 and count(g) <= 8 and all(g, kind=g); triggers: count(main, -trigger:none) == 16; heals: count(main, trigger:heal) <= 4;
         sentinels: count(main, kind:sentinel) <= 4; clan: size(common(everywhere, clans)) >= 1",
        "3 #Knight/10;4 Twin;4 #Horn/3;4 Cure 0;G:;4 Stride",
        "3 #Knight/10;4 Shade;4 #Horn/2;4 #Cure/2",
        "heals clan",
    );
}

#[test]
fn netrunner_c7_c9_c12() {
    prove(
        "deck identity",
        "name,faction,influence,point,floor,cap;Firm,blue,,,45,15;#Wall,blue,2,,,;#Trap,red,3,,,;#Plan,,,2,,",
        "identity: count(identity) == 1; size: count(deck) >= max(identity, floor); copies: each(deck, name): count(these) <= 3;
         influence: sum(outside(deck, faction, values(identity, faction)), influence) <= max(identity, cap);
         agendas: sum(deck, point) in 2 * floor(count(deck) / 5) + 2..2 * floor(count(deck) / 5) + 3",
        "3 #Wall/10;1 #Trap/5;1 #Plan/10;Identity:;1 Firm",
        "3 #Wall/9;1 #Trap/6;1 #Plan/11;Identity:;1 Firm",
        "size influence agendas",
    );
}

#[test]
fn lorcana() {
    prove(
        "deck",
        "name,inks,limit;#Mage,amber,;Duo,amber+steel,;Pup,amber,99;Gem,ruby,",
        "size: count(deck) >= 60; inks: distinct(deck, inks) <= 2; copies: each(deck, name): count(these) <= limit(4)",
        "4 #Mage/2;4 Duo;48 Pup",
        "5 Mage 0;4 Duo;1 Gem;50 Pup",
        "inks copies",
    );
}

#[test]
fn one_piece_with_overlap_and_a_banned_pair() {
    prove(
        "deck leader don",
        "name,number,type,colours;Captain,L1,leader,red+green;#Mate,M%,character,red+blue;Alt Mate,M0,character,red;Ghost,G1,character,black;Coin,D1,don,",
        "size: count(leader) == 1 and count(deck) == 50 and count(don) == 10; colour: each(deck, name): values(these, colours) overlaps values(leader, colours);
         copies: each(deck, number): count(these) <= 4; pair: not (any(deck, name=\"Mate 1\") and any(deck, name=Ghost))",
        "4 #Mate/12;2 Mate 12;Leader:;1 Captain;Don:;10 Coin",
        "4 #Mate/12;1 Alt Mate;1 Ghost;Leader:;1 Captain;Don:;10 Coin",
        "colour copies pair",
    );
}

#[test]
fn digimon() {
    prove(
        "main eggs",
        "name,number,type,limit;#Mon,B%,digimon,;Horde,H1,digimon,50;#Egg,E%,egg,",
        "size: count(main) == 50 and count(eggs) <= 5; kinds: none(main, type:egg) and all(eggs, type:egg); copies: each(everywhere, number): count(these) <= limit(4)",
        "4 #Mon/5;30 Horde;Eggs:;1 #Egg/5",
        "4 #Mon/5;29 Horde;1 Egg 0;Eggs:;4 Egg 0;2 Egg 1",
        "size kinds copies",
    );
}

#[test]
fn flesh_and_blood_by_name_and_pitch() {
    prove(
        "deck hero arena",
        "name,set,pitch,class,young;Bravo,a,,guard,;Kid,a,,guard,yes;#Slam,a,1,guard,;Slam 0,b,2,guard,;Rest,a,3,generic,;Zap,a,1,wizard,",
        "hero: count(hero) == 1 and none(hero, young:yes); size: count(deck) >= 60 and count(deck + arena) <= 80; copies: each(deck + arena, name + pitch): count(these) <= 3;
         class: values(deck + arena, class, -class=generic) subset values(hero, class)",
        "3 #Slam/18;3 Slam 0 (b);3 Rest;Hero:;1 Bravo",
        "3 #Slam/19;4 Zap;Hero:;1 Kid",
        "hero copies class",
    );
}

#[test]
fn star_wars() {
    prove(
        "deck shields",
        "name,force;Pilot,light;Trooper,dark",
        "size: count(deck) == 60; side: distinct(everywhere, force) == 1",
        "60 Pilot;Shields:;3 Pilot",
        "58 Pilot;1 Trooper",
        "size side",
    );
}

#[test]
fn middle_earth_c8_with_halves() {
    prove(
        "deck",
        "name,kind,weight,limit;#Ring,resource,,;#Orc,hazard,1,;#Agent,hazard,0.5,;Crown,resource,,1",
        "balance: count(deck, kind:resource) == count(deck, kind:hazard) and count(deck, kind:hazard) >= 30; creatures: sum(deck, weight) >= 16.5;
         copies: each(deck, name): count(these) <= limit(3)",
        "3 #Ring/10;3 Orc 0;3 #Agent/9",
        "3 #Ring/10;2 Crown;3 #Agent/10",
        "balance creatures copies",
    );
}

#[test]
fn vtes_c15() {
    prove(
        "crypt library",
        "name,type,group;Elder,vampire,2;Childe,vampire,3;Neonate,vampire,4;Drifter,vampire,any;Hunt,action,",
        "size: count(crypt) >= 12 and count(library) in 60..90; groups: max(crypt, group) - min(crypt, group) <= 1",
        "Crypt:;5 Elder;5 Childe;2 Drifter;Library:;60 Hunt",
        "Crypt:;6 Elder;6 Neonate;Library:;91 Hunt",
        "size groups",
    );
}

#[test]
fn star_trek() {
    prove(
        "deck dilemmas missions",
        "name,type;#Crew,personnel;#Snag,dilemma;#World,mission",
        "size: count(missions) == 5 and count(dilemmas) >= 20 and count(deck) >= 35; missions: each(missions, name): count(these) == 1; copies: each(everywhere, name): count(these) <= 3",
        "3 #Crew/12;Dilemmas:;2 #Snag/10;Missions:;1 #World/5",
        "3 #Crew/12;Dilemmas:;4 #Snag/5;Missions:;1 #World/4;1 World 0",
        "missions copies",
    );
}

#[test]
fn doomtown_reloaded_with_two_limits_at_once() {
    prove(
        "deck outfit gang",
        "name,type,suit,value,cost,stash;Ranch,outfit,,,,10;#Dude,dude,spade,%,3,;Twin,dude,spade,0,3,;Fool,joker,,,,",
        "size: count(deck + gang, -suit:none) == 52 and count(deck, type:joker) <= 2; names: each(deck + gang, name): count(these) <= 4;
         values: each(deck + gang, suit + value): count(these) <= 4; gang: count(gang) <= 5 and sum(gang, cost) <= max(outfit, stash)",
        "4 #Dude/12;1 Dude 12;2 Fool;Outfit:;1 Ranch;Gang:;3 Dude 12",
        "4 #Dude/12;Outfit:;1 Ranch;Gang:;4 Twin",
        "values gang",
    );
}

#[test]
fn redemption() {
    prove(
        "deck reserve",
        "name,type;Soul,lost;#Angel,dominant;Hero,hero",
        "size: count(deck) in 50..154; souls: count(deck, type:lost) == floor((count(deck) - 1) / 7); dominants: count(deck, type:dominant) <= count(deck, type:lost)",
        "7 Soul;1 #Angel/7;42 Hero",
        "7 Soul;1 #Angel/8;42 Hero",
        "souls dominants",
    );
}

#[test]
fn mlb_showdown_with_a_fifth_for_the_bench() {
    prove(
        "lineup rotation bench",
        "name,position,price;#Bat,p%,300;#Arm,pitcher,500;#Sub,p0,200",
        "size: count(everywhere) == 20 and count(rotation) == 4 and count(lineup) == 9; cap: sum(lineup + rotation, price) + sum(bench, price) / 5 <= 5000;
         field: each(lineup, position in [p0, p1, p2, p3, p4, p5, p6, p7]): count(these) >= 1",
        "1 #Bat/9;Rotation:;1 #Arm/4;Bench:;1 #Sub/7",
        "1 #Bat/7;1 Bat 8;1 Bat 9;Rotation:;1 #Arm/4;Bench:;1 #Sub/5;1 Arm 4;1 Arm 5",
        "cap field",
    );
}

#[test]
fn young_jedi_c16_counts_absent_colours() {
    prove(
        "deck",
        "name,dot;R,red;O,orange;Y,yellow;G,green;B,blue;P,purple;Wild,",
        "size: count(deck) == 60; dots: each(deck, dot in [red, orange, yellow, green, blue, purple]): count(these) in 9..10",
        "10 R;10 O;10 Y;10 G;10 B;9 P;1 Wild",
        "10 R;10 O;10 Y;10 G;10 B;10 Wild",
        "dots",
    );
}

#[test]
fn thrones_plots_c19() {
    prove(
        "plots",
        "name,type;#Plot,plot",
        "size: count(plots) in [7, 12]; doubles: count(plots) - distinct(plots, name) <= 1",
        "1 #Plot/6;1 Plot 0",
        "2 #Plot/4",
        "size doubles",
    );
}
