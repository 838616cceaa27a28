//! A card's effect as menus, read back in words.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{CardEditor, Message};
use crate::effect::{
    EffectLanguage, LARGEST, Outline, OutlineEdit, Part, Phrase, PhraseAt, PhraseRole,
};
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{self, GAP, SMALL, TIGHT};
use crate::gui::widget::{body, chip, flow, hstack, input, picker, small, spacer, tool, vstack};
use crate::model::{Card, Catalogue, Field, Result, Role, Text, tr};
use crate::query::{in_words, simple_queries};

/// The queries that the menus offer, each with its words.
pub fn kinds_of_card(context: &Context) -> Vec<(String, String)> {
    if context.effect_language().is_none() {
        return Vec::new();
    }
    let worded = |query: String| {
        let words = in_words(&query, &context.cards).to_string();
        (query, words)
    };
    simple_queries(&context.cards).into_iter().map(worded).collect()
}

#[derive(Clone, Copy)]
struct Menus<'a> {
    language: &'static dyn EffectLanguage,
    cards: &'a Catalogue,
    kinds: &'a [(String, String)],
}

/// Menus are as wide as what they show, and a list opens as wide as its menu.
fn menu<'a, T: Clone + PartialEq + 'a>(
    options: Vec<(T, String)>,
    chosen: &T,
    on_choose: impl Fn(T) -> Message + 'a,
) -> Element<'a, Message> {
    picker(options, chosen, on_choose).compact().into()
}

impl<'a> Menus<'a> {
    fn cost(
        self,
        values: &[String],
        set: impl Fn(Part) -> Message + Copy + 'a,
    ) -> Vec<Element<'a, Message>> {
        let one = |at: usize| {
            let without = if at < values.len() { tr!("window.remove") } else { "+".into() };
            let choices = Part::cost_choices(self.cards)
                .iter()
                .map(|choice| (Some(choice.id.clone()), choice.name.to_string()));
            let mut options: Vec<_> = choices.collect();
            if values.len() > 1 || at > 0 {
                options.push((None, without));
            }
            let values = values.to_vec();
            menu(options, &values.get(at).cloned(), move |chosen| {
                let mut values = values.clone();
                values.splice(at..values.len().min(at + 1), chosen);
                set(Part::Cost(values))
            })
        };
        (0..=values.len()).map(one).collect()
    }

    fn kind_of_card(
        self,
        part: &Part,
        set: impl Fn(Part) -> Message + Copy + 'a,
    ) -> Vec<Element<'a, Message>> {
        let by_name = Part::NamedCard(if let Part::NamedCard(name) = part {
            name.clone()
        } else {
            String::new()
        });
        let mut options = vec![
            (Part::Cards(String::new()), tr!("effect.any-kind")),
            (by_name, tr!("effect.by-name")),
        ];
        options.extend(
            self.kinds.iter().map(|(query, words)| (Part::Cards(query.clone()), words.clone())),
        );
        if let Part::Cards(query) = part
            && options.iter().all(|option| option.0 != *part)
        {
            options.push((part.clone(), in_words(query, self.cards).to_string()));
        }
        let mut controls = vec![menu(options, part, set)];
        if let Part::NamedCard(name) = part {
            controls.push(
                input(tr!("window.name"), name, move |name| set(Part::NamedCard(name)))
                    .compact()
                    .width(150)
                    .into(),
            );
        }
        controls
    }

    fn part(
        self,
        part: &Part,
        set: impl Fn(Part) -> Message + Copy + 'a,
    ) -> Vec<Element<'a, Message>> {
        match part.clone() {
            Part::Word { chosen, choices, is_optional } => {
                let without = choices
                    .first()
                    .filter(|_| is_optional)
                    .map(|word| (None, self.language.label_without(word).to_string()));
                let words =
                    choices.iter().map(|&word| (Some(word), self.language.label(word).to_string()));
                let options = without.into_iter().chain(words).collect();
                vec![menu(options, &chosen, move |chosen| {
                    set(Part::Word { chosen, choices: choices.clone(), is_optional })
                })]
            }
            Part::Number { value, least } => {
                // The usual amounts come first, and not after twenty below zero.
                let numbers = (1..=5)
                    .chain((least.max(-5)..=0).rev())
                    .chain(6..=LARGEST)
                    .chain((least..-5).rev());
                let spelt = |number: i8| {
                    (number, if least < 0 { format!("{number:+}") } else { number.to_string() })
                };
                vec![menu(numbers.map(spelt).collect(), &value, move |value| {
                    set(Part::Number { value, least })
                })]
            }
            Part::Cost(values) => self.cost(&values, set),
            Part::Cards(_) | Part::NamedCard(_) => self.kind_of_card(part, set),
        }
    }

    fn phrase(
        self,
        lead: String,
        phrase: &Phrase,
        at: PhraseAt,
        is_removable: bool,
    ) -> Element<'a, Message> {
        let parts = phrase.0.iter().enumerate().flat_map(|(place, part)| {
            self.part(part, move |part| Message::Effect(OutlineEdit::Set(at, place, part)))
        });
        let remove = is_removable.then(|| {
            tool(Icon::Bin, tr!("window.remove"), false, Message::Effect(OutlineEdit::Remove(at)))
        });
        hstack![small(lead).width(42), container(flow(row(parts))).width(Fill), remove]
            .spacing(TIGHT)
            .into()
    }

    fn clauses(self, outline: &Outline, sentences: &[Text]) -> Vec<Element<'a, Message>> {
        let mut wells = Vec::new();
        for (clause, phrases) in outline.clauses.iter().enumerate() {
            let at = |role| PhraseAt { clause, role };
            let mut lines = vec![self.phrase(
                tr!("effect.when"),
                &phrases.timing,
                at(PhraseRole::Timing),
                true,
            )];
            for (place, condition) in phrases.conditions.iter().enumerate() {
                lines.push(self.phrase(
                    tr!("effect.if"),
                    condition,
                    at(PhraseRole::Condition(place)),
                    true,
                ));
            }
            for (place, action) in phrases.actions.iter().enumerate() {
                lines.push(self.phrase(
                    tr!("effect.do"),
                    action,
                    at(PhraseRole::Action(place)),
                    phrases.actions.len() > 1,
                ));
            }
            let more = hstack![
                body(sentences.get(clause).map(Text::to_string).unwrap_or_default())
                    .size(SMALL)
                    .font(style::bold())
                    .width(Fill),
                chip(
                    tr!("effect.add-condition"),
                    false,
                    Message::Effect(OutlineEdit::AddCondition(clause))
                ),
                chip(
                    tr!("effect.add-action"),
                    false,
                    Message::Effect(OutlineEdit::AddAction(clause))
                ),
            ];
            wells.push(
                container(column(lines).push(more.spacing(TIGHT)).spacing(TIGHT))
                    .padding(GAP)
                    .style(style::well)
                    .into(),
            );
        }
        wells
    }
}

impl CardEditor {
    fn outline(
        &self,
        language: &dyn EffectLanguage,
        draft: &Card,
        cards: &Catalogue,
    ) -> Result<Outline> {
        let parsed = language.outline(draft, cards)?;
        let source = cards.game.value(draft, Role::Effect);
        Ok(self.outline.clone().filter(|outline| outline.to_string() == source).unwrap_or(parsed))
    }

    pub(super) fn edit_effect(&mut self, edit: OutlineEdit, context: &Context) -> Result<()> {
        let cards = &context.cards;
        let Some((language, field)) =
            context.effect_language().zip(cards.game.field_with(Role::Effect))
        else {
            return Ok(());
        };
        let draft = self.draft(cards);
        let Some(edited) = self.outline(language, &draft, cards)?.edited(edit) else {
            return Ok(());
        };
        let outline = language.completed(edited, &draft, cards)?;
        self.typed.insert(field.id.clone(), outline.to_string());
        self.outline = Some(outline);
        Ok(())
    }

    pub(super) fn effect<'a>(
        &'a self,
        language: &'static dyn EffectLanguage,
        field: &Field,
        draft: &Card,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let cards = &*context.cards;
        let has_source = !self.typed(&field.id).trim().is_empty();
        if !has_source && !language.takes_effects(draft, cards) {
            let has_type = !cards.game.value(draft, Role::Type).is_empty();
            let why =
                if has_type { tr!("effect.not-for-this-type") } else { tr!("effect.choose-type") };
            return container(small(why)).padding(iced::padding::top(4)).into();
        }
        let outline = self.outline(language, draft, cards);
        let sentences = language.in_words(draft, cards).unwrap_or_default();
        let menus = Menus { language, cards, kinds: &self.simple_queries };
        let start = match &outline {
            Ok(_) => chip(tr!("effect.add"), false, Message::Effect(OutlineEdit::AddClause)),
            Err(_) => chip(
                tr!("effect.start-again"),
                false,
                Message::Typed(field.id.clone(), String::new()),
            ),
        };
        let source = (self.shows_source || outline.is_err())
            .then(|| self.entry(&field.id, tr!("window.effect-hint")).id("card-effect"));
        let buttons = hstack![
            start,
            spacer(),
            chip(tr!("effect.source"), self.shows_source, Message::ShowSource(!self.shows_source))
        ];
        let clauses =
            outline.map(|outline| menus.clauses(&outline, &sentences)).unwrap_or_default();
        // The source comes first, so that its box keeps the focus as the menus come and go.
        vstack![container(source), column(clauses).spacing(TIGHT), buttons].spacing(TIGHT).into()
    }
}
