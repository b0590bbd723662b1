//! Enums that requests and answers spell as words, such as `normal` and `misere`.

use super::input::{FromValue, Value};
use super::problem::Problem;

/// A type that is read from one of a few words, whatever the case, the surrounding spaces or a
/// grave accent. Implement it with [`words!`](crate::words).
pub trait Word: Sized {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)>;
}

impl<T: Word> FromValue for T {
    fn from_value(value: &Value) -> Result<Self, Problem> {
        let written: String = (value.as_text().unwrap_or_default().trim().chars())
            .take(64)
            .flat_map(char::to_lowercase)
            .filter(|&letter| letter != '\u{300}')
            .map(|letter| if letter == 'è' { 'e' } else { letter })
            .collect();
        let found = T::words().into_iter().find(|(word, _)| *word == written);
        found.map(|(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<_> = T::words().into_iter().map(|(word, _)| word).collect();
            value.expected(&format!("one of {}", words.join(", ")))
        })
    }
}

/// Gives each variant of an enum its word, and perhaps an alias that is only read. The enum can then
/// be a field of a request or of an answer. The doc comment describes its schema. With `enum` before
/// the name, it declares the enum too.
#[doc(hidden)]
#[macro_export]
macro_rules! words {
    ($(#[doc = $doc:literal])* enum $type:ident as $name:literal { $($variant:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, PartialEq)]
        enum $type {
            $($variant,)*
        }

        $crate::words!($(#[doc = $doc])* $type as $name { $($variant = $word,)* });
    };
    (
        $(#[doc = $doc:literal])*
        $type:ident as $name:literal {
            $($variant:ident $(($inner:path))? = $word:literal $(| $alias:literal)?,)*
        }
    ) => {
        impl $crate::api::Word for $type {
            fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
                let spellings = [$((&[$word $(, $alias)?][..], Self::$variant $(($inner))?)),*];
                spellings.into_iter().flat_map(|(words, it)| words.iter().map(move |&word| (word, it)))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(match self {
                    $(Self::$variant $(($inner))? => $word,)*
                })
            }
        }

        $crate::schema!($type as $name, {
            "type": "string",
            "description": ([$($doc),*].map(str::trim).join("\n")),
            "enum": [$($word),*],
            "examples": [([$($word),*][0])],
        });
    };
}
