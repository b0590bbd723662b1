//! `/tasks/worksheet`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::app::{Reply, app};

fn every_family(level: u8) -> Value {
    let families = app().get("/tasks/families").ok()["families"].clone();
    let families = families.as_array().unwrap().iter();
    families
        .map(|it| json!({"family": it["family"], "level": level}))
        .collect()
}

fn ask(names: Value, more: Value) -> Reply {
    let mut fields = json!({"questions": every_family(3), "names": names, "seed": "week 1"});
    (fields.as_object_mut().unwrap()).extend(more.as_object().unwrap().clone());
    app().post("/tasks/worksheet", fields)
}

fn sheets(names: Value, mut more: Value) -> Vec<Value> {
    more["format"] = "json".into();
    ask(names, more).ok()["sheets"].as_array().unwrap().clone()
}

#[test]
fn each_name_has_its_own_puzzles_which_depend_on_no_other() {
    let names = Vec::from_iter((1..=30).map(|number| format!("Student {number}")));
    let class = sheets(json!(names), json!({}));
    for question in 0..5 {
        let puzzles = class
            .iter()
            .map(|sheet| sheet["tasks"][question]["task"].to_string());
        assert_eq!(HashSet::<_>::from_iter(puzzles).len(), 30);
    }
    let alone = |name, more| sheets(json!([name]), more)[0]["tasks"].clone();
    assert_eq!(alone("STUDENT  7", json!({})), class[6]["tasks"]);
    assert_ne!(
        alone("Student 7", json!({"seed": "week 2"})),
        class[6]["tasks"]
    );
    assert_eq!(alone("Zoe\u{308}", json!({})), alone("Zoë", json!({})));
}

#[test]
fn a_saved_request_draws_the_same_tasks_in_every_release() {
    let sheet = &sheets(json!(["Ada"]), json!({}))[0];
    let tasks = sheet["tasks"].as_array().unwrap();
    assert_eq!(tasks[1]["index"], 6_446_381_076_278_274_u64);
    for item in tasks {
        let fields = json!({"family": item["task"]["family"], "offset": item["index"], "limit": 1});
        assert_eq!(app().post("/tasks", fields).ok()[1]["task"], item["task"]);
    }
}

#[test]
fn a_sheet_repeats_no_puzzle() {
    let questions = vec![json!({"family": "hanoi_distance", "level": 1}); 50];
    let sheet = &sheets(json!(["Ada"]), json!({"questions": questions}))[0];
    let puzzles = sheet["tasks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["task"].to_string());
    assert_eq!(HashSet::<_>::from_iter(puzzles).len(), 50);
}

#[test]
fn the_page_has_a_sheet_a_name_and_only_the_key_has_answers() {
    let names = json!("\u{feff}Lee, Ann\r\n\r\n Émile \r\n");
    let (page, key) = (
        ask(names.clone(), json!({})),
        ask(names.clone(), json!({"key": true})),
    );
    assert_eq!(page.header("content-type"), "text/html; charset=utf-8");
    for html in [page.text(), key.text()] {
        let count = |part| html.matches(part).count();
        assert_eq!(
            [count("<section>"), count("<article>"), count("<svg")],
            [2, 10, 14]
        );
        assert!(html.contains(">Lee, Ann</h2>") && html.contains(">Émile</h2>"));
    }
    assert!(!page.text().contains("Answer:"));
    let workings = [page.text(), key.text()].map(|html| html.matches("<p class=\"working").count());
    assert_eq!(workings, [0, 10]);
    for (sheet, section) in sheets(names, json!({}))
        .iter()
        .zip(key.text().split("<section>").skip(1))
    {
        for question in 1..5 {
            let answer = sheet["tasks"][question]["answer"].as_str().unwrap();
            let article = section.split("<article>").nth(question + 1).unwrap();
            assert!(article.contains(&format!("</b> {answer}</p>")), "{answer}");
        }
    }
}

#[test]
fn a_key_cuts_short_what_would_not_fit_on_a_page() {
    let questions = json!([{"family": "hanoi_solve", "level": 10}]);
    let key = ask(json!(["Ada"]), json!({"questions": questions, "key": true}));
    assert_eq!(key.text().matches(" -&gt; ").count(), 1 + 255);
    assert!(key.text().contains("moves in all"));
}

#[test]
fn names_and_titles_stay_text() {
    let page = ask(
        json!(["<script>&"]),
        json!({"title": "</title><img src=x>"}),
    );
    assert!(page.text().contains("&lt;script&gt;&amp;"));
    assert!(!page.text().contains("<script") && !page.text().contains("<img"));
    assert!(
        page.header("content-security-policy")
            .starts_with("default-src 'none'")
    );
}

#[test]
fn bad_input_is_refused_at_its_pointer() {
    let many = |count| json!(Vec::from_iter((0..count).map(|it: u32| it.to_string())));
    let questions = |question, count| json!({"questions": vec![question; count]});
    let candy = || json!({"family": "candy_outcome"});
    for (names, more, code, pointer) in [
        (json!(["Ada", " "]), json!({}), "invalid", "/names/1"),
        (
            json!("Ann Lee\nBo\nann  lee"),
            json!({}),
            "invalid",
            "/names/2",
        ),
        (json!("\n"), json!({}), "invalid", "/names"),
        (json!(["Ada", []]), json!({}), "invalid", "/names/1"),
        (
            json!(["a".repeat(201)]),
            json!({}),
            "limit_exceeded",
            "/names/0",
        ),
        (
            many(1),
            json!({"title": "a".repeat(201)}),
            "limit_exceeded",
            "/title",
        ),
        (many(2001), json!({}), "limit_exceeded", "/names"),
        (
            many(201),
            questions(candy(), 50),
            "limit_exceeded",
            "/names",
        ),
        (
            many(1),
            questions(candy(), 51),
            "limit_exceeded",
            "/questions",
        ),
        (many(1), questions(candy(), 0), "invalid", "/questions"),
        (
            many(1),
            json!({"questions": every_family(11)}),
            "invalid",
            "/questions/0/level",
        ),
        (
            many(1),
            questions(json!({"family": "candy_outcome", "offset": 1}), 1),
            "invalid",
            "/questions/0/offset",
        ),
    ] {
        ask(names, more).refused(code, pointer);
    }
}
