//! A name that a game gains later never breaks a pack that already had it.

use super::Desk;

/// A game that has gained a variable, a function, a hero, a skill, a verb, a zone and a rule.
fn later_game() -> Desk {
    let desk = Desk::new();
    let toml = r#"api = 2
players = 2
test.start = "play"
var.armour = 3
var.seen = { type = "text", of = "table" }
hero.caozhi = { skills = ["luoying"] }
skill.luoying = { on = "sealed", tags = ["locked"], effects = [{ type = "adjust", var = "armour", amount = 10 }] }
verb.seal = { fields = { seat = "seat" }, timings = { sealed = "seat" }, run = "carry_out" }
zone.vault = {}
card.coin = { copies = 3 }
stage.play = { turn = "turn" }
"#;
    let script = r#"
fn recast() { this.armour += 1; }
fn carry_out(sealing) { sealing.fire("sealed"); }
rule("upkeep").on("sealed").run(|me| me.vault.draw(1));
fn turn(me) {
    me.act("Go.", "go");
    me.hero = table.heroes.filter("caozhi");
    me.recast();
    me.seal();
    table.seen = `${me.armour} ${me.cards("vault").len()}`;
}"#;
    desk.write("game/game.toml", toml).write("game/game.rhai", script);
    desk
}

const OLD_PACK: &str = r#"game = "./game"
var.armour = { default = "plate" }
var.vault = false
hero.caozhi = { skills = ["luoying"] }
skill.luoying = {}
event.omen = { fields = { seat = "seat" }, timings = { sealed = "seat" } }
"#;

const OLD_SCRIPT: &str = r#"
fn recast() { this.armour += "d"; }
fn seal() { this.vault = true; }
rule("upkeep").on("sealed").run(|me| me.score += 1);
skill("luoying").action().run(|me| { me.recast(); me.seal(); event("omen", #{ seat: me }).fire("sealed"); });
"#;

const TEST: &str = r#"[[case]]
seats = [{ hero = "caozhi" }, {}]
steps = ["a: luoying", "a: go"]
expect.a = { armour = "plated", vault = true, score = 1 }
expect.table.seen = "14 1"
"#;

#[test]
fn an_older_pack_keeps_its_names_and_the_game_keeps_working() {
    let desk = later_game();
    desk.write("old.toml", format!("api = 1\n{OLD_PACK}")).write("old.rhai", OLD_SCRIPT);
    desk.write("old.test.toml", TEST).run("test old.test.toml").exits(0).says("1 passed");
    desk.run("check old.toml").exits(0).never_says("warning");
}

#[test]
fn a_pack_as_new_as_the_game_may_not_take_its_names() {
    let desk = later_game();
    desk.write("new.toml", format!("api = 2\n{OLD_PACK}")).write("new.rhai", OLD_SCRIPT);
    desk.run("check new.toml").exits(1).says("`armour` is already declared");
}

#[test]
fn a_name_of_the_first_release_is_still_taken() {
    let desk = Desk::new();
    desk.write("p.toml", "api = 1\ngame = \"sanguosha\"\n[hero.zhangfei]\nhp = 5\n");
    desk.run("check p.toml").exits(1).says("already declared").says("[patch.hero]");
}

#[test]
fn of_two_packs_the_older_keeps_the_name_in_either_order() {
    let desk = Desk::new();
    desk.write("old.toml", "api = 1\ngame = \"sanguosha\"\nhero.twin = { name = \"Elder\" }");
    desk.write("new.toml", "api = 2\ngame = \"sanguosha\"\nhero.twin = { name = \"Younger\" }");
    for packs in ["--pack old.toml --pack new.toml", "--pack new.toml --pack old.toml"] {
        let run = desk.run(&format!("list sanguosha {packs}"));
        run.exits(0).says("Elder (twin,").says("Younger (twin_2,").says("so this one is `twin_2`");
    }
}

#[test]
fn a_games_private_function_is_no_packs_business() {
    let desk = Desk::new();
    desk.game(
        "",
        "private fn bonus() { 2 }\nfn prize() { bonus() }\nfn begin() { table.seats[0].score = prize(); }",
    );
    let pack = |replace: &str, script: &str| {
        desk.write("m/pack.toml", format!("api = 2\ngame = \"../g\"\nreplace = [{replace}]"))
            .write("m/m.rhai", script);
        desk.run("sim m --games 1 --json")
    };
    pack("\"prize\"", "fn prize() { bonus() }").exits(1).says("m.rhai:1:14").says("is private");
    pack("\"bonus\"", "fn bonus() { 3 }").exits(1).says("m.rhai:1:4").says("is private");
    let own = pack("\"prize\"", "fn bonus() { 10 }\nfn prize() { original() + bonus() }");
    assert_eq!(own.exits(0).never_says("warning").json()["seats"][0]["mean_score"], 12.0);
}

#[test]
fn a_toml_effect_outlives_an_older_packs_function_of_its_name() {
    let desk = Desk::new();
    desk.write("old.toml", "api = 1\ngame = \"sanguosha\"")
        .write("old.rhai", "fn extra_phase(me) { me.draw(1) }");
    desk.run("test yijiang --case Dangxian --pack old.toml").exits(0).says(" passed, 0 failed");
}
