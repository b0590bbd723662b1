//! Fields as flags. Their values are read by the same rules as a query's.

use clap::{Arg, ArgAction, ArgMatches};
use serde_json::Value as Json;

use crate::api::Value;
use crate::api::openapi::{FieldSummary, query_text};

pub const ABOUT_LIMITS: &str =
    "The limits on one request in `tripos serve --help`, such as --budget, apply here too.";

pub fn flag_name(field: &str) -> String {
    field.replace('_', "-")
}

/// clap accepts a missing or repeated flag, so that the route reports it as it does over HTTP.
pub fn flag(field: &FieldSummary) -> Arg {
    let flag = (Arg::new(field.name.clone()).long(flag_name(&field.name)))
        .aliases(field.name.contains('_').then(|| field.name.clone()))
        .action(ArgAction::Append)
        .help_heading("Fields")
        .help(help(field));
    if field.is_switch() {
        let flag = flag.num_args(0..=1).default_missing_value("true");
        return flag.value_name("BOOL");
    }
    let value_name = match &field.types.names[..] {
        [only] if only == "integer" => "N".to_owned(),
        _ if !field.words.is_empty() => "WORD".to_owned(),
        _ => field.name.to_uppercase(),
    };
    flag.value_name(value_name).allow_hyphen_values(true)
}

fn help(field: &FieldSummary) -> String {
    let mut help = field.descriptions.join(" ");
    if !field.words.is_empty() {
        let words: Vec<_> = field.words.iter().map(query_text).collect();
        help += &format!(" [one of: {}]", words.join(", "));
    }
    if field.is_required {
        help += " [required]";
    }
    match (&field.default, &field.example) {
        (Some(default), _) => format!("{help} [default: {}]", shell_word(default)),
        (None, Some(example)) => format!("{help} [example: {}]", shell_word(example)),
        (None, None) => help,
    }
}

/// The flags that were given, as names of fields with their values.
pub fn given(
    names: impl IntoIterator<Item = String>,
    matches: &ArgMatches,
) -> Vec<(String, Value)> {
    let values = |name: String| {
        let values = matches.get_many::<String>(&name).into_iter().flatten();
        values.map(move |value| (name.clone(), Value::query_text(value.as_str().into())))
    };
    names.into_iter().flat_map(values).collect()
}

/// A value as one types it in a POSIX shell.
pub fn shell_word(value: &Json) -> String {
    let text = query_text(value);
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_,./:".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text;
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
