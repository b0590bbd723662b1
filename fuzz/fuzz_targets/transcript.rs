//! Transcripts: any bytes get a verdict that adds up, and saving them as Windows does changes
//! nothing.
#![no_main]

use serde_json::Value;

fn verdict(transcript: &[u8]) -> Value {
    tripos_fuzz::ask("/hanoi/verify/text", "disks=3", Some(transcript)).unwrap()
}

libfuzzer_sys::fuzz_target!(|transcript: &[u8]| {
    let found = verdict(transcript);
    assert!(found["applied"].as_u64() <= found["submitted"].as_u64());
    assert_eq!(found["legal"], found["fault"].is_null());
    if let Ok(text) = str::from_utf8(transcript)
        && !text.contains(['\r', '\0', '\u{feff}'])
    {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(verdict(&utf16), found);
    }
});
