//! `/tasks/worksheet`: the same questions for a whole class, with different puzzles for each name.

use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::draw::{FamilyField, INDICES, Seed, SeriesFields, TaskItem, TaskSeed};
use super::names::{self, name_key};
use super::task::TaskFamily;
use crate::api::{At, Context, DocumentOr, Items, Problem, Value};
use crate::domain::budget::{Budget, Exhausted};
use crate::domain::draw::Draw;
use crate::domain::hackenbush::{Play, Rules};
use crate::domain::hanoi::Variant;
use crate::domain::tasks::{Series, Task, TaskError};
use crate::domain::worksheet::{self, Page, Question};

const MOST_QUESTIONS: usize = 50;
const MOST_TASKS: usize = 10_000;
/// How often a puzzle that is already on the sheet is drawn again.
const REDRAWS: usize = 20;

crate::fields! {
    pub struct WorksheetFields {
        /// At most 50, in order. Each has a `family`, and as in `/tasks` a `level` and options.
        #[schema(value_type = Vec<WorksheetQuestion>)]
        questions: Items,
        /// At most 2,000. Case and spacing do not tell two apart.
        #[schema(value_type = WorksheetNames)]
        names: Value,
        /// With a name, it picks that student's puzzles.
        #[schema(value_type = TaskSeed)]
        seed: Seed = Seed("0".to_owned()),
        /// The heading of each sheet.
        title: String = "Worksheet".to_owned(),
        /// True gives the answers and worked solutions instead.
        key: bool = false,
        /// A page to print, or the tasks as data.
        format: WorksheetFormat = WorksheetFormat::Html,
    }
}

crate::fields! {
    /// A kind of task, with the fields of `/tasks`.
    #[expect(dead_code, reason = "it refuses other fields, and `SeriesFields` reads these")]
    struct WorksheetQuestion {
        /// The family to draw from.
        family: TaskFamily,
        /// From 1 to 10. By default 3.
        #[schema(value_type = Option<u8>, minimum = 1, maximum = 10, example = 2)]
        level: Option<Value>,
        /// For Hanoi.
        variant: Option<Variant>,
        /// For Hanoi.
        #[schema(value_type = Option<u8>, minimum = 3, maximum = 16, example = 3)]
        pegs: Option<Value>,
        /// For `hackenbush_move`.
        rules: Option<Rules>,
        /// For `hackenbush_move`.
        play: Option<Play>,
    }
}

/// A list, or text with a name a line.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(example = json!(["Ada", "Émile"]))]
#[expect(dead_code, reason = "describes the forms that `names::read` reads")]
enum WorksheetNames {
    List(Vec<String>),
    Text(String),
}

crate::words! {
    /// What a worksheet is given as.
    enum WorksheetFormat as "WorksheetFormat" {
        Html = "html",
        Json = "json",
    }
}

/// Every student's tasks.
#[derive(Serialize, ToSchema)]
pub struct Worksheets {
    /// In the order of `names`.
    sheets: Vec<Worksheet>,
}

/// One student's tasks.
#[derive(Serialize, ToSchema)]
struct Worksheet {
    /// As it was given, trimmed.
    #[schema(example = "Ada")]
    name: String,
    /// One for each question, as in `/tasks`.
    tasks: Vec<TaskItem>,
}

/// A task, with its family and its index in its series.
type SheetEntry = (TaskFamily, u64, Box<dyn Task>);

pub fn worksheet(
    fields: WorksheetFields,
    context: &Context,
) -> Result<DocumentOr<Worksheets>, Problem> {
    let mut questions = questions(fields.questions, context).at("questions")?;
    let names = names::read(&fields.names, &context.budget).at("names")?;
    let mut page = Page::new(names::line(&fields.title).at("title")?, fields.key);
    if names.len() * questions.len() > MOST_TASKS {
        let detail = format_args!(
            "the limit is {MOST_TASKS} questions on all the sheets together; take fewer names at a time"
        );
        return Err(Problem::limit_exceeded(detail).at("names"));
    }
    let (budget, mut sheets) = (&context.budget, Vec::new());
    budget.spend(10 * (names.len() * fields.seed.0.len()) as u64)?;
    let too_hard = |of| Problem::budget_exceeded(of, "take fewer names at a time, or lower levels");
    for name in names {
        let drawn = draw(&mut questions, &fields.seed.0, &name, budget).map_err(too_hard)?;
        if fields.format == WorksheetFormat::Json {
            let item = |(family, index, task): SheetEntry| {
                TaskItem::new(family, index, &*task, fields.key, budget)
            };
            let tasks = drawn.into_iter().map(item).collect::<Result<Vec<_>, _>>()?;
            budget.reserve(tasks.iter().map(TaskItem::size).sum())?;
            sheets.push(Worksheet { name, tasks });
        } else {
            let articles = articles(&drawn, fields.key, budget).map_err(|error| match error {
                TaskError::Exhausted(of) => too_hard(of),
                other => other.into(),
            })?;
            budget.reserve(articles.len())?;
            page.sheet(&name, &articles);
            context.check_answer_size(page.size(), "take fewer names at a time")?;
        }
    }
    Ok(match fields.format {
        WorksheetFormat::Html => DocumentOr::Document(page.into_html()),
        WorksheetFormat::Json => DocumentOr::Answer(Worksheets { sheets }),
    })
}

fn questions(items: Items, context: &Context) -> Result<Vec<(TaskFamily, Series)>, Problem> {
    match items.clone().take(MOST_QUESTIONS + 1).count() {
        0 => {
            return Err(Problem::invalid(
                "there are no questions; give at least one",
            ));
        }
        1..=MOST_QUESTIONS => {}
        _ => {
            let detail = format_args!("the limit is {MOST_QUESTIONS} questions; give fewer");
            return Err(Problem::limit_exceeded(detail));
        }
    }
    let read = |question: Value| {
        let WorksheetQuestion { family, .. } = question.fields()?;
        let (_, fields): (FamilyField, SeriesFields) = question.fields()?;
        Ok((family, fields.series(family, context)?))
    };
    let read = items.enumerate().map(|(index, it)| read(it).at(index));
    read.collect()
}

/// One student's tasks. Saved requests depend on how they are drawn, so that must not change.
fn draw(
    questions: &mut [(TaskFamily, Series)],
    seed: &str,
    name: &str,
    budget: &Budget,
) -> Result<Vec<SheetEntry>, Exhausted> {
    let key = Sha256::digest(format!("{}\n{seed}", name_key(name))).into();
    let (mut drawn, mut prompts) = (Vec::new(), Vec::new());
    for (number, (family, series)) in (0..).zip(questions) {
        let mut indices = Draw::keyed(key, number);
        for redraws_left in (0..=REDRAWS).rev() {
            budget.spend(20_000)?;
            let index = indices.below(INDICES);
            let Some(task) = series.task(index, budget)? else {
                continue;
            };
            let prompt = task.prompt();
            if redraws_left == 0 || !prompts.contains(&prompt) {
                prompts.push(prompt);
                drawn.push((*family, index, task));
                break;
            }
        }
    }
    Ok(drawn)
}

fn articles(drawn: &[SheetEntry], is_key: bool, budget: &Budget) -> Result<String, TaskError> {
    let article = |(number, (family, _, task)): (usize, &SheetEntry)| {
        budget.spend(50_000)?;
        let question = Question::new(family.0, task.puzzle(), budget)?;
        Ok(match is_key {
            true => worksheet::solved(
                number,
                &question,
                &worksheet::answer(family.0, &**task, budget)?,
                &task.working(budget)?.into_lines().join("\n"),
            ),
            false => worksheet::posed(number, &question),
        })
    };
    (1..).zip(drawn).map(article).collect()
}
