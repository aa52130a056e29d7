use std::format;
use std::string::ToString;

use proptest::prelude::*;

use super::table::{CENTRE, Form};
use super::{Rule, hensel};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_spelling_gives_the_canonical_name() {
    for text in ["B3/S23", "S23/B3", "23/3", "B3S23", "s23b3", "3/S23", "B3/23", " LIFE "] {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
    for (text, name) in [
        ("B3", "B3/S"),
        ("S23", "B/S23"),
        ("/", "B/S"),
        ("b633 /s8", "B36/S8"),
        ("23S3", "B23/S3"),
        ("3B/23S", "B3/S23"),
        ("23/3/2", "B3/S23"),
        ("B2cekin/S12", "B2-a/S12"),
        ("B2NIC_s", "B2cin/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("B1-c/S7-e", "B1e/S7c"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B2a2c/S3-a3-c", "B2ac/S3-ac"),
        ("34/2h", "B2/S34H"),
        ("/H", "B/SH"),
        ("b2s013v", "B2/S013V"),
        ("w 022", "W22"),
        ("mapgAz+/B==", "MAPgAz+/B"),
        ("high life", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("DAYANDNIGHT", "B3678/S34678"),
        ("Conway's Life", "B3/S23"),
        ("Seeds", "B2/S"),
        ("2x2", "B36/S125"),
        ("tlife", "B3/S2-i34q"),
    ] {
        assert_eq!(rule(text).to_string(), name, "{text}");
    }
}

#[test]
fn a_rule_that_only_counts_takes_the_fast_path_however_it_is_written() {
    for text in [LIFE_AS_MAP, "B3aceijknqry/S2-3"] {
        assert_eq!(rule(text).form(), Rule::LIFE.form(), "{text}");
    }
    assert_eq!(rule(LIFE_AS_MAP).to_string(), LIFE_AS_MAP);
    assert_eq!(rule("tlife").form(), Form::Isotropic);
}

#[test]
fn the_letters_divide_the_neighbourhoods_between_them() {
    let mut seen = [0; 512];
    for count in 1..8 {
        for letter in hensel::letters(count).chars() {
            let rule = rule(&format!("B{count}{letter}"));
            for cells in (0..512).filter(|&cells| rule.table().next(cells)) {
                assert_eq!(cells.count_ones() as usize, count);
                seen[usize::from(cells)] += 1;
            }
        }
    }
    let has_letter = |cells: u16| cells & CENTRE == 0 && (1..8).contains(&cells.count_ones());
    assert!((0..512).all(|cells| seen[usize::from(cells)] == u8::from(has_letter(cells))));
}

#[test]
fn each_family_reads_its_own_cells() {
    let born = |text| (0..9).map(|bit| 1 << bit).filter(|&c| rule(text).table().next(c)).sum();
    // The last three have only the second bit of the string set: its last cell alone.
    let moore = format!("MAPQ{}", "A".repeat(85));
    let hexagonal = format!("MAPQ{}", "A".repeat(21));
    let texts = ["B1/SH", "B1/SV", "W2", "MAPQAAAAA", &moore, &hexagonal];
    assert_eq!(texts.map::<_, u16>(born), [0o653, 0o252, 0o120, 0o002, 0o001, 0o200]);
    assert_eq!(
        texts.map(|text| rule(text).is_hexagonal()),
        [true, false, false, false, false, true]
    );
}

#[test]
fn refusals_name_their_family() {
    for (text, family) in [
        ("345/2/4", "Generations"),
        ("B2/S345/C4", "Generations"),
        ("12/34/3H", "Generations"),
        ("g4b2s345", "Generations"),
        ("MAPAAAAAA/3", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B2o/S2m34H", "non-totalistic hexagonal"),
        ("WireWorld", "rule tables"),
        ("BriansBrain", "rule tables"),
        ("JvN29", "rule tables"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.starts_with(family), "{text}: {message}");
    }
}

#[test]
fn a_mistake_is_pointed_at_with_a_near_miss() {
    for (text, position, cause, ending) in [
        ("B3/S2x", Some(6), "aceikn", "mean B3/S2?"),
        ("B3/S2-o", Some(7), "aceikn", "mean B3/S2-n?"),
        ("B3 / S2o", Some(8), "aceikn", "mean B3/S02?"),
        ("B3/Sl2", Some(5), "follows a digit", "mean B3/S12?"),
        ("B9", Some(2), "9 neighbours", "mean B8/S?"),
        ("B39/S23", Some(3), "9 neighbours", "mean B3/S23?"),
        ("B27/S34H", Some(3), "at most 6", "mean B2/S34H?"),
        ("B2a/SV", Some(3), "no letters", "mean B2/SV?"),
        ("B3\\S23", Some(3), "only B, S", "mean B3/S23?"),
        ("B3/S2é", Some(6), "only B, S", "mean B3/S2?"),
        ("B3/B23", Some(4), "twice", "mean B3/S23?"),
        ("B3/S2B4", Some(6), "more than two", "mean B3/S24?"),
        ("B22a/S", Some(3), "came before", "mean B2a/S?"),
        ("HighLive", Some(7), "no rule has this name", "mean HighLife?"),
        ("Lief", Some(3), "no rule has this name", "mean Life?"),
        ("Seed", None, "no rule has this name", "mean Seeds?"),
        ("W23", Some(3), "even", "mean W22?"),
        ("W256", Some(4), "254", "mean W254?"),
        ("MAPAA-AAA", Some(6), "+ and /", "mean MAPAA+AAA?"),
        (&LIFE_AS_MAP[..88], None, "86 characters", "has 85, 1 fewer than 86"),
        ("23", None, "no B, S or /", "like B3/S23"),
        ("", None, "no B, S or /", "like B3/S23"),
        ("B3/S23:T4,4", Some(7), "grid suffix", "like B3/S23"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        let message = error.to_string();
        assert!(message.contains(cause) && message.ends_with(ending), "{text}: {message}");
        assert_eq!(error.position(), position, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_printed_parses_back(
        text in concat!(
            "B0?(1-?[ce]?)?(3-?[aceijknqry]{0,9})?(4-?[aceijknqrtwyz]{0,12})?/S(6-?[aceikn]{0,5})?8?",
            "|B[0-6]{0,4}/S[0-6]{0,4}H|B[0-4]{0,3}/S[0-4]{0,3}V|W1?[0-9][02468]",
            "|MAP([A-Za-z0-9+/]{6}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{86})",
        )
    ) {
        let parsed = rule(&text);
        prop_assert_eq!(rule(&parsed.to_string()), parsed);
    }
}
