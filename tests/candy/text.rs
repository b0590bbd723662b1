//! Lists of counts as people type and paste them.

use tripos::domain::candy::text::{Ambiguous, ambiguity, items};

fn split(text: &str) -> Result<Vec<&str>, Ambiguous<'_>> {
    ambiguity(text).map_or_else(|| Ok(items(text).collect()), Err)
}

#[test]
fn every_separator_gives_the_same_children() {
    for text in [
        "10,200,300",
        "10 200 300",
        "10, 200, 300,",
        "10;200;300;",
        "10\t200\t300\n",
        "10,200,300\r\n",
        "\u{feff}10\r\n200\r\n\r\n300\r\n",
        "10,,\r200,,\r300,,\r",
        "10\u{a0}200\u{a0}300",
        "10,\u{a0}200,\u{a0}300",
        "\"10\",\"200\",\"300\"",
        " [10, 200, 300] ",
        "(10,200,300)",
        "10，200，300",
    ] {
        assert_eq!(split(text), Ok(vec!["10", "200", "300"]), "{text:?}");
    }
}

#[test]
fn one_comma_that_cannot_mark_thousands_makes_them_all_separators() {
    assert_eq!(split("2,400 6,8"), Ok(vec!["2", "400", "6", "8"]));
    assert_eq!(
        split("1000,200\n4,600"),
        Ok(vec!["1000", "200", "4", "600"])
    );
    assert_eq!(split("0,200 4"), Ok(vec!["0", "200", "4"]));
}

#[test]
fn what_may_be_thousands_is_refused() {
    for (text, why) in [
        ("2,000", Ambiguous::LeadingZero("000")),
        ("4 06", Ambiguous::LeadingZero("06")),
        ("2 000\n4 000", Ambiguous::LeadingZero("000")),
        ("1,000 2,000", Ambiguous::Thousands("1,000")),
        ("1,200 2,400", Ambiguous::Thousands("1,200")),
        ("1,200, 2,400", Ambiguous::Thousands("1,200")),
        ("600\r\n2,400,800\r\n", Ambiguous::Thousands("2,400,800")),
        ("2,400.00;6.00", Ambiguous::Thousands("2,400.00")),
        ("\"2,400\"", Ambiguous::Thousands("2,400")),
        ("2\u{202f}400\n600", Ambiguous::Thousands("2\u{202f}400")),
        ("2.000;4.000", Ambiguous::Thousands("2.000")),
    ] {
        assert_eq!(split(text), Err(why), "{text:?}");
    }
}
