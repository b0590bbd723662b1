//! `/game`.

use serde_json::json;

use crate::support::app::app;

#[test]
fn a_value_comes_with_its_birthday_and_its_thermograph() {
    let expected = json!({
        "play": "normal", "outcome": "L", "birthday": "5", "strides": null,
        "value": {
            "text": "{3|{2*|1*}}", "is_number": false, "left_stop": "3", "right_stop": "2",
            "mean": "9/4", "temperature": "3/4", "atomic_weight": null,
        },
        "thermograph": {
            "left": [["0", "3"], ["3/4", "9/4"]],
            "right": [["0", "2"], ["1/2", "2"], ["3/4", "9/4"]],
        },
    });
    assert_eq!(app().get("/game?game=%7B3%7C%7C2*%7C1*%7D").ok(), expected);
    let wall = json!([["0", "3/4"]]);
    let number = json!({"birthday": "3", "thermograph": {"left": wall, "right": wall}});
    app().post("/game", json!({"game": 0.75})).has(number);
}

#[test]
fn each_named_position_has_its_own_rules() {
    let named = json!({
        "U": {"stalks": "B B", "rules": "uproot"},
        "S": {"sum": [{"stalks": "B"}, {"edges": "0-1B"}]},
    });
    let ask = |game, play| app().post("/game", json!({"game": game, "where": named, "play": play}));
    ask("U - S", "normal").has(json!({"value": {"text": "-1*"}}));
    let strides = json!({"left": 4, "right": 2, "difference": 2});
    ask("U + U - S", "misere").has(json!({"outcome": "R", "strides": strides}));
    let query = r#"/game?game=G-%5E*&where=%7B"G":%7B"stalks":"GB"%7D%7D"#;
    app().get(query).has(json!({"outcome": "P"}));
}

#[test]
fn a_position_that_is_not_used_is_not_solved() {
    let named = json!({"G": {"stalks": "BRGBRGBRG GRBGRBGRB ".repeat(50)}});
    let body = json!({"game": "1", "where": named, "play": "misere"});
    app().post("/game", body).has(json!({"outcome": "R"}));
}

#[test]
fn misere_play_keeps_the_literal_form() {
    let ask = |game| app().post("/game", json!({"game": game, "play": "misère"}));
    let expected = json!({
        "play": "misere", "outcome": "R", "birthday": null, "value": null, "thermograph": null,
        "strides": {"left": 2, "right": 0, "difference": 2},
    });
    assert_eq!(ask("{1|1}").ok(), expected);
    ask("*2 + *2").has(json!({"outcome": "P", "strides": null}));
    ask("*2 - *2 + *").has(json!({"outcome": "N"}));
    for game in ["1 + *:1", "1 +  tiny(1)"] {
        let detail = ask(game).refused("unsupported", "/game");
        assert!(detail.starts_with("column 6: "), "{detail}");
    }
}

#[test]
fn each_refusal_has_its_code_and_its_pointer() {
    let ask = |game: &str| app().post("/game", json!({"game": game, "budget_ms": 100}));
    assert!(ask("G").refused("invalid", "/game").contains("\"where\""));
    let lost_plus = app().get("/game?game=1+*").refused("invalid", "/game");
    assert!(lost_plus.contains("%2B"), "{lost_plus}");
    for game in ["(".repeat(10_001), "9".repeat(19), "1".repeat(100_001)] {
        let refusal = app().post("/game", json!({"game": game}));
        assert!(refusal.refused("limit_exceeded", "/game").contains("limit"));
    }
    ask("*1000000000 + {1|0}").refused("budget_exceeded", "");
    app().post("/game", json!({})).refused("invalid", "/game");

    for (named, pointer) in [
        (r#"[]"#, "/where"),
        (r#"{"vv":{"stalks":"B"}}"#, "/where/vv"),
        (r#"{"G":"BR"}"#, "/where/G"),
        (r#"{"G":{"stalks":"B"},"G":{"stalks":"R"}}"#, "/where/G"),
        (r#"{"G":{"stalks":"B X"}}"#, "/where/G/stalks/1"),
        (r#"{"G":{"stalks":"B","play":"misere"}}"#, "/where/G/play"),
    ] {
        let body = format!(r#"{{"game":"0","where":{named}}}"#);
        app().send("/game", body).refused("invalid", pointer);
    }
}

#[test]
fn a_refusal_spans_the_characters_at_fault() {
    for (game, span) in [("1 + Hot", [4, 7]), ("↑ +\n↑ + }", [8, 9]), ("1 +", [3, 3])] {
        let problem = app().post("/game", json!({"game": game})).json();
        assert_eq!(problem["span"], json!(span), "{game}");
    }
}
