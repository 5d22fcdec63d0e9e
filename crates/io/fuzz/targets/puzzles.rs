#![no_main]

#[allow(dead_code, reason = "each target uses one property")]
#[path = "../../tests/common/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    properties::puzzles(bytes);
});
