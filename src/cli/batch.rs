//! `tripos batch`.

use std::io::{self, BufRead, Read};
use std::iter::from_fn;

use bytes::Bytes;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::flags::{self, ABOUT_LIMITS};
use super::input::{self, Text, cannot_read, file_argument};
use super::output::{Failure, print_beside, progress};
use super::parallel::map_in_order;
use crate::api::batch::{self, Batch, BatchResult};
use crate::api::input::Body;
use crate::api::{Problem, Request, error_line};
use crate::engine::Engine;

const EXAMPLE: &str =
    r#"echo '{"id":1,"path":"/candy","body":{"candies":[4,2,10]}}' | tripos batch"#;

pub fn command() -> Command {
    let file = file_argument("file").help(
        "A JSON object a line, with the `path` of a route that takes JSON and is not a stream, \
         its `body`, and perhaps an `id` [default: standard input]",
    );
    let limit = (Arg::new("limit").long("limit").value_name("N"))
        .action(ArgAction::Append)
        .help("Answers at most this many");
    Command::new("batch")
        .about("Answer a request a line, on every core and in order")
        .args([file, limit])
        .after_help(format!("{ABOUT_LIMITS}\n\nExample:\n  {EXAMPLE}"))
}

pub fn run(engine: Engine, matches: &ArgMatches) -> Result<(), Failure> {
    let request = Request::of_named(flags::given(["limit".into()], matches), Body::None);
    let limit = engine
        .compute(|context| Batch::read(&request, context))?
        .limit;
    let path = input::or_standard_input(matches.get_one("file"));
    let (bar, max_body) = (progress(input::size(path)), engine.limits().max_body);
    let mut text = input::stream(path, &bar).map_err(|error| cannot_read(path, error))?;
    let lines = (1..).zip(from_fn(move || next_line(&mut text, max_body).transpose()));
    let lines = lines.filter(|(_, line)| !matches!(line, Ok(Ok(line)) if batch::is_blank(line)));
    // One line past the limit is taken, only to learn that the batch is incomplete.
    let results = map_in_order((0..=limit).zip(lines), move |(index, (number, line))| {
        line.map(|line| (index < limit).then(|| answer(&engine, number, line)))
    });

    print_beside(&bar, &batch::start_line())?;
    let (mut count, mut complete) = (0, true);
    for result in results {
        match result.map_err(|error| cannot_read(path, error)) {
            Ok(Some(result)) => {
                print_beside(&bar, &result)?;
                count += 1;
            }
            Ok(None) => complete = false,
            Err(problem) => {
                bar.finish_and_clear();
                print_beside(&bar, &error_line(problem.clone()))?;
                return Err(problem.into());
            }
        }
    }
    bar.finish_and_clear();
    Ok(print_beside(&bar, &batch::end_line(count, complete))?)
}

/// The next line. One that is too long is a problem, and reading goes on after it.
fn next_line(text: &mut Text, max_body: usize) -> io::Result<Option<Result<Bytes, Problem>>> {
    let (mut line, most) = (Vec::new(), (max_body as u64).saturating_add(1));
    if text.take(most).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > max_body && !line.ends_with(b"\n") {
        text.skip_until(b'\n')?;
        return Ok(Some(Err(input::too_large("the line", max_body))));
    }
    line.truncate(line.trim_ascii_end().len());
    Ok(Some(Ok(line.into())))
}

fn answer(engine: &Engine, number: u64, line: Result<Bytes, Problem>) -> Vec<u8> {
    let (id, call) = match line {
        Ok(line) => batch::read_line(engine.table(), line),
        Err(problem) => (None, Err(problem)),
    };
    let outcome = call.and_then(|(asked, request)| engine.answer(asked.route.path, &request));
    let result = BatchResult::new(number, id, outcome.map(Bytes::from));
    result.encode().concat()
}
