//! Edge text: nothing panics, and the solver agrees with the plain search on what was read.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|edges: &str| {
    let solve = |search: bool| {
        let body = json!({"edges": edges, "search": search}).to_string();
        tripos_fuzz::ask("/hackenbush", "", Some(body.as_bytes()))
    };
    if let (Ok(solved), Ok(searched)) = (solve(false), solve(true)) {
        assert_eq!(solved, searched);
    }
});
