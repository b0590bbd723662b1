//! A route as a command.

use std::io::{BufWriter, Write, stdout};

use clap::{ArgMatches, Command};

use super::flags::{self, ABOUT_LIMITS, flag_name, shell_word};
use super::input::{self, file_argument};
use super::output::{self, Failure};
use crate::api::input::Body;
use crate::api::{Operation, Problem, Reply, Request, Route, error_line};
use crate::engine::{Engine, Stream};

/// Argument ids. The space keeps them from clashing with a field's name.
const JSON: &str = "json file";
const TEXT: &str = "text file";

pub fn command(name: &'static str, operation: &Operation) -> Command {
    let route = &operation.route;
    let json = (file_argument(JSON).long("json"))
        .help("A JSON object of more fields, or - to read it from standard input");
    let text =
        (file_argument(TEXT).conflicts_with(JSON)).help("The text [default: standard input]");
    let mut about = route.summary.to_owned();
    if route.description != route.summary {
        about += &format!("\n\n{}", route.description.trim());
    }
    Command::new(name)
        .about(route.summary)
        .before_help(about)
        .help_template("{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
        .args(operation.fields().iter().map(flags::flag))
        .arg(json)
        .args(operation.takes_text().then_some(text))
        .after_help(format!("{ABOUT_LIMITS}\n\nExample:\n  {}", example(route)))
}

fn example(route: &Route) -> String {
    let mut words = Vec::new();
    if let Some(text) = route.text_example {
        let format = (text.replace('\\', r"\\").replace('%', "%%")).replace('\n', r"\n");
        words.push(format!("printf {} |", shell_word(&format.into())));
    }
    words.extend(
        ["tripos"]
            .into_iter()
            .chain(route.words())
            .map(String::from),
    );
    let fields = route.example.as_object().into_iter().flatten();
    let flags = fields.map(|(name, value)| format!("--{} {}", flag_name(name), shell_word(value)));
    let parts = Vec::from_iter([words.join(" ")].into_iter().chain(flags));
    // Help is wrapped at its spaces, which would cut a long command in two.
    let is_long = parts.join(" ").len() > 76;
    parts.join(if is_long { " \\\n    " } else { " " })
}

pub fn run(engine: &Engine, operation: &Operation, matches: &ArgMatches) -> Result<(), Failure> {
    let names = operation.fields().into_iter().map(|field| field.name);
    let body = match matches.get_one(JSON) {
        Some(file) => Body::Fields(input::body(Some(file), engine.limits())?),
        None if operation.takes_text() => {
            Body::Raw(input::body(matches.get_one(TEXT), engine.limits())?)
        }
        None => Body::None,
    };
    let request = Request::of_named(flags::given(names, matches), body);
    if operation.is_stream() {
        return print_stream(engine.open(operation.route.path, &request)?);
    }
    match engine.reply(operation.route.path, &request)? {
        Reply::Answer(json) => Ok(output::print_answer(json)?),
        Reply::Document(document) => Ok(stdout().write_all(document.content.as_bytes())?),
        Reply::Stream(_) => Err(Problem::internal().into()),
    }
}

fn print_stream(mut stream: Stream) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(64 << 10, stdout().lock());
    while let Some(lines) = stream.next_lines() {
        match lines {
            Ok(lines) => out.write_all(lines)?,
            Err(problem) => {
                // Without its last line, a saved stream would seem to be cut off.
                out.write_all(&error_line(problem.clone()))?;
                out.flush()?;
                return Err(problem.into());
            }
        }
        if !stream.is_ready() {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}
