//! What a run makes of the checkpoint and the statistics that an earlier one left.

use crate::shell::*;

const RECORDED: &str = "--checkpoint k.rle --stats rows.csv --every 4";

/// The notes of a run that must succeed.
#[track_caller]
fn run(shell: &Shell, arguments: &str) -> String {
    shell.ok(&format!("gliderun run -o out.rle {arguments} 2>&1"))
}

/// A run of `soup.rle` that got to generation 10, which is between two rows.
fn stopped_at_10() -> Shell {
    let shell = Shell::with_soup("30x20");
    assert_eq!(run(&shell, &format!("soup.rle -n 10 {RECORDED}")), "");
    shell
}

/// `out.rle` and `rows.csv` are those of one run with these arguments.
#[track_caller]
fn assert_straight(shell: &Shell, arguments: &str) {
    let rows = shell.ok(&format!("gliderun run {arguments} --stats - -o straight.rle"));
    assert_eq!(shell.read("rows.csv"), rows);
    assert_eq!(shell.read("out.rle"), shell.read("straight.rle"));
}

#[test]
fn the_same_command_goes_on_from_its_checkpoint() {
    for (input, until) in [("soup.rle", 30), ("< soup.rle", 30), ("soup.rle", 10)] {
        let shell = stopped_at_10();
        let notes = run(&shell, &format!("{input} -n {until} {RECORDED}"));
        assert_eq!(notes, "note: resuming from k.rle, at generation 10\n");
        assert_straight(&shell, &format!("soup.rle -n {until} --every 4"));
        assert_eq!(shell.generation("k.rle"), until);
    }
}

#[test]
fn a_run_that_stops_at_once_leaves_its_checkpoint_where_it_was() {
    let shell = stopped_at_10();
    let message = shell.fails(3, "gliderun run soup.rle -n 99 --checkpoint k.rle --time-limit 0");
    assert!(message.contains("at generation 10 of 99"), "{message}");
    assert_eq!(shell.generation("k.rle"), 10);
}

#[test]
fn a_checkpoint_is_known_in_either_format_and_from_any_engine() {
    for name in ["k.rle", "k.mc", "k"] {
        let shell = Shell::with("a.rle", "#CXRLE Pos=-7,3 Gen=5\nx = 3, y = 3\nb2o$2o$bo!");
        for (until, engine) in [(100, "sparse"), (200, "hashlife"), (300, "sparse"), (400, "auto")]
        {
            let notes = run(
                &shell,
                &format!("a.rle --until {until} --engine {engine} --checkpoint {name}"),
            );
            let resumed = format!("note: resuming from {name}, at generation {}\n", until - 100);
            assert_eq!(notes, if until == 100 { "" } else { &resumed });
        }
        assert_eq!(shell.read("out.rle"), shell.ok("gliderun run a.rle --until 400"));
        assert_eq!(shell.read(name).starts_with("[M2]"), name != "k.rle");
    }
}

#[test]
fn the_checkpoint_or_the_result_as_input_continues_the_rows() {
    for arguments in [
        format!("k.rle --until 30 {RECORDED}"),
        "k.rle --until 30 --stats rows.csv --every 4".to_owned(),
        format!("out.rle --until 30 {RECORDED}"),
    ] {
        let shell = stopped_at_10();
        assert_eq!(run(&shell, &arguments), "");
        assert_straight(&shell, "soup.rle -n 30 --every 4");
    }
}

/// As `kill -9` leaves them: past the checkpoint, without its row, and cut short.
#[test]
fn rows_past_the_checkpoint_are_dropped() {
    for input in ["soup.rle", "k.rle"] {
        let shell = stopped_at_10();
        run(&shell, "soup.rle -n 20 --stats rows.csv --every 4");
        shell.write("rows.csv", &(shell.read("rows.csv") + "24,1"));
        run(&shell, &format!("{input} --until 30 {RECORDED}"));
        assert_straight(&shell, "soup.rle -n 30 --every 4");
    }
}

#[test]
fn an_earlier_checkpoint_of_the_run_is_replaced() {
    let shell = stopped_at_10();
    run(&shell, "k.rle --until 20 --checkpoint later.rle");
    assert_eq!(run(&shell, "later.rle --until 30 --checkpoint k.rle"), "");
    assert_eq!(
        run(&shell, "soup.rle -n 40 --checkpoint k.rle"),
        "note: resuming from k.rle, at generation 30\n"
    );
}

#[test]
fn a_checkpoint_that_will_not_do_is_set_aside_with_its_rows() {
    for (change, arguments, reason) in [
        ("true", "soup.rle -n 5 --every 4", "past the end"),
        ("true", "soup.rle -n 30 --every 4 --rule B2/S0", "not of this run"),
        ("true", "soup.rle -n 30 --every 4 --edge dead", "not of this run"),
        ("true", "soup.rle -n 30 --every 5", "needs the rows"),
        ("edit rows.csv 's/^4,/4,1/'", "soup.rle -n 30 --every 4", "needs the rows"),
        ("edit k.rle 's/Gen=10/Gen=11/'", "soup.rle -n 30 --every 4", "not of this run"),
        ("edit k.rle /checkpoint/d", "soup.rle -n 30 --every 4", "not of this run"),
        ("echo '[[2' > k.rle", "soup.rle -n 30 --every 4", "does not load"),
    ] {
        let shell = stopped_at_10();
        shell.ok(&format!(r#"edit() {{ sed "$2" $1 > new && mv new $1; }}; {change}"#));
        let old = (shell.read("k.rle"), shell.read("rows.csv"));
        let notes = run(&shell, &format!("{arguments} --checkpoint k.rle --stats rows.csv"));
        assert!(notes.contains(reason) && notes.contains("now k-old.rle"), "{arguments}: {notes}");
        assert_eq!((shell.read("k-old.rle"), shell.read("rows-old.csv")), old);
        assert_straight(&shell, arguments);
    }
}

/// The two gliders have the same population and bounds.
#[test]
fn boards_are_told_apart_by_their_cells() {
    for format in ["rle", "mc"] {
        let shell = Shell::with("a.txt", GLIDER);
        shell.write("b.txt", "3o$o$bo!");
        shell.ok(&format!("gliderun convert a.txt a.{format}; gliderun convert b.txt b.{format}"));
        run(&shell, &format!("a.{format} -n 4 --checkpoint k.1.mc.gz"));
        let notes = run(&shell, &format!("b.{format} -n 8 --checkpoint k.1.mc.gz"));
        assert!(notes.ends_with("not of this run; it is now k.1-old.mc.gz\n"), "{notes}");
        let notes = run(&shell, &format!("a.{format} -n 12 --checkpoint k.1.mc.gz"));
        assert!(notes.ends_with("now k.1-old-2.mc.gz\n"), "{notes}");
        let generations =
            ["k.1-old", "k.1-old-2", "k.1"].map(|it| shell.generation(&format!("{it}.mc.gz")));
        assert_eq!(generations, [4, 8, 12]);
    }
}

#[test]
fn a_checkpoint_with_no_work_in_it_is_replaced() {
    let shell = Shell::with_soup("30x20");
    for prepare in ["cp soup.rle k.rle", ": > k.rle"] {
        shell.ok(prepare);
        assert_eq!(run(&shell, "soup.rle -n 3 --checkpoint k.rle"), "");
        assert_eq!(shell.files(), ["k.rle", "out.rle", "soup.rle"]);
    }
}

#[test]
fn earlier_rows_of_another_run_are_set_aside() {
    let shell = stopped_at_10();
    let old = shell.read("rows.csv");
    shell.write("other.rle", &format!("#CXRLE Gen=8\n{GLIDER}"));
    assert!(run(&shell, "other.rle -n 3 --stats rows.csv").contains("now rows-old.csv"));
    assert_eq!(shell.read("rows-old.csv"), old);
    assert_straight(&shell, "other.rle -n 3");
    // Rows from the same generation on are a result like any other.
    assert_eq!(run(&shell, "other.rle -n 2 --stats rows.csv"), "");
    assert_straight(&shell, "other.rle -n 2");
}

#[test]
fn the_advice_is_the_whole_command() {
    let shell = Shell::with("a b.json", "[[0,1,0],[0,0,1],[1,1,1]]");
    let board = "'a b.json' -n 9 --size 6x6 --edge wrap --rule B36/S23";
    let advice = |options: &str| {
        let message = shell.fails(3, &format!("gliderun run {board} --time-limit 0 {options}"));
        message.split('`').nth(1).unwrap().to_owned()
    };
    let options = "-o out.rle --json --stats rows.csv --every 4 --checkpoint 'k 1.rle' \
                   --checkpoint-every 5m --threads 1 --memory 16M --engine dense";
    assert_eq!(advice(options), format!("gliderun run 'k 1.rle' --until 9 {options}"));
    assert_eq!(figure(&shell.ok(&advice(options)), "generation"), 9);
    assert_straight(&shell, &format!("{board} --every 4"));

    let resumed = shell.ok(&advice("--checkpoint=-k.mc"));
    assert_eq!(resumed, shell.ok(&format!("gliderun run {board}")));
}

/// The reader of a stream has the earlier rows only if it saw the run stop.
#[test]
fn rows_on_a_stream_go_on_only_after_a_stop() {
    let header = "generation,population,x,y,width,height";
    for (earlier, until, expected) in [
        ("--stats - --every 4", 14, &["12", "14"][..]),
        ("--stats - --every 4", 10, &["0", "4", "8", "10"]),
        ("", 14, &["0", "4", "8", "12", "14"]),
    ] {
        let shell = Shell::with("a.rle", GLIDER);
        let command = "gliderun run a.rle -o out.rle --checkpoint k.rle";
        shell.ok(&format!("{command} -n 10 {earlier}"));
        let rows = shell.ok(&format!("{command} -n {until} --stats - --every 4"));
        let rows = rows.strip_prefix(header).unwrap().trim().lines();
        let generations: Vec<_> = rows.map(|row| row.split_once(',').unwrap().0).collect();
        assert_eq!(generations, expected);
    }
}

#[test]
fn rows_that_start_after_the_input_will_not_do() {
    let shell = stopped_at_10();
    shell.ok("rm rows.csv");
    run(&shell, &format!("k.rle --until 20 {RECORDED}"));
    assert!(run(&shell, &format!("soup.rle -n 30 {RECORDED}")).contains("needs the rows"));
    assert_straight(&shell, "soup.rle -n 30 --every 4");
}

/// The hashes are part of the file format: if they change, no saved run is recognised.
#[test]
fn saved_hashes_are_still_recognised() {
    let shell = Shell::with("a.rle", GLIDER);
    shell.write(
        "k.rle",
        "#CXRLE Pos=1,2 Gen=6\n\
         #C gliderun checkpoint: start=e554f78er1553eb8dac031948 board=521821bara0f716d16a7db7a8 \
         rows=81c322c62bb0b3a5\nx = 3, y = 3, rule = B3/S23\n2bo$obo$b2o!\n",
    );
    shell.write(
        "rows.csv",
        "generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n6,5,1,2,3,3\n",
    );
    assert!(run(&shell, &format!("a.rle -n 9 {RECORDED}")).contains("resuming"));
    shell.write(
        "k.mc",
        "[M2] (gliderun)\n#R B3/S23\n#G 6\n\
         #C gliderun checkpoint: start=e554f78er1553eb8dac031948 board=521821bate00429178b6bef0a\n\
         $...*$.*.*$..**$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n",
    );
    assert!(run(&shell, "a.rle -n 9 --checkpoint k.mc").contains("resuming"));
}

#[test]
fn a_checkpoint_that_is_read_under_another_rule_starts_another_run() {
    let shell = stopped_at_10();
    run(&shell, "k.rle --rule B2/S0 --until 20 --checkpoint other.rle");
    let notes = run(&shell, "soup.rle -n 30 --checkpoint other.rle");
    assert!(notes.contains("not of this run"), "{notes}");
    assert_eq!(shell.read("out.rle"), shell.ok("gliderun run soup.rle -n 30"));
}

#[test]
fn json_rows_are_continued_too() {
    let shell = Shell::with("a.rle", GLIDER);
    for until in [1, 4] {
        run(&shell, &format!("a.rle -n {until} --checkpoint k.rle --stats rows.jsonl --every 4"));
    }
    let rows = shell.read("rows.jsonl");
    assert_eq!(rows.lines().map(|row| figure(row, "generation")).collect::<Vec<_>>(), [0, 4]);
    assert_eq!(shell.files(), ["a.rle", "k.rle", "out.rle", "rows.jsonl"]);
}

#[test]
fn a_file_without_rows_is_not_set_aside_with_a_checkpoint() {
    let shell = stopped_at_10();
    shell.write("rows.csv", "");
    run(&shell, &format!("soup.rle -n 5 {RECORDED}"));
    assert_eq!(shell.files(), ["k-old.rle", "k.rle", "out.rle", "rows.csv", "soup.rle"]);
}
