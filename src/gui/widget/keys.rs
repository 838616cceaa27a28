//! Keys as shortcuts mean them, on any keyboard layout.

use iced::keyboard::Key;
use iced::keyboard::key::Physical;

/// A letter of another script becomes the Latin one in its place, and a sign is the one that is
/// typed: on a Japanese keyboard `+` is Shift and `;`, and `=` is Shift and `-`.
pub fn meant_key(key: &Key, modified: &Key, physical: Physical) -> Key {
    match (key.to_latin(physical), modified) {
        (Some(letter), _) if letter.is_ascii_alphabetic() => {
            Key::Character(letter.to_string().into())
        }
        (_, Key::Character(_)) => modified.clone(),
        _ => key.clone(),
    }
}

#[cfg(test)]
mod tests {
    use iced::keyboard::key::Code;

    use super::*;

    #[test]
    fn japanese_signs_and_russian_letters_mean_what_they_do_elsewhere() {
        let key = |text: &str| Key::Character(text.into());
        let meant = |plain, typed, code| meant_key(&key(plain), &key(typed), Physical::Code(code));
        assert_eq!(meant(";", "+", Code::Semicolon), key("+"));
        assert_eq!(meant("-", "=", Code::Minus), key("="));
        assert_eq!(meant("я", "я", Code::KeyZ), key("z"));
        assert_eq!(meant("z", "Z", Code::KeyZ), key("z"));
    }
}
