//! Templates, given and inferred, and names for the pegs.

use tripos::domain::budget::Budget;
use tripos::domain::hanoi::Unreadable;
use tripos::domain::hanoi::transcript::{Style, Transcript};

use crate::{assert_reads, assert_reads_in, read_in, towers};

const MOVES: [(u8, u8, u8); 7] = [
    (1, 1, 3),
    (2, 1, 2),
    (1, 3, 2),
    (3, 1, 3),
    (1, 2, 1),
    (2, 2, 3),
    (1, 1, 3),
];

/// What a program prints, with `{F}` and `{T}` for letters, and what that means.
fn printed(format: &str) -> (String, String) {
    let line = |((disk, from, to), step): ((u8, u8, u8), u8)| {
        let [from_letter, to_letter] = [from, to].map(|peg| char::from(b'@' + peg).to_string());
        let text = format
            .replace("{F}", &from_letter)
            .replace("{T}", &to_letter);
        let slots = [
            ("{step}", step),
            ("{disk}", disk),
            ("{from}", from),
            ("{to}", to),
        ];
        let text = slots.iter().fold(text, |text, (slot, value)| {
            text.replace(slot, &value.to_string())
        });
        let disk = if format.contains("{disk}") {
            format!("{disk}:")
        } else {
            String::new()
        };
        (text, format!("{disk}{from}>{to}"))
    };
    let (lines, moves): (Vec<_>, Vec<_>) = MOVES.into_iter().zip(1..).map(line).unzip();
    (lines.join("\n"), moves.join(" "))
}

fn style(template: Option<&str>, names: Option<&str>) -> Result<Style, String> {
    let names = names.map(|names| Vec::from_iter(names.split(',').map(str::to_owned)));
    Style::new(&towers(3), template, names.as_deref()).map_err(|error| error.to_string())
}

#[test]
fn a_programs_pattern_is_inferred_and_can_be_sent_back() {
    for format in [
        "Mossa {step}: il disco {disk} passa da {F} a {T}.",
        "Déplacer le disque {disk} de la tour {from} à la tour {to}",
        "第{step}步：把{disk}号圆盘从{F}移动到{T}",
        "円盤{disk}を{F}から{T}に移す",
        "Перенести диск {disk} со стержня {from} на стержень {to}",
        "Flytta från pinne {from} till pinne {to}",
        "Schijf {disk}: {F} => {T}",
        "{F}-{disk}-{T}",
        "{F}->{disk}->{T}",
        "{F} --{disk}--> {T}",
        "{from} - {to}",
        "T{from} >> T{to}",
        "{step} {disk} {F} {T}",
        "Move Disk-{disk} from Tower-{from} to Tower-{to}",
        "\x1b[32m{step}. Move disk {disk} from {F} to {T}\x1b[0m",
        "{disk} from {F} to {T}",
        "{disk}: {F}->{T}",
        "Move {disk}: {F} -> {T}",
        "Move disk [{disk}] from <{F}> to [{T}]",
        "move({disk}, {F}, {T})",
    ] {
        let (text, moves) = printed(format);
        let text = format!("n = 3\n> {text}\nTotal: 7");
        let (found, report, _) = read_in(&Style::default(), &text);
        assert_eq!(found, moves, "{format}");
        let template = report.read.unwrap().template;
        assert_reads_in(
            &style(template.as_deref(), None).unwrap(),
            &[(&text, &moves)],
        );
    }
}

#[test]
fn what_surrounds_an_inferred_pattern_is_told_apart() {
    let (text, moves) = printed("Lege Scheibe {disk} von {F} nach {T}");
    let with_states = text.replace('\n', "\nStab A: [3, 2]\nStab B: [2, 1]\nStab 3: 3 1\n");
    assert_reads(&[
        (&with_states, &moves),
        (&format!("Lege 3 Scheiben von A nach C:\n{text}"), &moves),
        (
            &format!("{text}\nDann kommt Scheibe 1 noch von C nach B."),
            &format!("{moves} ?8"),
        ),
    ]);
}

#[test]
fn an_unclear_pattern_asks_for_a_template() {
    for format in [
        "schijf {disk} naar {T} van {F}",
        "lift {disk} to {T} out {F}",
        "{T}へ{F}から",
        "{disk} {disk} {from} {to}",
        "porta {F} su {T} con {F}",
    ] {
        assert_reads(&[(&printed(format).0, "?1")]);
    }
    assert_reads(&[(&printed("{step} {F} {T}").0, "?3")]);
    assert!(crate::read(&printed("{T} <- {F}").0).starts_with("?1"));
}

#[test]
fn a_disk_is_not_inferred_to_be_a_peg() {
    let (text, style) = ("Move 1 to 2\nMove 2 to 3\nMove 1 to 3", Style::default());
    let read = Transcript::read(text, &towers(2), &style, &Budget::unlimited()).unwrap();
    assert_eq!(read.unreadable(), Some((Unreadable::UnclearPattern, 0)));
}

#[test]
fn an_inferred_pattern_hides_no_other_move() {
    let (text, moves) = printed("Mueve el disco {disk} de {F} a {T}");
    assert_reads(&[
        (&format!("{text}\nC -> A"), &format!("{moves} ?8")),
        (&format!("{text}\n### C -> A"), &format!("{moves} ?8")),
        (
            &format!("{text}\nMueve el disco 1 de"),
            &format!("{moves} ?8"),
        ),
    ]);
}

#[test]
fn no_pattern_is_inferred_from_the_rows_of_a_table() {
    let (rows, moves) = printed("{step},{disk},{T},{F},");
    let (found, report, _) = read_in(
        &Style::default(),
        &format!("step,disk,to,from,note\n{rows}"),
    );
    assert_eq!((found, report.read.unwrap().template), (moves, None));
}

#[test]
fn only_text_that_fits_a_given_template_is_a_move() {
    for (template, text, expected) in [
        (
            "take {disk} to {to} off {from}",
            "n? take 1 to C off A.\nA -> B",
            "1:1>3",
        ),
        (
            "take {disk} to {to} off {from}",
            "take 1 to C off A\ntake 2 to",
            "1:1>3 ?2",
        ),
        ("{to} <- {from}", "1. C <- A, B <- A", "1>3 1>2"),
        ("[{to}, {from}]", "moves = [[3, 1], [2, 1]]", "1>3 1>2"),
        ("{from}{to}", "AC\nAB", "1>3 1>2"),
        ("{any} {from} {to}", "17 1 3", "1>3"),
        (
            "#{step} {any}: {disk} onto {to}",
            "#1 so far so good: 1 onto C",
            "1:>3",
        ),
        (r#"{"d": {disk}, "p": {to}}"#, r#"{"d": 1, "p": 3}"#, "1:>3"),
        ("ШАГ {from} {to}", "шаг 1 3", "1>3"),
        ("hop {from} {to}", "A -> C", "?1"),
    ] {
        assert_reads_in(&style(Some(template), None).unwrap(), &[(text, expected)]);
    }
}

#[test]
fn pegs_go_by_their_given_names() {
    for (names, text, expected) in [
        ("X,Y,Z", "Move disk 1 from x to Z\nXY", "1:1>3 1>2"),
        ("C,B,A", "C -> A", "1>3"),
        ("3,2,1", "Move disk 1 from 3 to 1", "1:1>3"),
        (
            "old oak, elm ,T2",
            "Old Oak -> T2\nold oak to elm",
            "1>3 1>2",
        ),
        (
            "甲,乙,丙",
            "从甲移到丙\n从甲移到乙\n从丙移到乙",
            "1>3 1>2 3>2",
        ),
        ("B,C,D", "Move disk 1 from A to D", "?1"),
    ] {
        assert_reads_in(&style(None, Some(names)).unwrap(), &[(text, expected)]);
    }
}

#[test]
fn a_bad_template_or_name_says_why() {
    for (template, names, why) in [
        (Some("{from} {dest}"), None, "{dest} is not a slot"),
        (Some("{to} {to} {from}"), None, "appears twice"),
        (Some("{from} {step}"), None, "needs {to}"),
        (Some(""), None, "needs {to}"),
        (Some(&*"{any}".repeat(99)), None, "at most"),
        (None, Some("X,Y"), "there are 3 pegs"),
        (None, Some("X,x,Z"), "differ"),
        (None, Some("X, ,Z"), "1 to 40"),
    ] {
        assert!(style(template, names).unwrap_err().contains(why), "{why}");
    }
}
