//! Arguments that do not parse. A program that misspells a flag or a command gets the problem that
//! HTTP would give it.

use std::io::{IsTerminal, stderr};

use clap::error::{ContextKind, ErrorKind};

use super::output::Failure;
use crate::api::input::Body;
use crate::api::{Api, Context, Problem, Request, Value, quoted};
use crate::domain::budget::Budget;
use crate::limits::Limits;

pub fn failure(error: clap::Error, api: &Api) -> Failure {
    let words = std::env::args_os().skip(1);
    let words = words.map_while(|word| word.into_string().ok().filter(|w| !w.starts_with('-')));
    let path: String = words.map(|word| format!("/{word}")).collect();
    let misspelt = || misspelt(&error, &path, api).filter(|_| !stderr().is_terminal());
    let problem = stray_value(&error, &path, api).or_else(misspelt);
    problem.map_or(error.into(), Failure::from)
}

/// The problem for a value with no flag, as in `--candies 4 2 10`, where clap takes 2 for a
/// command.
fn stray_value(error: &clap::Error, path: &str, api: &Api) -> Option<Problem> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let could_be_command = |word: &String| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let value = match error.kind() {
        ErrorKind::ArgumentConflict => context(ContextKind::InvalidSubcommand),
        ErrorKind::InvalidSubcommand => {
            context(ContextKind::InvalidSubcommand).filter(|word| !could_be_command(word))
        }
        ErrorKind::UnknownArgument => {
            context(ContextKind::InvalidArg).filter(|word| !word.starts_with('-'))
        }
        _ => None,
    }?;
    let topic = path.split('/').nth(1)?;
    api.topics.iter().find(|&&(name, _)| name == topic)?;
    Some(Problem::invalid(format_args!(
        "expected a flag, found {}; after the command's words, each value follows its own flag, \
         in quotes if it has spaces",
        quoted(&value)
    )))
}

fn misspelt(error: &clap::Error, path: &str, api: &Api) -> Option<Problem> {
    match error.kind() {
        ErrorKind::InvalidSubcommand if !path.is_empty() => Some(api.not_found(path)),
        ErrorKind::UnknownArgument => {
            let flag = error.get(ContextKind::InvalidArg)?.to_string();
            let name = flag.strip_prefix("--")?.replace('-', "_");
            let operation = api.find(path).ok()?;
            let request = Request::of_named([(name, Value::string(""))], Body::None);
            let limits = Limits::default();
            let context = Context::untimed(&limits, Budget::fixed(0, 0));
            operation.run(&request, &context).err()
        }
        _ => None,
    }
}
