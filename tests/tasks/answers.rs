//! How answers may be written, the feedback on them, and invalid tasks.

use serde_json::{Value, json};

use crate::{FAMILIES, draw, score, step, submit, task};

/// Answers that are right, wrong and unreadable.
#[track_caller]
fn assert_marks(task: &Value, groups: [&[&str]; 3]) {
    let mut wrong = String::new();
    for (answers, expected) in groups
        .into_iter()
        .zip([(true, true), (false, true), (false, false)])
    {
        for &answer in answers {
            let found = score(task, answer);
            if (found["correct"] == true, found["readable"] == true) != expected
                || found["score"] != f64::from(expected.0)
            {
                wrong += &format!("{answer:?}: {found}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_integer_is_read_however_it_is_dressed() {
    assert_marks(
        &task("hanoi_distance", json!({"disks": 10})),
        [
            &[
                "1023",
                "\u{feff} 1023.0\r\n",
                "It takes 1,023 moves.",
                "Half of them come first.\r\n\r\nThe least number of moves is 1023.",
                "2^10 - 1 = 1023",
                "moves = 2^{10} - 1 = 1023",
                "T(10) = 1023",
                "*1023*",
                r"So $\boxed{1{,}023 \text{ moves}}$.",
                r"That makes \(\boxed{\mathbf{1\,023}}\) moves for 10 disks.",
                "\\boxed{7} was wrong.\n\\[\n\\fbox{1023}\n\\]",
                "<answer>So <|begin_of_box|>1023<|end_of_box|> moves</answer>",
                "With 10 disks...\n**Answer:** 1023",
                "FINAL ANSWER：\n1023<|im_end|>\n",
                "Is it <answer>7</answer>?\n</think>\n<answer>1023</answer>.",
                "<answer>1023</answer> in <answer> tags.",
                "analysisIs it 7?assistantfinal1023",
                "<answer> \\boxed{1023}",
            ],
            &[
                "1024",
                "-1023",
                "minus 1023",
                "1023.5",
                "Answer: 1023\nAnswer: 7",
                "<answer>1023</answer>\n<answer>0</answer>",
            ],
            &[
                "",
                "many",
                "1023 or 1024",
                "1022, 1023",
                "at least 1023",
                "It isn't 1023",
                "> 1023",
                "~1023",
                "n != 1023",
                "a - 1023",
                "1023 million",
                "1023!",
                "10**23",
                r"\sqrt{1023}",
                r"-\boxed{1023}",
                r"\boxed{1023}/2.",
                "x = 7, x = 1023",
                "Answer: 1023 so the",
                "Answer: 1023\nor maybe 1024",
                "Answer:\n1023\n1024",
                r"\boxed{1024} or \boxed{1023}",
                "<answer>7</answer><answer>1023</answer>",
                r"\boxed{1023}; or not.",
                "<answer>1023</answer>\nWait, let me check that.",
                r"\boxed{1023",
                "<think>Answer: 1023",
            ],
        ],
    );
}

#[test]
fn a_value_is_a_numeral_and_never_a_sum() {
    assert_marks(
        &task("hackenbush_value", json!({"stalks": "RRB"})),
        [
            &[
                "-3/2",
                "−1.5",
                "-1,5",
                "-6/4",
                "-1 1/2",
                "-1½",
                "negative 3/2",
                "-12/2^3",
                "-1 - 1 + 1/2 = -3/2",
                r"\boxed{-\dfrac{3}{2}}",
                r"-\frac{6}{2^{2}}",
                r"$-1\frac12$",
                r"\(\frac{-3}{2}\)",
                "The value is -3/2.",
                "\x1b[1m-3/2\x1b[0m",
                "Answer: v = **-1.5**",
            ],
            &["3/2", "-1.4", "-4/3"],
            &[
                "",
                "negative",
                "1/2 - 2",
                "{-2|-1}",
                "-1:-1:1",
                "-3/2*",
                "-3/0",
                "-1**1/2",
                "-3/2, -1",
                "±3/2",
                "{{{{",
                "02-Mar",
                "Value - 3/2",
            ],
        ],
    );
}

#[test]
fn an_edge_may_be_given_as_the_prompt_lists_it() {
    assert_marks(
        &task("hackenbush_move", json!({"stalks": "BRB R B"})),
        [
            &[
                "Remove edge 2.",
                "edge #2",
                "edge 2: 2-3, blue",
                "Edge 2 (3–2, blue)",
            ],
            &["edge 4: 0-5, blue", "1", "99", "-2", "2.5"],
            &[
                "edge 2: 0-1, blue",
                "edge 2: 2-3, red",
                "2,0",
                "any edge but 2",
                "Edge - 2",
            ],
        ],
    );
}

#[test]
fn two_figures_go_by_their_names_or_their_order() {
    assert_marks(
        &task("candy_outcome", json!({"candies": [4, 2, 10]})),
        [
            &[
                "4, 8",
                "4 8",
                "(4,8)",
                "each = 8, rounds = 4",
                "rounds 4 each 8",
                "4 rounds, 8 candies each",
                "8 each after 4 rounds",
                "Each child has 8 after 4 rounds.",
                "Answer:\n- rounds: 4\n- each: 8",
                r#"{"each": 8, "rounds": 4}"#,
                "8, after 4 rounds",
                "4-8",
                "4 rounds – 8 each",
                "Rounds - 4, Each - 8",
                "- 4 rounds\n- 8 each",
                r"All 3 children own \boxed{8} candies once \boxed{4} rounds are over.",
                r"\boxed{4}, \boxed{8}",
                r"\boxed{\text{rounds} = 4, \text{each} = 8}",
            ],
            &[
                "8, 4",
                "rounds = 8, each = 4",
                "4, 10",
                "4, -8",
                "rounds = - 4, each = 8",
                "Each child after 8 rounds has 4.",
            ],
            &[
                "4",
                "4, 8, 10",
                "4, 8 or 10",
                "4 candies after 8 turns",
                "4 rounds, 8 rounds",
                "rounds > 4, each < 8",
                r"\boxed{4} or \boxed{8}",
                r"\boxed{4} pieces after \boxed{8} turns.",
            ],
        ],
    );
    let large = task("candy_outcome", json!({"candies": [1000, 1004]}));
    assert_marks(&large, [&["1, 1,002", "1,1002"], &[], &[]]);
}

#[test]
fn only_a_shortest_solution_is_correct() {
    let task = task("hanoi_solve", json!({"disks": 2}));
    let moves = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C";
    for (answer, result, expected) in [
        (
            format!("<answer>\n## Go\n{moves}\nA: [] B: [] C: [2, 1]\n</answer>"),
            "correct",
            1.0,
        ),
        (
            format!("Here goes.\n```\n{moves}\n```\nThat is the least."),
            "correct",
            1.0,
        ),
        (
            "So moves = [[1,2],[1,3],[2,3]] will do.".to_owned(),
            "correct",
            1.0,
        ),
        (format!("{moves}\nCB\nBC"), "not_shortest", 0.5 * 3.0 / 5.0),
        ("AB\nAC".to_owned(), "unfinished", 0.5 * (2.0 / 3.0)),
        ("AB\nBA".to_owned(), "unfinished", 0.0),
        ("AB\nAB".to_owned(), "illegal", 0.5 / 3.0),
        (
            format!("<answer>Here they are\n{moves}</answer>"),
            "unreadable",
            0.0,
        ),
        (format!("{moves}\nThat is all. I hope."), "unreadable", 0.0),
        (
            format!("<answer>{moves}\nMove both disks to A</answer>"),
            "unreadable",
            0.0,
        ),
        ("AB\nAB\nMove something".to_owned(), "unreadable", 0.0),
        (
            "Mueve 1 de A a B\nMueve 2 de A a C\nMueve 1 de B a C".to_owned(),
            "unreadable",
            0.0,
        ),
    ] {
        let mark = score(&task, &*answer);
        assert_eq!(mark["result"], result, "{answer}: {mark}");
        assert!(
            (mark["score"].as_f64().unwrap() - expected).abs() < 1e-12,
            "{answer}: {mark}"
        );
        assert_eq!(mark["correct"], result == "correct");
    }
}

#[test]
fn a_turn_may_be_a_box_or_a_tool_call() {
    let task = task("hanoi_solve", json!({"disks": 2}));
    for answer in [
        r"I will play \boxed{A B}.",
        "<tool_call>\n{\"name\": \"move\", \"arguments\": {\"from\": 1, \"to\": 2}}\n</tool_call>",
    ] {
        assert_eq!(step(&task, answer)["reward"], 1.0 / 3.0, "{answer}");
    }
}

#[test]
fn a_task_may_be_json_text_and_an_answer_null() {
    let text = json!(task("hanoi_distance", json!({"disks": 3})).to_string());
    assert_eq!(score(&text, "7")["result"], "correct");
    assert_eq!(score(&text, Value::Null)["result"], "unreadable");
    let problem = submit("/tasks/score", &json!("{oops"), "7").unwrap_err();
    assert_eq!((problem.status, &*problem.pointer), (422, "/task"));
}

#[test]
fn echoing_a_prompt_or_sending_junk_scores_nothing() {
    for family in FAMILIES {
        for item in draw(json!({"family": family, "level": 1, "limit": 5})) {
            let junk = [
                json!("9".repeat(200_000)),
                json!("{[(".repeat(50_000)),
                json!("*999999999 + ^[99999999]"),
                json!({"a": []}),
                json!(true),
            ];
            for answer in junk.into_iter().chain([item["prompt"].clone()]) {
                assert_eq!(score(&item["task"], answer)["score"], 0.0, "{family}");
            }
        }
    }
}

#[test]
fn costs_take_the_place_of_moves() {
    let task = task(
        "hanoi_solve",
        json!({"disks": 1, "arcs": "A->C:6, A->B, B->C:2, C->A"}),
    );
    assert_eq!(score(&task, "A->B, B->C")["score"], 1.0);
    assert_eq!(score(&task, "A->C")["score"], 0.25);
    assert_eq!(score(&task, "A->B")["score"], 1.0 / 3.0 / 2.0);
}

#[test]
fn feedback_says_what_went_wrong() {
    for (family, puzzle, answer, feedback) in [
        (
            "hanoi_solve",
            json!({"disks": 2}),
            "AC\nAC",
            "Incorrect. Move 2 (line 2, \"AC\") is illegal: disk 2 cannot go on disk 1 (peg 3). From there it takes 3 moves to finish. Move 1 is the first that leaves the best route. The best solution takes 3 moves.",
        ),
        (
            "hanoi_distance",
            json!({"disks": 3}),
            "6",
            "Incorrect. It cannot be done in 6 moves. The fewest is 7.",
        ),
        (
            "hackenbush_value",
            json!({"stalks": "BR"}),
            "1",
            "Incorrect. The position is better for Right than 1. The value is 1/2.",
        ),
        (
            "hackenbush_move",
            json!({"stalks": "GG G"}),
            "0",
            "Incorrect. Removing edge 0 is legal, but Right then wins by removing edge 2. Removing edge 1 wins.",
        ),
        (
            "hackenbush_move",
            json!({"stalks": "BR"}),
            "1",
            "Incorrect. Left cannot remove edge 1: it is red.",
        ),
        (
            "candy_outcome",
            json!({"candies": "4 2 10"}),
            "8, 4",
            "Incorrect. The two numbers are the wrong way round. It takes 4 rounds, and each child ends with 8.",
        ),
        (
            "hackenbush_value",
            json!({"stalks": "BRB"}),
            "3/4",
            "Correct. The value is 3/4.",
        ),
        (
            "hackenbush_value",
            json!({"stalks": "BRB"}),
            "04-Mar",
            "Incorrect. The reply cannot be read: the answer is a date, which a spreadsheet may have made from a fraction. End it with one integer or fraction, in <answer> tags.",
        ),
    ] {
        assert_eq!(score(&task(family, puzzle), answer)["feedback"], feedback);
    }
}

#[test]
fn a_bad_task_is_refused_at_its_pointer() {
    let episode = |first: &str, left: &str| {
        let episode = json!({"done": false, "first_distance": first, "moves_left": left});
        json!({"family": "hanoi_solve", "puzzle": {"disks": 4}, "episode": episode})
    };
    for (task, pointer) in [
        (task("chess", json!({})), "/task/family"),
        (task("hanoi_solve", json!([3])), "/task/puzzle"),
        (
            task("hanoi_solve", json!({"disks": 2, "goal": 1})),
            "/task/puzzle",
        ),
        (
            task("hanoi_distance", json!({"disks": 2, "stalks": "B"})),
            "/task/puzzle/stalks",
        ),
        (
            task("hackenbush_value", json!({"stalks": "BG"})),
            "/task/puzzle",
        ),
        (
            task("hackenbush_move", json!({"stalks": "G G"})),
            "/task/puzzle",
        ),
        (
            task("candy_outcome", json!({"candies": [2, 2]})),
            "/task/puzzle",
        ),
        (
            task("candy_outcome", json!({"candies": [4, 3]})),
            "/task/puzzle/candies/1",
        ),
        (
            json!({"family": "hanoi_solve", "puzzle": {"disks": 2}, "episode": {"done": false}}),
            "/task/episode",
        ),
        (episode("1", "30"), "/task/episode"),
        (episode("3", "5"), "/task/episode"),
        (episode("16", "20"), "/task/episode"),
        (
            json!({"family": "hackenbush_move", "puzzle": {"stalks": "G G"}, "episode": {"done": false}}),
            "/task/episode",
        ),
    ] {
        for path in ["/tasks/score", "/tasks/step"] {
            let problem = submit(path, &task, "1").unwrap_err();
            assert_eq!(
                (problem.status, &*problem.pointer),
                (422, pointer),
                "{task}"
            );
        }
    }
}
