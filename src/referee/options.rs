//! Rules that people may play in more than one way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Result, Text, bail};

#[derive(Debug, Clone)]
pub struct OptionSpec {
    pub id: String,
    pub name: Text,
    /// Each value's id and name. The first is the default.
    pub values: Vec<(String, Text)>,
    /// What was played before the option existed or its default changed, if that differs.
    pub former: Option<&'static str>,
}

impl OptionSpec {
    pub fn new<const N: usize>(id: &str, name: Text, values: [(&str, Text); N]) -> Self {
        Self {
            id: id.into(),
            name,
            values: values.map(|(id, name)| (id.into(), name)).into(),
            former: None,
        }
    }

    pub fn formerly(self, value: &'static str) -> Self {
        Self { former: Some(value), ..self }
    }

    /// Options that matter only against the goldfish say so in their ids.
    pub fn is_for_the_goldfish(&self) -> bool {
        self.id.starts_with("goldfish-")
    }

    pub fn value_ids(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|(id, _)| id.as_str())
    }
}

/// The values chosen, by the ids of their options.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(pub BTreeMap<String, String>);

impl Options {
    /// The position of the chosen value among the option's values.
    pub fn chosen(&self, spec: &OptionSpec) -> usize {
        let chosen = self.0.get(&spec.id);
        spec.values.iter().position(|(id, _)| Some(id) == chosen).unwrap_or(0)
    }

    /// The id of the chosen value.
    pub fn value<'a>(&self, spec: &'a OptionSpec) -> &'a str {
        spec.value_ids().nth(self.chosen(spec)).unwrap_or_default()
    }

    /// Writes out every option, so that a replay does not depend on today's defaults.
    pub fn state_defaults(&mut self, specs: &[OptionSpec]) {
        for spec in specs {
            self.0.insert(spec.id.clone(), self.value(spec).to_owned());
        }
    }

    /// Gives an older replay the rules under which it was played.
    pub fn state_former_values(&mut self, specs: &[OptionSpec]) {
        for spec in specs {
            if let Some(former) = spec.former {
                self.0.entry(spec.id.clone()).or_insert_with(|| former.into());
            }
        }
    }

    pub fn set(&mut self, specs: &[OptionSpec], id: &str, value: &str) -> Result<()> {
        if !specs.iter().any(|spec| spec.id == id && spec.value_ids().any(|known| known == value)) {
            let spell = |spec: &OptionSpec| {
                format!("{}={}", spec.id, spec.value_ids().collect::<Vec<_>>().join("|"))
            };
            bail!(
                "table.bad-option",
                option = format!("{id}={value}"),
                known = Text::list(specs.iter().map(spell))
            );
        }
        self.0.insert(id.to_owned(), value.to_owned());
        Ok(())
    }
}
