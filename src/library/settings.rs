//! Settings, which are outside the undo history.

use super::Settings;
use crate::model::{Lang, Result, Text, msg};

/// Choices that hold for every game, in the window and on the command line alike.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The system's, if not set.
    pub language: Option<Lang>,
    pub hide_practice: bool,
}

/// The system's language, if we speak it.
pub fn system_language() -> Lang {
    sys_locale::get_locales().find_map(|tag| Lang::from_tag(&tag)).unwrap_or(Lang::En)
}

impl Settings<'_> {
    pub fn get<T: serde::de::DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        Ok(self.library.store.setting(key)?.unwrap_or_default())
    }

    /// For a setting that holds the user's work. If some of its fields cannot be read, the others still
    /// are, the whole goes to a file, and the text says where.
    pub fn get_in_parts<T>(&self, key: &str) -> Result<(T, Option<Text>)>
    where
        T: serde::de::DeserializeOwned + serde::Serialize + Default,
    {
        let Some(json) = self.library.store.setting_json(key)? else {
            return Ok((T::default(), None));
        };
        if let Ok(whole) = serde_json::from_str(&json) {
            return Ok((whole, None));
        }
        let file = self.library.store.keep_unreadable(key, &json)?;
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(&json).unwrap_or_default();
        fields.retain(|name, value| T::deserialize(serde_json::json!({ name: value })).is_ok());
        let readable = T::deserialize(serde_json::Value::from(fields)).unwrap_or_default();
        self.set(key, &readable)?;
        Ok((readable, Some(msg!("store.unreadable-kept", file = file.as_path()))))
    }

    pub fn set(&self, key: &str, value: &impl serde::Serialize) -> Result<()> {
        self.library.store.write_without_undo(|tx| tx.set_setting(key, value))
    }

    pub fn preferences(&self) -> Result<Preferences> {
        self.get("preferences")
    }

    pub fn set_preferences(&self, edit: impl FnOnce(&mut Preferences)) -> Result<()> {
        self.library.store.write_without_undo(|tx| {
            let mut preferences = self.preferences()?;
            edit(&mut preferences);
            tx.set_setting("preferences", &preferences)
        })
    }
}
