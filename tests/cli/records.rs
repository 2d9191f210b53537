//! Saving, resuming, undoing, reloading and replaying.

use std::io::{BufRead, BufReader, Write};

use super::{Desk, HERO};

const TABLE: &str = "[[case]]\nseats = [{ hero = \"mine\" }, {}]\nexpect.a.hp = 4\n";

fn ending(text: &str) -> &str {
    &text[text.rfind("────").unwrap()..text.find("\nSeed").unwrap()]
}

#[test]
fn a_resumed_game_ends_as_one_played_straight_through() {
    let desk = Desk::new();
    let straight = desk.type_into("play hearts --set deals=1 --seed 4", &"1\n".repeat(40));
    desk.type_into(
        "play hearts --set deals=1 --seed 4 --save s.ron",
        &format!("{}2\nundo\n", "1\n".repeat(7)),
    )
    .exits(0)
    .never_says("Game over");
    let resumed = desk.type_into("play --resume s.ron", &"1\n".repeat(40));
    assert_eq!(ending(&resumed.exits(0).says("Game over").out), ending(&straight.out));
    desk.run("replay s.ron").exits(0).says("Verified").says("Game over");
}

#[test]
fn a_record_holds_its_rules_and_says_when_it_is_damaged() {
    let desk = Desk::new();
    desk.write("h.toml", HERO).write("h.rhai", "skill(\"knack\").on(\"damaged\").run(|me| me.draw(1));");
    desk.run("play h.toml --hero mine --seat none --seed 2 --save r.ron").exits(0);
    let (friend, record) = (Desk::new(), desk.read("r.ron"));
    friend.write("r.ron", &record).run("replay r.ron").exits(0).says("Game over");
    friend.write("r.ron", &record[..record.len() - 5]).run("replay r.ron").exits(0).says("cut short");
    friend.write("r.ron", &record.as_bytes()[..500]).run("replay r.ron").exits(1).says("truncated");
    friend
        .write("r.ron", record.replace("me.draw(1)", "me.draw(2)"))
        .run("replay r.ron")
        .exits(1)
        .says("edited");
    friend
        .write("r.ron", record.replacen("verb:\"use\"", "verb:\"pass\"", 1))
        .run("replay r.ron")
        .exits(1)
        .says("edited");
    friend
        .write("r.ron", record.replacen("format:1", "format:2", 1))
        .run("replay r.ron")
        .exits(1)
        .says("newer paiju");
    friend.write("r.ron", "notes").run("play sangong --save r.ron").exits(1).says("not a record");
    assert_eq!(friend.read("r.ron"), "notes");
}

#[test]
fn a_resumed_game_keeps_the_semantics_that_it_began_with() {
    let desk = Desk::new();
    desk.write("old.ron", include_str!("../compat/v1/records/hearts-saved.ron"));
    desk.run("play --resume old.ron --seat none --save on.ron").exits(0);
    desk.run("play hearts --seed 1 --save new.ron").exits(0);
    assert!(desk.read("on.ron").starts_with("Paiju(format:1,semantics:1)"));
    assert!(desk.read("new.ron").starts_with("Paiju(format:1,semantics:2)"));
    desk.run("replay on.ron").exits(0).says("Game over");
    desk.write("new.ron", desk.read("new.ron").replacen("semantics:2", "semantics:3", 1));
    desk.run("replay new.ron").exits(1).says("newer paiju");
}

#[test]
fn a_replay_as_one_seat_hides_what_it_did_not_see() {
    let desk = Desk::new();
    desk.run("play sanguosha --players 3 --seat none --seed 2 --save r.ron").exits(0);
    desk.run("replay r.ron --as a").exits(0).says("[b] draws 4 cards.").never_says("[a] draws 4 cards.");
    desk.run("replay r.ron").exits(0).never_says("draws 4 cards.");
}

#[test]
fn a_script_error_halts_at_the_last_question_with_the_save_whole() {
    let desk = Desk::new();
    desk.write("h.toml", HERO)
        .write("h.test.toml", TABLE)
        .write("h.rhai", "skill(\"knack\").action().run(|me| {\n me.draw(1);\n me.draw(1 / me.score);\n});");
    desk.type_into("play h.test.toml --save s.ron", "knack\n")
        .exits(1)
        .says("h.rhai:3:")
        .says("halted at its last question");
    desk.run("replay s.ron").exits(0).never_says("draws");
    desk.type_into("play --resume s.ron", "pass\n").exits(0).says("turn of Seat b");
}

#[test]
fn a_saved_edit_takes_effect_and_the_record_still_replays() {
    let desk = Desk::new();
    let script = |text: &str| format!("skill(\"knack\").action().run(|me| say(\"{text}\"));");
    desk.write("h.toml", HERO).write("h.test.toml", TABLE).write("h.rhai", script("Old words."));
    let mut child = desk.command("play h.test.toml --watch --save s.ron").spawn().unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap),
    );
    // The watcher hears of a save in its own time, so the line is typed until the news comes.
    let mut until = |line: &str, news: &str| {
        let heard = (0..2000).any(|_| {
            writeln!(input, "{line}\ninfo zzz").unwrap();
            let lines: Vec<String> =
                output.by_ref().take_while(|line| !line.contains("means nothing")).collect();
            std::thread::sleep(std::time::Duration::from_millis(5));
            lines.iter().any(|line| line.contains(news))
        });
        assert!(heard, "never heard `{news}`");
    };
    until("knack", "Old words.");
    desk.write("h.rhai", "skill(");
    until("reload", "The old rules go on.");
    until("knack", "Old words.");
    std::fs::rename(desk.write("draft", script("New words.")).path("draft"), desk.path("h.rhai")).unwrap();
    until("knack", "New words.");
    drop(input);
    output.for_each(drop);
    assert!(child.wait().unwrap().success());
    desk.run("replay s.ron").exits(0).says("Old words.").says("New words.");
}

#[test]
fn what_was_played_becomes_a_test_that_passes() {
    let desk = Desk::new();
    desk.write(
        "t.test.toml",
        "game = \"sanguosha\"\n[[case]]\nseats = [{ hand = [\"slash\"] }, { hero = \"caocao\" }]\n",
    );
    desk.type_into("play t.test.toml --reveal", "use slash -> b\njianxiong\ntest new.test.toml\n").exits(0);
    assert!(desk.read("new.test.toml").contains("expect.b = { hp = 3, hand = [\"slash@S7\"] }"));
    desk.type_into("play sanguosha --seed 3 --hero zhangfei", "pass\npass\npass\n").exits(0);
    desk.run("test new.test.toml").exits(0).says("1 passed");
}
