//! The menus and the wording of effects, in both built-in games.

use std::collections::BTreeSet;

use super::ruleset;
use crate::effect::{EffectLanguage, Outline, OutlineEdit, Part, PhraseAt, PhraseRole};
use crate::model::{Card, Catalogue, Lang, Role};
use crate::testing::built_in;

const GAMES: [&str; 2] = ["kanon", "superstar-soccer"];

struct Editor<'a> {
    language: &'static dyn EffectLanguage,
    cards: &'a Catalogue,
    card: Card,
}

impl<'a> Editor<'a> {
    fn of_each_card(cards: &'a Catalogue) -> impl Iterator<Item = Self> {
        let language = ruleset(&cards.game).unwrap().effects().unwrap();
        cards.rows().map(move |row| Self { language, cards, card: cards.card(row) })
    }

    fn after(&self, outline: &Outline, edit: OutlineEdit) -> Outline {
        let edited = outline.clone().edited(edit).unwrap();
        self.language.completed(edited, &self.card, self.cards).unwrap()
    }

    fn with_effect(&self, outline: &Outline) -> Card {
        let mut card = self.card.clone();
        let field = self.cards.game.field_with(Role::Effect).unwrap();
        card.set_field(&field.id, &outline.to_string());
        card
    }

    /// Fails if the parser refuses the effect, or a message of its wording is missing.
    fn words(&self, card: &Card) -> [String; 2] {
        let source = self.cards.game.value(card, Role::Effect);
        let sentences = self.language.in_words(card, self.cards);
        let sentences = sentences.unwrap_or_else(|error| panic!("{source}: {error}"));
        let words = [Lang::Ja, Lang::En].map(|lang| {
            lang.activate();
            sentences.iter().map(ToString::to_string).collect::<String>()
        });
        for text in &words {
            let has_key =
                text.split("effect.").skip(1).any(|rest| rest.starts_with(char::is_lowercase));
            assert!(!text.contains(['{', '}']) && !has_key, "{source}: {text}");
        }
        words
    }

    /// What each entry of each of a phrase's menus leads to.
    fn choices(&self, outline: &Outline, role: PhraseRole) -> Vec<Outline> {
        let clause = &outline.clauses[0];
        let phrase = match role {
            PhraseRole::Timing => &clause.timing,
            PhraseRole::Condition(at) => &clause.conditions[at],
            PhraseRole::Action(at) => &clause.actions[at],
        };
        let mut outlines = Vec::new();
        for (place, part) in phrase.0.iter().enumerate() {
            let Part::Word { choices, is_optional, .. } = part else { continue };
            for chosen in choices.iter().copied().map(Some).chain(is_optional.then_some(None)) {
                let part =
                    Part::Word { chosen, choices: choices.clone(), is_optional: *is_optional };
                let edit = OutlineEdit::Set(PhraseAt { clause: 0, role }, place, part);
                outlines.push(self.after(outline, edit));
            }
        }
        outlines
    }
}

#[test]
fn every_built_in_effect_is_put_in_words_and_means_the_same_after_the_menus() {
    for game in GAMES {
        let (cards, _) = built_in(game, "");
        let mut effects = 0;
        for editor in Editor::of_each_card(&cards) {
            let outline = editor.language.outline(&editor.card, &cards).unwrap();
            if outline.clauses.is_empty() {
                continue;
            }
            let outline = editor.language.completed(outline, &editor.card, &cards).unwrap();
            let [japanese, english] = editor.words(&editor.card);
            assert_ne!(japanese, english);
            assert_eq!(editor.words(&editor.with_effect(&outline)), [japanese, english]);
            effects += 1;
        }
        assert!(effects > 10, "{game}: {effects}");
    }
}

#[test]
fn whatever_is_chosen_in_the_menus_is_an_effect_that_the_referee_reads() {
    for game in GAMES {
        let (cards, _) = built_in(game, "");
        let mut types = BTreeSet::new();
        let mut tried = BTreeSet::new();
        for editor in Editor::of_each_card(&cards) {
            let kind = cards.game.value(&editor.card, Role::Type).to_owned();
            if !editor.language.takes_effects(&editor.card, &cards) || !types.insert(kind.clone()) {
                continue;
            }
            let first = editor.after(&Outline::default(), OutlineEdit::AddClause);
            for timed in editor.choices(&first, PhraseRole::Timing) {
                let conditional = editor.after(&timed, OutlineEdit::AddCondition(0));
                for (start, role) in
                    [(&timed, PhraseRole::Action(0)), (&conditional, PhraseRole::Condition(0))]
                {
                    let outlines = editor.choices(start, role);
                    for outline in outlines.iter().flat_map(|next| editor.choices(next, role)) {
                        if tried.insert((kind.clone(), outline.to_string())) {
                            editor.words(&editor.with_effect(&outline));
                        }
                    }
                }
            }
        }
        assert!(tried.len() > 50, "{game}: {}", tried.len());
    }
}
