//! What the transcript reader makes of each way to write moves, and of what is not one.

use tripos::domain::budget::{Budget, Overseer};
use tripos::domain::draw::Draw;
use tripos::domain::hanoi::{Claim, Pegs, transcript};

use crate::brute::Game;

fn three_pegs() -> Pegs {
    Game::classic(0, 3).puzzle(&[], &[]).pegs()
}

/// A move as `disk:from>to`, leaving out what it does not name.
fn spelt(claim: Claim) -> String {
    let disk = claim.disk.map_or(String::new(), |disk| format!("{disk}:"));
    let from = claim.from.map_or(String::new(), |from| from.to_string());
    format!("{disk}{from}>{}", claim.to)
}

/// The steps, with `?` and its line for an unreadable one, then `+` and any skipped lines.
fn read(text: &str) -> String {
    let mut steps = Vec::new();
    let skipped = transcript::read(text, three_pegs(), &Budget::fixed(0, 0), |entry| {
        assert!(entry.text(text).all(|character| character != '\r'));
        steps.push(
            entry
                .claim
                .map_or_else(|_| format!("?{}", entry.line(text)), spelt),
        );
    });
    steps.extend((skipped > 0).then(|| format!("+{skipped}")));
    steps.join(" ")
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases
        .iter()
        .map(|&(text, expected)| (text, expected, read(text))))
    .filter(|(_, expected, found)| expected != found)
    .collect();
    assert!(wrong.is_empty(), "text, expected, found: {wrong:#?}");
}

const FORMS: &[(&str, &str)] = &[
    ("Move disk 1 from Peg 1 to Peg 3.", "1:1>3"),
    ("move disc 1 from rod A to rod C", "1:A>C"),
    ("Move disk #2 from tower 'A' to tower 'B'", "2:A>B"),
    ("Moving ring 2 from pole a onto pole b", "2:A>B"),
    ("Move disk 1 from source A to destination C", "1:A>C"),
    ("Move the top disk from A to C", "A>C"),
    ("moving disk from A to C", "A>C"),
    ("Move disk 3 to peg C", "3:>C"),
    ("Move 3 from A to C", "3:A>C"),
    ("Disk 1 moved from A to C", "1:A>C"),
    ("Disk 1: Peg1 -> Peg3", "1:1>3"),
    ("A -> C", "A>C"),
    ("a-->c", "A>C"),
    ("A => C", "A>C"),
    ("A –> C", "A>C"),
    ("1→3", "1>3"),
    ("1->3", "1>3"),
    ("A to C", "A>C"),
    ("AC", "A>C"),
    ("[A C]", "A>C"),
    ("(A → C)", "A>C"),
    ("(1, 0, 2)", "1:0>2"),
    ("[1.0, \"0\", 2,]", "1:0>2"),
    ("('A', 'C')", "A>C"),
    ("(1, 'Peg 1', 'Peg 3')", "1:1>3"),
    ("[1, -1, 99]", "1:-1>99"),
    ("\"1 \\u2192 3\"", "1>3"),
    ("“A -> C.”", "A>C"),
    (r#"{"disk": 1, "from": "A", "to": "C"}"#, "1:A>C"),
    (
        r#"{'To': 3, 'disk': 2, 'from': None, "why": "a, b}"}"#,
        "2:>3",
    ),
    (
        r#"{"type":"move","step":"1","disk":1,"from":1,"to":3,"state":[[2],[],[1]]}"#,
        "1:1>3",
    ),
];

const NOT_MOVES: &[&str] = &[
    "[1.9, 0, 2.7]",
    "1.9 -> 3",
    "A -> 3.5",
    "A -> B -> C",
    "A ->",
    "A <- B",
    "[1, 2, 3, 1]",
    "[A, 1, 2]",
    "[1-3]",
    "[1, 2, 3-]",
    "[1, 2)",
    "[true, 1, 2]",
    "OK",
    "AD",
    "ab",
    "ABC",
    "Move 1 to 3",
    "Move disk A to C",
    "Move disk one from A to C",
    "Move disk 1.5 from A to C",
    "Move disk 1 from A to C and then to B",
    "Move 3 disks from A to C",
    r#"{"to": 3}"#,
    r#"{"from": 1, "to": 3, "to": 2}"#,
    r#"{"disk": 1, "form": 2, "to": 3}"#,
    "...",
];

#[test]
fn every_form_is_read_as_a_line_as_an_item_and_in_a_list() {
    for &(form, expected) in FORMS {
        assert_eq!(
            transcript::read_item(form, three_pegs())
                .map(spelt)
                .as_deref(),
            Ok(expected),
            "{form}"
        );
        let twice = format!("{expected} {expected}");
        assert_reads(&[
            (form, expected),
            (&format!("{form}\n{form}\n"), &twice),
            (&format!("[{form}, {form}]"), &twice),
            (&format!("moves = [\n  {form},  # one\n  {form}\n]"), &twice),
        ]);
    }
}

#[test]
fn what_is_not_a_move_is_unreadable_at_its_own_step() {
    for text in NOT_MOVES {
        assert!(transcript::read_item(text, three_pegs()).is_err(), "{text}");
        assert_reads(&[(&format!("AB\n{text}\nBC"), "A>B ?2 B>C")]);
        assert!(
            read(&format!("moves = [AB,\n{text},\nBC]")).starts_with("A>B ?2"),
            "{text}"
        );
    }
}

#[test]
fn decoration_is_ignored() {
    for line in [
        "1. A -> C",
        "12) A -> C;",
        "(3) A -> C",
        "[3] A -> C",
        "3: A -> C",
        "\x1b[1;32mA\x1b[0m -> C\0",
        "- [ ] A -> C",
        "3 – A -> C",
        "Step 1: A -> C",
        "**Step 1:** A -> C",
        "STEP 1 - A -> C",
        "Move 1: A -> C",
        "- **A** -> **C**!",
        "* `A -> C`",
        "> • A -> C  # the first",
        "1. $A \\to C$",
        "\tA\u{a0}->\u{202f}C\u{200b}",
        "```text\nA -> C\n```",
        "# Solution\n\n---\nA -> C",
    ] {
        assert_reads(&[(&format!("AB\n{line}\nCB"), "A>B A>C C>B")]);
    }
}

#[test]
fn other_lines_are_skipped_only_around_the_moves() {
    assert_reads(&[
        ("Sure!\nHere:\nAB\nAC\nDone.", "A>B A>C +3"),
        ("AB\nand\nso on\nBC\nDone.", "A>B ?2 B>C +1"),
        ("Move disk 1 from A\nAB", "?1 A>B"),
        ("AB\n2. **Move disk 2 from A to", "A>B ?2"),
        ("Move disks from A to C:\nAB", "A>B +1"),
        ("[[3, 2, 1], [], []]\nAB\n[[3, 2], [1], []]", "A>B +2"),
        ("[INFO starting\nAB", "A>B +1"),
        ("", ""),
        (" \n```\n```\n", ""),
        ("\n## I cannot solve this", "?2"),
        ("1.\n2.\nStep 3:", "?1"),
        ("\nI give up.\nSorry.", "?2 +2"),
    ]);
}

#[test]
fn terse_lines_are_moves_only_where_no_line_is_plainly_one() {
    assert_reads(&[
        ("3\n1 2\n1 3\n2 3\n", "1>2 1>3 2>3 +1"),
        ("disk,from,to\n1,A,B\n2,A,C", "1:A>B 2:A>C +1"),
        ("Move from A to B\nMove A to C", "A>B A>C"),
        ("moves = []\n1 3", "1>3 +1"),
        ("Moving from A to C:\n3 2 1\nA -> B", "A>B +2"),
    ]);
}

#[test]
fn only_the_last_answer_after_the_thinking_counts() {
    assert_reads(&[
        ("<think>AB</think>AC</THINK>\nBC", "B>C"),
        (
            "<answer>AB</answer> or\n<Answer>\nAC\nx\nBC\n</answer>\nCA",
            "A>C ?4 B>C",
        ),
        ("<think><answer>AB</answer></think>AC", "A>C"),
        ("AB\n<answer>AC\nCB", "A>C C>B"),
        ("AB\nI left out the <answer> tag.", "A>B +1"),
        ("AB\n<answer></answer>", ""),
    ]);
}

#[test]
fn the_last_named_list_that_starts_with_a_move_is_the_answer() {
    assert_reads(&[
        (
            "moves = [[1,2]]\nAB\nMoves=[[1,3]] like moves = [[disk, from, to], ...]",
            "1>3",
        ),
        ("moves = [[1,2]]\nmoves = []", "1>2"),
        ("**moves** = [(1,2) (1,3)]", "1>2 1>3"),
        ("moves = []\nfor move in moves: print(move)\nAB", "A>B +2"),
        ("Nothing to do: moves = []", ""),
        ("Like moves = [[disk, from, to], [1, 1, 2]]\nAC", "A>C +1"),
        ("Start with moves = [ and go on\nAB\nAC", "A>B A>C +1"),
        ("moves = [[1,2] [1.5,2] [1,3] [2,3]]", "1>2 ?1 1>3 2>3"),
        ("moves = [[1,2], ..., [1,3]]", "1>2 ?1 1>3"),
        ("moves = [[1,2],, [1,3]]", "1>2 ?1 1>3"),
        ("moves = [\n[1.5,2],\n[1,3],\n]", "?2 1>3"),
    ]);
}

#[test]
fn a_list_that_is_cut_short_is_unreadable_where_it_stops() {
    assert_reads(&[
        ("moves = [[1,2],\n[1,", "1>2 ?2"),
        ("moves = [[1,2],\n[1,3],\n\n", "1>2 1>3 ?2"),
        ("```\nmoves = [[1,2]\n```\nAB", "1>2 ?2"),
        ("[[1,2],\n[1,3]", "1>2 1>3 ?2"),
        ("moves = [[1,", "?1 +1"),
    ]);
}

#[test]
fn one_list_may_stand_among_prose() {
    assert_reads(&[
        ("[]", ""),
        (
            "Here:\n```json\n[\n [\n  1,\n  2\n ],\n [1, 3]\n]\n```\nDone.",
            "1>2 1>3 +2",
        ),
        ("**Final answer:** [[A B] [A C]].", "A>B A>C"),
        (r"$\boxed{[[1,2],[1,3]]}$", "1>2 1>3"),
        (r#"{"moves": [[1,2],[1,3]]}"#, "1>2 1>3"),
        ("[[1.5,2],[1,3]]", "?1 1>3"),
        ("Here they are: [[1,2],\n[1,3],\n[2,3]]", "1>2 1>3 2>3"),
        ("result[0] = [\n[1,2],\n[1,3]]", "1>2 1>3"),
        (
            "From: [[3,2,1],[],[]] in [0, 3)\n[[1,2],\n[1,3]]",
            "1>2 1>3 +1",
        ),
        ("[[1,2]]\nor\n[[1,3]]", "?3 +3"),
    ]);
}

#[test]
fn a_stream_of_moves_is_a_transcript() {
    let start = r#"{"type":"start","disks":1,"start":[[1],[],[]],"length":"1"}"#;
    let step = r#"{"type":"move","step":"1","disk":1,"from":1,"to":3}"#;
    let end = r#"{"complete": true, "count": 1, "type": "end"}"#;
    assert_reads(&[
        (&format!("{start}\n{step}\n{end}\n"), "1:1>3"),
        (&format!("{start}\n{end}\n"), ""),
        (&format!("{start}\n{step}\n{}", &step[..30]), "1:1>3 ?3"),
    ]);
}

#[test]
fn case_and_the_kind_of_space_make_no_difference() {
    let stream = r#"{"type": "start"}
        {"type": "move", "from": 1, "to": 3}"#;
    for text in [
        stream,
        " <answer>\n- [x] Step 1: Move disk 1 from peg a to peg c",
        "Final answer: [[a c]]",
        "Moves = [a to c]",
    ] {
        let expected = read(text);
        assert!(!expected.contains(['?', '+']), "{text}: {expected}");
        for other in [
            text.to_uppercase(),
            text.replace(' ', "\t"),
            text.replace(' ', "\u{a0}"),
        ] {
            assert_reads(&[(&other, &expected)]);
        }
    }
}

/// In each of these, a failed reading looks to the end of the text, over and over. In linear
/// time they take milliseconds; in square time, this test does not finish.
#[test]
fn repeated_near_misses_are_read_to_the_end() {
    for (start, unit) in [
        ("moves=[AB,", r#"\","#),
        ("moves=[AB,", "{#},"),
        ("", "[{'}]':((\n"),
        ("", "moves=[x\n"),
        ("", "x [\n"),
    ] {
        let text = start.to_owned() + &unit.repeat(300_000);
        let mut unreadable = 0;
        transcript::read(&text, three_pegs(), &Budget::unlimited(), |entry| {
            unreadable += usize::from(entry.claim.is_err());
        });
        assert!(unreadable > 0);
    }
}

#[test]
fn line_ends_of_every_kind_count_once() {
    for end in ["\n", "\r\n", "\r"] {
        assert_reads(&[(&["\u{feff}AB", "", "x", "BC"].join(end), "A>B ?3 B>C")]);
    }
}

#[test]
fn every_entry_of_any_text_points_into_it() {
    let pieces: Vec<_> = "moves = [|[|]|(|)|{|}|\"|'|“|\\|\\u|,|;|:|\n|\r| |\u{a0}|#|```|<answer>|</answer>|</think>|A|AB|1|.|-|->|→|é|Move disk |to |\"to\":|=|*"
        .split('|')
        .collect();
    let mut draw = Draw::new(0);
    for _ in 0..100_000 {
        let count = draw.below(14);
        let text: String = (0..count)
            .map(|_| pieces[draw.below(pieces.len() as u64) as usize])
            .collect();
        assert!(read(&text).split(' ').count() <= text.len() + 2, "{text:?}");
    }
}

#[test]
fn reading_stops_when_nobody_wants_the_verdict() {
    struct Gone;
    impl Overseer for Gone {
        fn allows_work(&self, _: u64) -> bool {
            false
        }
        fn allows_memory(&self, _: usize) -> bool {
            true
        }
        fn allows_overtime(&self) -> bool {
            false
        }
    }
    for start in ["", "moves = ["] {
        let text = start.to_owned() + &"AB,\n".repeat(10_000);
        let mut steps = 0;
        let budget = Budget::new(std::sync::Arc::new(Gone));
        transcript::read(&text, three_pegs(), &budget, |_| steps += 1);
        assert!((1..2_000).contains(&steps), "{steps}");
    }
}
