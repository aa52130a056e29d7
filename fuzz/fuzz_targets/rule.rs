#![no_main]

use gliderun::{Rule, Topology};
use gliderun_formats::RuleSpec;
use std::fmt::{Debug, Display};
use std::str::FromStr;

/// What is printed parses back to the same, and so does a near miss that is offered.
fn check<T: FromStr<Err: Display + Debug> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().unwrap(), value),
        Err(error) => {
            let message = error.to_string();
            assert!(!message.contains(char::is_control));
            let offer = message.strip_suffix('?').and_then(|it| it.rsplit_once("did you mean "));
            if let Some((_, meant)) = offer {
                let rule = if meant.starts_with(':') { "B3" } else { "" };
                format!("{rule}{meant}").parse::<RuleSpec>().unwrap();
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Rule>(text);
    check::<Topology>(text);
    check::<RuleSpec>(text);
    let position = text.parse::<Rule>().err().and_then(|error| error.position());
    assert!(position.is_none_or(|position| (1..=text.chars().count()).contains(&position)));
});
