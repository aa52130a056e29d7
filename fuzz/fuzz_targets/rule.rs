#![no_main]

use gliderun_formats::RuleSpec;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<RuleSpec>() {
    Ok(rule) => assert_eq!(rule.to_string().parse::<RuleSpec>().unwrap(), rule),
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
