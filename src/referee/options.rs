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
}

impl OptionSpec {
    pub fn new<const N: usize>(id: &str, name: Text, values: [(&str, Text); N]) -> Self {
        Self { id: id.into(), name, values: values.map(|(id, name)| (id.into(), name)).into() }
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
