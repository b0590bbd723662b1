//! `tripos grade`.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::app::app;
use crate::support::process::{finish, tripos};

pub fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    for (name, content) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), content).unwrap();
    }
    folder
}

/// These columns of each row, joined by spaces.
fn columns_of(csv: &str, columns: &[&str]) -> Vec<String> {
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
    let row = |row: csv::Result<HashMap<String, String>>| {
        let row = row.unwrap();
        let cells: Vec<_> = columns.iter().map(|&name| &*row[name]).collect();
        cells.join(" ").trim_end().replace('\\', "/")
    };
    rows.map(row).collect()
}

pub fn graded(arguments: &str, folder: &Path, columns: &[&str]) -> Vec<String> {
    let mut command = tripos(&format!("grade --csv {arguments}"), &[]);
    columns_of(&finish(command.current_dir(folder), "").ok(), columns)
}

/// The same for standard input, which has no name to tell its format by.
fn piped(flags: &str, input: impl AsRef<[u8]>, columns: &[&str]) -> Vec<String> {
    let mut command = tripos(&format!("grade --csv {flags} -"), &[]);
    columns_of(&finish(&mut command, input).ok(), columns)
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// One right answer and two wrong ones, for one disk.
fn three_rows(key: &str) -> Vec<Value> {
    let answers = ["Sure:\nA → B", "B → C", "A → C"];
    (answers.map(|answer| json!({"id": "a \"}{\" b", "disks": 1, key: answer}))).to_vec()
}

const THREE_MARKS: [&str; 3] = ["false", "false empty_peg", "true"];

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn json_rows_are_the_same_however_they_are_laid_out_and_saved() {
    let rows = three_rows("answer");
    let plain = lines(&rows);
    let indented: String = rows.iter().map(|row| format!("{row:#}\n")).collect();
    let with_floats = plain.replace("\"disks\"", "\"pegs\":NaN,\"loss\":[-Infinity],\"disks\"");
    for saved in [
        plain.clone().into_bytes(),
        plain.replace('\n', "").into(),
        plain.replace('\n', "\r").into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n\u{a0}\r\n")).into(),
        plain.replace("answer", "Answer").into(),
        indented.into(),
        with_floats.into(),
        json!(rows).to_string().into(),
        format!("{:#}", json!(rows)).into(),
        utf16(&plain),
        gzip(&utf16(&plain)),
    ] {
        let marks = piped("", &saved, &["solved", "fault"]);
        assert_eq!(marks, THREE_MARKS, "{}", saved.escape_ascii());
    }
}

#[test]
fn a_table_is_the_same_however_it_is_saved() {
    let plain = "id,disks,answer\n1,1,\"Sure:\nA → B\"\n2,1,B → C\n3,1.0,A → C\n";
    let semicolons = plain.replace(',', ";").replace('\n', "\r\n");
    for saved in [
        plain.as_bytes().to_vec(),
        format!("\u{feff}sep=;\r\n{semicolons}").into(),
        format!("Run 3, Monday\n\n,,\n{plain},,\n\n").into(),
        plain.replace("disks,answer", " Disks , ANSWER").into(),
        plain.replace("\n2,", "\nid,disks,answer\n2,").into(),
        plain.replace('\n', "\r").trim_end().into(),
        utf16(&plain.replace(',', "\t")),
        gzip(plain.as_bytes()),
    ] {
        let marks = piped("", &saved, &["solved", "fault"]);
        assert_eq!(marks, THREE_MARKS, "{}", saved.escape_ascii());
    }
    let folder = folder("one-column", &[("a.csv", b"answer\nAB\nBC\nAC\n")]);
    assert_eq!(
        graded("--disks 1 a.csv", &folder, &["solved", "fault"]),
        THREE_MARKS
    );
}

#[test]
fn rows_under_another_key_are_never_one_transcript() {
    for key in ["completion", "generation", "moves"] {
        let table = format!("disks,{key}\n1,AB\n1,BC\n1,AC\n");
        for text in [lines(&three_rows(key)), table] {
            let marks = piped("--disks 1", &text, &["fault", "detail"]);
            assert_eq!(marks.len(), 3, "{text}");
            let keys = format!("\"disks\", \"{key}\"");
            assert!(marks[2].starts_with("not_graded") && marks[2].ends_with(&keys));
            let flag = format!("--answer-key {key}");
            assert_eq!(piped(&flag, &text, &["solved", "fault"]), THREE_MARKS);
        }
    }
    let lists = "model,text\nx,\"[[1,1,2],[1,2,1]]\"\ny,\"[[1,1,2],[1,2,3]]\"\n";
    assert_eq!(piped("--disks 1", lists, &["fault"]), ["not_graded"; 2]);
    let printed = "{'answer': 'A -> B'}\n{'answer': 'A -> C'}\n";
    let marks = piped("--disks 1", printed, &["detail"]);
    assert!(
        marks.len() == 2 && marks[1].contains("double quotes"),
        "{marks:?}"
    );
}

#[test]
fn answer_beside_a_reply_is_not_graded_until_the_flag_chooses() {
    let row = r#"{"disks":1,"answer":"AC","response":[{"role":"assistant","content":"AB"}]}"#;
    assert!(piped("", row, &["detail"])[0].contains("both \"answer\" and \"response\""));
    assert_eq!(piped("--answer-key answer", row, &["solved"]), ["true"]);
    let columns = ["solved", "applied"];
    assert_eq!(piped("--answer-key response", row, &columns), ["false 1"]);
}

#[test]
fn a_saved_item_is_never_graded_on_its_own_answer_in_place_of_the_reply() {
    let item = |more: &str| {
        let task = r#"{"family":"hanoi_distance","puzzle":{"disks":3}}"#;
        format!(r#"{{"task":{task},"prompt":"How many moves?","answer":"7",{more}}}"#)
    };
    for reply in [r#""<answer>9</answer>""#, r#""9""#, r#"["9"]"#, "null"] {
        let row = item(&format!(r#""guess":{reply}"#));
        assert_eq!(piped("", &row, &["fault"]), ["not_graded"], "{reply}");
    }
    let labelled = item(r#""model":"small-1","seconds":2.5"#);
    assert_eq!(piped("", labelled, &["result"]), ["correct"]);
    for reply in [
        r#"{"choices":[{"message":{"role":"assistant","content":"9"}}]}"#,
        r#"{"role":"assistant","content":[{"thinking":"7?"},{"type":"text","text":"9"}]}"#,
    ] {
        let row = item(&format!(r#""saved":{reply}"#));
        assert_eq!(piped("--answer-key saved", row, &["result"]), ["wrong"]);
    }
}

#[test]
fn moves_as_json_or_a_table_are_one_transcript() {
    for transcript in [
        app().get("/hanoi/moves?disks=1").text(),
        r#"[{"disk":1,"from":"A","to":"C"}]"#,
        "{\n  \"disks\": 1,\n  \"moves\": [[1, 1, 3]]\n}",
        "disk,from,to\n1,A,C\n",
        "Answer\nA -> C\n",
        "n,action\n1,A -> B\n2,B -> C\n",
        "Answer, as asked:\n1, 3\n",
    ] {
        let marks = piped("--disks 1", transcript, &["file", "solved"]);
        assert_eq!(marks, ["'- true"], "{transcript}");
    }
}

#[test]
fn a_bad_row_costs_only_itself_and_names_the_cause() {
    let good = r#"{"answer":"AC"}"#;
    let long = format!(r#"{{"answer":"{}"}}"#, "x".repeat(50_000));
    for (bad, cause) in [
        (&br#"{"oops"#[..], "cut short"),
        (br#"{"disks":1,"#, "cut short"),
        (b"Traceback", "not JSON"),
        (b"{\"answer\":\"\xe9\"}", "line 2; save the file as UTF-8"),
        (br#"{"answer":"AC","answer":"AB"}"#, "more than once"),
        (br#"{"answer":"","disks":-1}"#, "at /disks"),
        (long.as_bytes(), "--max-body"),
    ] {
        let text = [good.as_bytes(), bad, good.as_bytes()].join(&b'\n');
        let marks = piped(
            "--disks 1 --max-body 9000",
            text,
            &["file", "solved", "detail"],
        );
        assert_eq!([&marks[0], &marks[2]], ["'-:1 true", "'-:3 true"]);
        assert!(marks[1].contains(cause), "{marks:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_to_its_end_says_why() {
    let rows = lines(&three_rows("answer"));
    let many = gzip(rows.repeat(10_000).as_bytes());
    let table = |rest: &str| format!("id,answer\n1,AC\n{rest}").into_bytes();
    let folder = folder("damaged", &[("cut.gz", &many[..many.len() - 100])]);
    let last = graded("cut.gz", &folder, &["detail"]).pop().unwrap();
    assert!(last.starts_with("cannot read the rest"), "{last}");
    for (input, cause) in [
        (table("2,\"AC\n3,AC\n"), "never closed"),
        (table("2,1,3\n"), "3 cells and the heading 2"),
        (table(&"x".repeat(40_000)), "--max-body"),
        (b"id,answer\n".into(), "no rows"),
        (utf16(&rows)[2..].into(), "save the file as UTF-8"),
        (b"PK\x03\x04\x14\0\x06\0".into(), "workbook"),
        (b"A -> C\n".repeat(2000), "as one transcript"),
    ] {
        let last = piped("--disks 1 --max-body 9000", input, &["fault", "detail"]).pop();
        let last = last.unwrap();
        assert!(
            last.starts_with("not_graded") && last.contains(cause),
            "{last}"
        );
    }
}

#[test]
fn every_answer_that_is_not_solved_has_a_detail() {
    for (transcript, detail) in [
        ("", "the answer has no moves"),
        (
            "AC\nAB\nCB",
            "the tower ends on peg B, which is not the goal",
        ),
        ("AB", "the moves are legal, but stop short of the goal"),
    ] {
        assert_eq!(piped("--disks 2", transcript, &["detail"]), [detail]);
    }
}

#[test]
fn a_row_that_has_or_names_a_task_is_scored_as_over_http() {
    let families = app().get("/tasks/families").ok()["families"].take();
    for family in families
        .as_array()
        .unwrap()
        .iter()
        .map(|facts| &facts["family"])
    {
        let series = json!({"family": family, "level": 2, "seed": "s", "limit": 4});
        let items = app().post("/tasks", series).ok();
        let items = &items.as_array().unwrap()[1..5];
        let (mut rows, mut expected) = (Vec::new(), Vec::new());
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["task", "answer"]).unwrap();
        for (index, item) in items.iter().enumerate() {
            let (task, answer) = (&item["task"], &items[index / 2 * 2]["answer"]);
            let mark = app()
                .post("/tasks/score", json!({"task": task, "answer": answer}))
                .ok();
            let words = [family, &mark["result"], &mark["feedback"]];
            expected.push(words.map(|word| word.as_str().unwrap()).join(" "));
            table
                .write_record([&task.to_string(), answer.as_str().unwrap()])
                .unwrap();
            rows.push([
                json!({"task": task, "answer": answer}),
                json!({"task": task.to_string(), "answer": answer}),
                json!({"family": family, "level": 2, "seed": "s", "index": index, "answer": answer}),
            ]);
        }
        let form = |form: usize| rows.iter().map(|row| format!("{}\n", row[form])).collect();
        let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
        for text in [form(0), form(1), form(2), table] {
            assert_eq!(piped("", text, &["family", "result", "feedback"]), expected);
        }
    }
}

#[test]
fn rows_name_the_tasks_of_a_split_in_any_order() {
    let mut row = json!({"family": "candy_outcome", "level": 1, "seed": 0, "split": "test"});
    let items = app().post("/tasks", row.clone()).ok();
    let rows = [5, 0, 3, 900].map(|index| {
        (row["index"], row["answer"]) = (index.into(), items[index + 1]["answer"].clone());
        row.clone()
    });
    assert_eq!(
        piped("", lines(&rows), &["result"]),
        ["correct", "correct", "correct", "not_graded"]
    );
}

#[test]
fn tasks_are_summed_up_by_family_and_level_beside_puzzles() {
    let task = json!({"family": "hanoi_distance", "puzzle": {"disks": 3}});
    let rows = lines(&[
        json!({"task": task, "level": 10, "answer": 7}),
        json!({"task": task, "level": 9, "answer": "7"}),
        json!({"task": task, "level": 9, "answer": null}),
        json!({"task": "hanoi", "family": "llama", "disks": 1, "answer": "AC"}),
        json!({"family": "hanoi_distance", "index": 0, "answer": "7"}),
    ]);
    let columns = ["disks", "family", "level", "answers", "score", "failures"];
    assert_eq!(
        piped("--summary", &rows, &columns),
        [
            "1   1",
            " hanoi_distance 9 2 0.500 1 unreadable",
            " hanoi_distance 10 1 1.000",
            "   1  1 not_graded",
        ]
    );
    assert!(piped("", rows, &["detail"])[4].contains("all of family, level, seed and index"));
}

#[test]
fn a_long_name_pads_no_other_row_and_no_cell_is_a_formula() {
    let long = "x".repeat(200);
    let names = [&*long, "a", "x;=2+2", "=1", "y; \"@z"];
    let folder = folder("names", &names.map(|name| (name, &b"AC"[..])));
    let mut command = tripos(&format!("grade --disks 1 {long} a"), &[]);
    let table = finish(command.current_dir(&folder), "").ok();
    assert!(table.contains("\na     1 "), "{table}");
    assert_eq!(
        graded("--disks 1 .", &folder, &["file"])[2..],
        ["./x;'=2+2", &format!("./{long}"), "./y;' \"@z"]
    );
}

#[test]
fn it_takes_files_and_folders_and_goes_on_past_an_unreadable_one() {
    let utf16 = utf16("A to B\r\nA to C\r\nB to C");
    let folder = folder(
        "transcripts",
        &[
            ("class/b.txt", b"A -> B\nA -> B\n"),
            ("class/a/windows.txt", &utf16),
            ("class/.DS_Store", b""),
            ("=1+1,x", b"A -> B"),
        ],
    );
    let columns = ["file", "solved", "optimal", "applied", "fault", "line"];
    assert_eq!(
        graded("--disks 2 --trace gone.txt class =1+1,x", &folder, &columns),
        [
            "gone.txt    not_graded",
            "class/a/windows.txt true true 3",
            "class/b.txt false false 1 larger_on_smaller 2",
            "'=1+1,x false false 1",
        ]
    );
    let detail = graded("--disks 2 gone.txt", &folder, &["detail"]);
    assert!(detail[0].starts_with("cannot read gone.txt"), "{detail:?}");
    let mut bad_flag = tripos("grade --disks two class", &[]);
    assert_eq!(
        finish(bad_flag.current_dir(folder), "").problem()["pointer"],
        "/disks"
    );
}

#[test]
fn it_takes_an_answer_a_line_and_sums_up_by_size() {
    let answers = br#"{"oops
{"model":"m","disks":1,"answer":"A -> C"}

{"answer":["AB","AC","BC"]}
{"disks":null,"answer":null}
{"answer":"A -> C\nA -> C"}
{"disks":-1,"answer":""}"#;
    let moves = app().get("/hanoi/moves?disks=2").bytes;
    let folder = folder("answers", &[("a.jsonl", answers), ("moves.jsonl", &moves)]);
    let arguments = "--disks 2 a.jsonl moves.jsonl";
    assert_eq!(
        graded(arguments, &folder, &["file", "disks", "solved", "fault"]),
        [
            "a.jsonl:1   not_graded",
            "a.jsonl:2 1 true",
            "a.jsonl:4 2 true",
            "a.jsonl:5 2 false",
            "a.jsonl:6 2 false larger_on_smaller",
            "a.jsonl:7   not_graded",
            "moves.jsonl 2 true",
        ]
    );
    let listed = r#"[ {"disks": 1,
"answer": "AC"}, {"disks": 1, "answer": "AB"} ]"#;
    let summary = finish(&mut tripos("grade --csv --summary -", &[]), listed).ok();
    assert!(
        summary.ends_with("\n1,2,50.0%,50.0%,1 unfinished\n"),
        "{summary}"
    );

    let columns = ["disks", "answers", "solved", "failures"];
    assert_eq!(
        graded(&format!("--summary {arguments}"), &folder, &columns),
        [
            "1 1 100.0%",
            "2 4 50.0% 1 larger_on_smaller, 1 unfinished",
            " 2  2 not_graded",
        ]
    );
}
