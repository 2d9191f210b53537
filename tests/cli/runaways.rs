//! Rules and bots that would never stop, or would fill the memory, meet a limit that is named.

use super::{Desk, HERO};

#[test]
fn texts_lines_and_sets_cost_by_their_size() {
    let nested = r#"let s = ""; s.pad(5000, "x"); let t = text("x {0}", s);
        for i in 0..7 { t = text("{0}{0}{0}{0}{0} {0}{0}{0}{0}{0}", t); } say("a {0}", t);"#;
    let runaways = [
        (1, nested, "longer than the limit"),
        (8, "loop { say(\"x {0}\", table.deck); }", "operations in one step"),
        (300, "loop { (table.deck - table.deck).len(); }", "operations in one step"),
        (300, "loop { table.deck + table.deck; }", "operations in one step"),
        (300, "loop { table.deck.shuffle(); }", "operations in one step"),
        (300, "loop { table.find(\"SA & HA\"); }", "operations in one step"),
        (300, "loop { table.deck.random(15000); }", "operations in one step"),
        (300, "loop { deal(7000); }", "operations in one step"),
    ];
    for (decks, body, limit) in runaways {
        let run = Desk::new()
            .game(&format!("deck.standard = {decks}"), &format!("fn begin() {{ {body} }}"))
            .run("play g");
        assert!(run.exits(1).says(limit).out.len() < 10_000_000, "{body}");
    }
}

#[test]
fn steps_that_each_stay_within_the_limit_cannot_go_on_for_ever() {
    let desk = Desk::new();
    desk.game("stage.play.turn = \"turn\"", "fn begin() {} fn turn() { for i in 0..100 { table.deck.shuffle(); for j in 0..3000 { table.deck; } } }");
    desk.run("play g").exits(1).says("operations");
}

#[test]
fn an_action_that_a_bot_repeats_without_end_is_named_and_the_study_stops() {
    let desk = Desk::new();
    desk.write("h.toml", HERO)
        .write("h.rhai", "skill(\"knack\").action().run(|me| { me.discard(me.draw(1)); }).hint(50);");
    let run = desk.run("sim h.toml --hero mine --seed 1");
    run.exits(1)
        .says("has answered `knack` more than 250 times")
        .says("h.rhai:1:")
        .says("stopped after 6 of 1000 games");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_study_in_the_middle_of_a_game() {
    let desk = Desk::new();
    let child = desk.command("sim sanguosha --bots search:100000000 --games 1 --seed 1").spawn().unwrap();
    // The signal is only caught once the study has begun, and then it has a thread for each job.
    let threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).map_or(9, Iterator::count);
    while threads() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("stopped after 0 of 1 games, since it was interrupted")
    );
}
