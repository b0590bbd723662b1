//! `tripos grade --worksheet`: marks a class's table of responses against its sheets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::csv_rows::{self, CsvHeading};
use super::files;
use super::grader::score;
use super::marks::{NOT_GRADED, Score, short_decimal};
use super::row::Row;
use super::table::{Cells, TableWriter};
use crate::api::input::{Body, MAX_DEPTH, object};
use crate::api::{Problem, Request, Value, quoted};
use crate::cli::input::{self, cannot_read};
use crate::cli::output::{Failure, print_beside};
use crate::domain::text::excerpt;
use crate::engine::Engine;
use crate::routes::name_key;

const NAME: &str = "name";
/// Without it, Excel reads a CSV file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

struct Sheet {
    name: String,
    tasks: Vec<Value>,
}

/// A row of the table: where it is, and its reply to each question that has a column.
struct Response {
    place: String,
    replies: Vec<Option<Value>>,
}

struct Class {
    sheets: Vec<Sheet>,
    /// For each sheet, the rows that have its name.
    responses: Vec<Vec<Response>>,
    /// The other rows: the name as written, and why it has no sheet.
    strays: Vec<(String, String)>,
}

pub fn run(
    engine: &Engine,
    request: &PathBuf,
    tables: Vec<files::File>,
    is_csv: bool,
    is_summary: bool,
) -> Result<(), Failure> {
    let sheets = sheets(engine, request)?;
    let mut class = Class {
        responses: sheets.iter().map(|_| Vec::new()).collect(),
        strays: Vec::new(),
        sheets,
    };
    for (path, problem) in tables {
        problem.map_or_else(|| class.read(&path, engine), Err)?;
    }

    let (mut rows, mut totals) = (Vec::new(), Vec::new());
    for (sheet, responses) in class.sheets.iter().zip(&class.responses) {
        let marks = marks(engine, sheet, responses);
        totals.push(total(&sheet.name, &marks));
        rows.extend((1..).zip(&marks).map(|(question, mark)| {
            let cells = Cells::default()
                .with(NAME, &sheet.name)
                .with("question", question);
            match mark {
                Ok(score) => score.cells(cells),
                Err(why) => cells.with("result", NOT_GRADED).with("feedback", why),
            }
        }));
    }
    for (name, why) in &class.strays {
        let cells = || Cells::default().with(NAME, name);
        rows.push(cells().with("result", NOT_GRADED).with("feedback", why));
        totals.push(cells().with(NOT_GRADED, why));
    }

    let mut tables = Vec::new();
    if !is_summary {
        let columns = vec![NAME, "question", "score", "result", "feedback"];
        tables.push(TableWriter::new(columns, is_csv).page(&rows)?);
    }
    if is_summary || !is_csv {
        let columns = vec![NAME, "score", "out_of", NOT_GRADED];
        tables.push(TableWriter::new(columns, is_csv).page(&totals)?);
    }
    let start = if is_csv { BYTE_ORDER_MARK } else { "" };
    let text = [start.as_bytes(), &tables.join(&b'\n')].concat();
    Ok(print_beside(&ProgressBar::hidden(), &text)?)
}

/// Draws the sheets of a saved request again, as JSON whatever its `format` and `key`.
fn sheets(engine: &Engine, path: &PathBuf) -> Result<Vec<Sheet>, Problem> {
    let request = object(input::body(Some(path), engine.limits())?, MAX_DEPTH);
    let request = request.map_err(|problem| cannot_read(path, problem))?;
    let members = request
        .members()?
        .filter(|(name, _)| name != "format" && name != "key");
    let members = members.map(|(name, value)| (name.into_owned(), value));
    let members = members.chain([("format".into(), Value::string("json"))]);
    let answer = engine.answer("/tasks/worksheet", &Request::of_named(members, Body::None))?;
    let list = |of: &Value, name| of.member(name)?.items().ok();
    let sheet = |sheet: Value| {
        let tasks = list(&sheet, "tasks")?.map(|item| item.member("task"));
        Some(Sheet {
            name: sheet.member("name")?.read().ok()?,
            tasks: tasks.collect::<Option<_>>()?,
        })
    };
    let sheets = list(&object(answer.into(), MAX_DEPTH)?, "sheets");
    (sheets.and_then(|sheets| sheets.map(sheet).collect())).ok_or_else(Problem::internal)
}

impl Class {
    fn read(&mut self, path: &Path, engine: &Engine) -> Result<(), Problem> {
        let (head, text) = files::open(path, &ProgressBar::hidden())?;
        let questions = self.sheets.first().map_or(0, |sheet| sheet.tasks.len());
        let heading = CsvHeading::find(&head, |keys, _| {
            let is_question =
                |key: &String| question_of(key).is_some_and(|number| number <= questions);
            keys.iter().any(|key| key == NAME) && keys.iter().any(is_question)
        });
        let lacking =
            "it needs a column headed name, and one for each question, headed 1, 2 and so on";
        let heading = heading.ok_or_else(|| cannot_read(path, lacking))?;
        let columns = columns(&heading.keys, questions).map_err(|why| cannot_read(path, why))?;
        let names = self.sheets.iter().map(|sheet| name_key(&sheet.name));
        let by_name: HashMap<_, usize> = names.zip(0..).collect();

        for (number, row) in csv_rows::rows(text, heading, engine.limits().max_body) {
            let place = format!("{}:{number}", path.display());
            match row {
                Err(problem) => self
                    .strays
                    .push((String::new(), format!("{place}: {problem}"))),
                Ok(row) => {
                    let name = row.get(NAME).map_or("", Value::source);
                    match by_name.get(&name_key(name)) {
                        Some(&sheet) => self.responses[sheet].push(Response {
                            replies: columns
                                .iter()
                                .map(|column| Some(reply(&row, (*column)?)))
                                .collect(),
                            place,
                        }),
                        None => self
                            .strays
                            .push((name.into(), self.why_unknown(name, &place))),
                    }
                }
            }
        }
        Ok(())
    }

    fn why_unknown(&self, name: &str, place: &str) -> String {
        if name.is_empty() {
            return format!("{place} has no name");
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return format!("the name at {place} is not UTF-8; save the file as UTF-8");
        }
        let written = name_key(&excerpt(name));
        let likeness = |sheet: &Sheet| strsim::jaro_winkler(&written, &name_key(&sheet.name));
        let nearest = self
            .sheets
            .iter()
            .map(|sheet| (likeness(sheet), &sheet.name));
        let nearest = nearest.max_by(|a, b| a.0.total_cmp(&b.0));
        let nearest = quoted(nearest.map_or("", |(_, name)| name));
        format!("no sheet has the name at {place}; the nearest is {nearest}")
    }
}

/// The number that a heading such as `1`, `Q1` or `1. What is…` begins with. A quiz in Google
/// Forms repeats each heading for its own score and feedback.
fn question_of(key: &str) -> Option<usize> {
    let rest = ["question_", "question", "q_", "q.", "q", ""]
        .iter()
        .find_map(|word| key.strip_prefix(word))?;
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_other = after.starts_with(char::is_alphabetic)
        || after.ends_with("[score]")
        || after.ends_with("[feedback]");
    let number = rest[..rest.len() - after.len()].parse().ok();
    number.filter(|&number| number > 0 && !is_other)
}

/// The column of each question, if it has one.
fn columns(keys: &[String], questions: usize) -> Result<Vec<Option<usize>>, String> {
    if keys.iter().filter(|&key| key == NAME).count() > 1 {
        return Err("two columns are headed name; rename one".into());
    }
    let column = |question| {
        let mut found =
            (0..keys.len()).filter(|&column| question_of(&keys[column]) == Some(question));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(format!(
                "columns {} and {} are both headed as question {question}; rename one",
                one + 1,
                other + 1
            )),
            (only, _) => Ok(only),
        }
    };
    (1..=questions).map(column).collect()
}

fn reply(row: &Row, column: usize) -> Value {
    let cell = row.0.get(column).and_then(|(_, cell)| cell.as_ref());
    Value::string(cell.map_or("", Value::source))
}

/// A mark for each question, or why it has none.
fn marks(engine: &Engine, sheet: &Sheet, responses: &[Response]) -> Vec<Result<Score, String>> {
    let mark = |(index, task): (usize, &Value)| match responses {
        [] => Err("did not answer: no row has this name".to_owned()),
        [Response { replies, .. }] => {
            let reply = replies[index].clone();
            let reply = reply
                .ok_or_else(|| format!("the table has no column for question {}", index + 1))?;
            score(engine, task.clone(), reply).map_err(|problem| problem.to_string())
        }
        [one, other, ..] => Err(format!(
            "answered twice, at {} and {}; keep one row",
            one.place, other.place
        )),
    };
    sheet.tasks.iter().enumerate().map(mark).collect()
}

fn total(name: &str, marks: &[Result<Score, String>]) -> Cells {
    let sum = marks
        .iter()
        .flatten()
        .map(|mark| mark.score)
        .reduce(|sum, score| sum + score);
    (Cells::default().with(NAME, name))
        .with_any("score", sum.map(short_decimal))
        .with("out_of", marks.len())
        .with_any(
            NOT_GRADED,
            marks.iter().find_map(|mark| mark.as_ref().err()),
        )
}
