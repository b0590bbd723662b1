//! The list of tools. An assistant may load a tool alone, so each description is self-contained.

use std::sync::Arc;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde_json::{Value as Json, json};

use super::call::MOST_ITEMS;
use crate::api::input::TEXT_FIELD;
use crate::api::openapi::FieldSummary;
use crate::api::{Api, Operation};

pub struct Tools {
    tools: Vec<(Tool, Arc<Operation>)>,
    pub(super) instructions: String,
}

impl Tools {
    pub fn new(api: &Api) -> Self {
        let tools = (api.operations.iter())
            .map(|operation| (tool(operation), operation.clone()))
            .collect();
        let topics: Vec<_> = api.topics.iter().map(|&(_, about)| about).collect();
        let instructions = format!(
            "An answer is exact or it is an error that says what to change. {} A tool is named \
             after its route, so /hanoi/moves is hanoi_moves.",
            topics.join(" ")
        );
        Self {
            tools,
            instructions,
        }
    }

    pub(super) fn list(&self) -> Vec<Tool> {
        self.tools.iter().map(|(tool, _)| tool.clone()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<&Arc<Operation>> {
        let (_, operation) = self.tools.iter().find(|(tool, _)| tool.name == name)?;
        Some(operation)
    }
}

fn tool(operation: &Operation) -> Tool {
    let route = &operation.route;
    let name = route.words().collect::<Vec<_>>().join("_");
    let mut description = format!("{}.", route.summary);
    if route.description != route.summary {
        description += &format!(" {}", route.description.trim());
    }
    if operation.is_stream() {
        description += &format!(
            " Gives `lines`: start, items, end. For more items, up to {MOST_ITEMS}, set `limit`."
        );
    }

    let (mut properties, mut required) = (JsonObject::new(), Vec::new());
    let mut said = Vec::new();
    // `budget_ms` is accepted but not listed, since it can only lower the time allowed.
    let is_listed = |field: &FieldSummary| field.name != "budget_ms";
    for field in operation.fields().into_iter().filter(is_listed) {
        properties.insert(field.name.clone(), field_schema(&field, &mut said));
        required.extend(field.is_required.then_some(field.name));
    }
    if let Some(example) = route.text_example {
        let text = json!({"type": "string", "description": "The body.", "examples": [example]});
        properties.insert(TEXT_FIELD.into(), text);
        required.push(TEXT_FIELD.into());
    }
    let mut input = JsonObject::new();
    input.insert("type".into(), "object".into());
    input.insert("properties".into(), properties.into());
    if !required.is_empty() {
        input.insert("required".into(), required.into());
    }
    let hints = ToolAnnotations::new().read_only(true).open_world(false);
    Tool::new(name, description, input).with_annotations(hints)
}

/// `said` holds the sentences used so far, so that a type shared by two fields is described once.
fn field_schema(field: &FieldSummary, said: &mut Vec<String>) -> Json {
    let mut schema = field.types.schema();
    if !field.words.is_empty() {
        schema["enum"] = field.words.clone().into();
    }
    let sentences = field.descriptions.iter().enumerate();
    let new = sentences.filter(|&(index, sentence)| index == 0 || !said.contains(sentence));
    let new: Vec<_> = new.map(|(_, sentence)| sentence.clone()).collect();
    schema["description"] = new.join(" ").into();
    said.extend(new);
    match (&field.default, &field.example) {
        (Some(default), _) => schema["default"] = default.clone(),
        (None, Some(example)) if field.types.names != ["integer"] && field.words.is_empty() => {
            schema["examples"] = json!([example]);
        }
        _ => {}
    }
    schema
}
