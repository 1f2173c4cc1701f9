//! Sentences for learners, kept as data so that the page can show them in any language.

use std::collections::BTreeMap;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use serde::{Deserialize, Serialize};

/// A Fluent message id with its arguments. Build one with [`phrase!`](crate::phrase!).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct Phrase {
    pub id: String,
    pub args: BTreeMap<String, Argument>,
}

/// Numbers stay numbers so that plural rules can choose on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Argument {
    Number(f64),
    Text(String),
}

macro_rules! arguments_from {
    ($($source:ty => $convert:expr),*) => {$(
        impl From<$source> for Argument {
            fn from(value: $source) -> Self {
                $convert(value)
            }
        }
    )*};
}

arguments_from!(
    f64 => Self::Number,
    u32 => |count: u32| Self::Number(count.into()),
    usize => |count| Self::Number(count as f64),
    String => Self::Text,
    &String => |text: &String| Self::Text(text.clone()),
    &str => |text: &str| Self::Text(text.into())
);

/// `phrase!("test-timeout", seconds = 5.0)`
#[macro_export]
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::phrase::Phrase {
            id: $id.into(),
            args: [$((stringify!($name).to_owned(), $value.into())),*].into(),
        }
    };
}

/// The messages of one language.
pub struct Catalog(FluentBundle<FluentResource>);

impl Catalog {
    /// Later sources override earlier ones. An entry that does not parse is left out.
    pub fn new(language: &str, sources: impl IntoIterator<Item = String>) -> Self {
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap_or_default()]);
        // Isolation marks would end up in results that hosts store and compare.
        bundle.set_use_isolating(false);
        for source in sources {
            let resource = FluentResource::try_new(source).unwrap_or_else(|(partial, _)| partial);
            bundle.add_resource_overriding(resource);
        }
        Self(bundle)
    }

    /// `None` if this language lacks the message.
    pub fn render(&self, phrase: &Phrase) -> Option<String> {
        let pattern = self.0.get_message(&phrase.id)?.value()?;
        let mut args = FluentArgs::new();
        for (name, value) in &phrase.args {
            match value {
                Argument::Number(number) => args.set(name.as_str(), *number),
                Argument::Text(text) => args.set(name.as_str(), text.as_str()),
            }
        }
        Some(self.0.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned())
    }
}

const ENGLISH_SOURCES: [&str; 3] = [
    include_str!("../../../assets/locales/en/grader.ftl"),
    include_str!("../../../assets/locales/en/rules.ftl"),
    include_str!("../../../assets/locales/en/explanations.ftl"),
];

thread_local! {
    static ENGLISH: Catalog = Catalog::new("en", ENGLISH_SOURCES.map(String::from));
}

impl Phrase {
    /// The sentence that results carry in their `message` fields.
    pub fn english(&self) -> String {
        let rendered = ENGLISH.with(|catalog| catalog.render(self));
        debug_assert!(rendered.is_some(), "no English message `{}`", self.id);
        rendered.unwrap_or_else(|| self.id.clone())
    }
}
