//! Queries: no route panics.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((path, query)) = tripos_fuzz::route_and_rest(input) {
        let _ = tripos_fuzz::ask(path, &String::from_utf8_lossy(query), None);
    }
});
