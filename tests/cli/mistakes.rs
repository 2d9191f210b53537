//! Each kind of mistake is found without playing, at its line, with its mend.

use super::{Desk, HERO, PACK};

#[test]
fn all_the_mistakes_in_toml_come_in_one_run() {
    let text = r#"[hero.x]
kingdom = "wie"
hpp = 4
skills = ["grti"]
[skill.grit]
on = "damagd"
effects = [{ type = "draw_card" }]
[skill.other]
on = "damaged"
effects = [{ type = "gain_hp", amout = 1 }, { type = "damage", who = "sorce" }]
[patch.hero.zhangfie]
hp = 5
[patch.hero.lvbu]
hp = "5"
"#;
    let desk = Desk::new();
    let run = desk.write("p.toml", format!("{PACK}{text}")).run("check p.toml");
    for mend in ["wei", "hp", "grit", "damaged", "draw_cards", "amount", "source", "zhangfei"] {
        run.exits(1).says(&format!("did you mean `{mend}`?"));
    }
    run.says("p.toml:4:11").says("kingdom = \"wie\"").says("p.toml:16:6");
    let found = desk.run("check p.toml --json").exits(1).json();
    assert_eq!((found.as_array().unwrap().len(), &found[0]["line"]), (9, &4.into()));
}

#[test]
fn each_mistake_in_a_script_is_named_at_its_line() {
    let run = |code: &str| format!("skill(\"knack\").on(\"damaged\").run({code});");
    let mistakes = [
        (run("|me| me.drw(1)"), "did you mean `draw`?"),
        (run("|me| me.draw(1, 2, 3)"), "argument"),
        (run("|me| me.hpp"), "did you mean `hp`?"),
        (run("|me| mee.draw(1)"), "unknown variable `mee`"),
        (run("|me| me.hand.filter(\"rde\")"), "did you mean `red`?"),
        (run("|me| new_card(\"slsh\")"), "did you mean `slash`?"),
        (run("|me, hit| hit.card.suit == \"hart\""), "did you mean `heart`?"),
        (run("|me| me.damage(1, me, #{ natur: \"fire\" })"), "did you mean `nature`?"),
        (run("|me| me.ask(\"Well?\", pick().options([\"pay\"])).option == \"Pay\""), "did you mean `pay`?"),
        (run("|a, b, c, d| 1"), "|me, event, picked|"),
        (run("|me| { let use = 1; }"), "reserved word"),
        (run("|me| me.draw(1，2)"), "type `,` instead"),
        (
            "skill(\"knack\").on(\"turn_start\").with_card(\"slash\").run(|| 1);".into(),
            "`turn_start` has no `card`",
        ),
        (format!("let n = 0; {}", run("|me| n += 1")), "captured"),
        ("skill(\"knack\").on(\"damagd\").run(|| 1);".into(), "did you mean `damaged`?"),
        (format!("{} skill(\"other\").action().run(|| 1);", run("|| 1")), "[skill.other]"),
        (format!("{} skill(\"jianxiong\").action().run(|| 1);", run("|| 1")), "replace = [\"jianxiong\"]"),
    ];
    let desk = Desk::new();
    for (script, message) in mistakes {
        desk.write("h.toml", HERO).write("h.rhai", format!("// One.\n{script}\n"));
        desk.run("check h.toml").exits(1).says(message).says("h.rhai:2:");
    }
    desk.write("h.rhai", "").run("check h.toml").exits(1).says("declared but does nothing").says("h.toml:5:");
}

#[test]
fn a_toml_skill_that_could_not_do_what_it_says_is_refused() {
    let mistakes = [
        ("effects = [{ type = \"gain_hp\", who = \"targets\" }]", "add `targets = 1`"),
        ("effects = [{ type = \"draw_cards\", count = -2 }]", "cannot be negative"),
        ("effects = [{ type = \"gain_hp\" }]\nwhen = \"hand = 1\"", "write `hand == 1`"),
        ("effects = [{ type = \"gain_hp\" }]\nwhen = \"hand < 1 and hp < 3\"", "in a list"),
        ("[hero.茶师]", "needs quotes"),
    ];
    let desk = Desk::new();
    for (keys, message) in mistakes {
        desk.write("p.toml", format!("{PACK}[skill.x]\naction = true\n{keys}"))
            .run("check p.toml")
            .exits(1)
            .says(message);
    }
}

#[test]
fn the_format_must_be_one_that_is_known() {
    let desk = Desk::new();
    desk.write("p.toml", "api = 3\ngame = \"sanguosha\"")
        .run("check p.toml")
        .exits(1)
        .says("p.toml:1:7")
        .says("newer paiju");
    desk.write("p.toml", "game = \"sanguosha\"").run("check p.toml").exits(1).says("add `api = 2`");
    desk.write("p.toml", "api\u{a0}= 1").run("check p.toml").exits(1).says("no-break space");
    desk.write("p.toml", "```toml\napi = 1").run("check p.toml").exits(1).says("Markdown");
    desk.write("p.toml", "api ＝ 1").run("check p.toml").exits(1).says("type `=` instead");
}

#[test]
fn an_error_in_a_callback_is_blamed_on_its_own_file() {
    let desk = Desk::new();
    desk.write("h.toml", HERO)
        .write("h.rhai", "skill(\"knack\").action().run(|me| {\n me.others.filter(|s|\n s.hp / 0 > 1) });");
    desk.write(
        "h.test.toml",
        "[[case]]\nseats = [{ hero = \"mine\" }, {}]\nsteps = [\"a: knack\"]\nexpect.a.hp = 4",
    );
    desk.run("test h.test.toml").exits(1).says("h.rhai:3:").says("Division by zero");
}

#[test]
fn every_built_in_passes_with_no_warning() {
    let desk = Desk::new();
    for game in desk.run("list").exits(0).out.lines().filter_map(|line| line.split_whitespace().next()) {
        desk.run(&format!("check {game}")).exits(0).never_says("warning");
        let listing = desk.run(&format!("list {game}")).out;
        let packs =
            listing.split("(--pack)\n").nth(1).unwrap_or("").lines().take_while(|line| !line.is_empty());
        for pack in packs.filter_map(|line| line.split_whitespace().next()) {
            desk.run(&format!("check {game} --pack {pack}")).exits(0).never_says("warning");
        }
    }
}

#[test]
fn a_look_must_be_of_something_and_keep_to_its_folder() {
    let desk = Desk::new();
    let mistakes = [
        ("caocoa.color = \"#123\"", "did you mean `caocao`?"),
        ("caocao.color = \"red; x\"", "is not a colour"),
        ("caocao.size = \"large\"", "is for a zone"),
        ("caocao.image = \"../a.png\"", "must be in the folder"),
        ("caocao.image = \"a.html\"", "must end in one of"),
    ];
    for (look, message) in mistakes {
        desk.write("h.toml", format!("{}[look]\n{look}", super::PACK))
            .run("check h.toml")
            .exits(1)
            .says(message)
            .says("h.toml:4:");
    }
    desk.write("h.toml", format!("{}look.wei.image = \"a.png\"", super::PACK))
        .run("check h.toml")
        .exits(0)
        .says("no file `a.png`");
}

#[test]
fn values_whose_type_is_not_known_draw_no_complaint() {
    let script = r#"
        fn begin() {
            let totals = #{};
            totals.fresh = 1;
            totals["listed"] = totals.absent ?? extra(totals);
            let thing = 0;
            thing = table.seats[0];
            thing.draw(totals.fresh);
            table.kept = [thing];
            table.seats.map(|seat| table.kept.push(seat));
            say("Kept {0}, drew {1}.", table.kept.len(), size(thing));
        }
        fn extra(totals) { totals.bonus ?? totals.listed }
        fn size(anything) { anything.hand.len() }"#;
    let desk = Desk::new();
    desk.game("var.kept = { type = \"any\", of = \"table\" }", script)
        .run("check g")
        .exits(0)
        .never_says("warning");
    desk.run("play g --seat none").exits(0).says("Kept 3, drew 1.");
}
