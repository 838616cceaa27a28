//! Moves as text: a word, then the move's parts, such as `stack 12 0`.

use super::{CardIndex, Seat};

/// A part of a move that is written as one word.
pub trait NotationWord: Sized {
    fn write(&self) -> String;
    fn read(word: &str) -> Option<Self>;
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl NotationWord for $kind {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(word: &str) -> Option<Self> {
                word.parse().ok()
            }
        }
    )*};
}

numbers!(u8, usize);

impl NotationWord for CardIndex {
    fn write(&self) -> String {
        self.0.to_string()
    }

    fn read(word: &str) -> Option<Self> {
        word.parse().ok().map(Self)
    }
}

impl<T: NotationWord> NotationWord for Option<T> {
    fn write(&self) -> String {
        self.as_ref().map_or_else(|| "-".into(), T::write)
    }

    fn read(word: &str) -> Option<Self> {
        if word == "-" { Some(None) } else { T::read(word).map(Some) }
    }
}

/// Gives each variant of a plain enum a word: `words!(Seat: A = "a", B = "b")`.
macro_rules! words {
    ($name:ident: $($variant:ident = $word:literal),+ $(,)?) => {
        impl $crate::referee::NotationWord for $name {
            fn write(&self) -> String {
                match self { $(Self::$variant => $word),+ }.into()
            }

            fn read(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)+ _ => None }
            }
        }
    };
}

words!(Seat: A = "a", B = "b");

/// Declares a game's `Move`, with its printer and parser.
macro_rules! moves {
    ($($(#[$doc:meta])* $variant:ident $({ $($part:ident: $kind:ty),+ })? = $word:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Move {
            $($(#[$doc])* $variant $({ $($part: $kind),+ })?,)+
        }

        impl std::fmt::Display for Move {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self {$(
                    Self::$variant $({ $($part),+ })? => {
                        f.write_str($word)?;
                        $($(write!(f, " {}", $crate::referee::NotationWord::write($part))?;)+)?
                    }
                )+}
                Ok(())
            }
        }

        impl std::str::FromStr for Move {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                let mut words = text.split_whitespace();
                let choice = match words.next() {
                    $(Some($word) => Self::$variant $({
                        $($part: words.next().and_then($crate::referee::NotationWord::read).ok_or(())?),+
                    })?,)+
                    _ => return Err(()),
                };
                if words.next().is_none() { Ok(choice) } else { Err(()) }
            }
        }
    };
}

pub(crate) use {moves, words};
