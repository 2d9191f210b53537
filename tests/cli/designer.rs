//! Adding a hero, changing a rule and loading a game, with no rebuild.

use super::{Desk, HERO, PACK};

const GRIT: &str = r#"api = 1
game = "sanguosha"
[hero."老将"]
name = { en = "Old General", zh = "老将" }
kingdom = "jin"
skills = ["grit"]
[kingdom.jin]
[skill.grit]
on = "damaged"
effects = [{ type = "lose_hp", amount = 1 }, { type = "draw_cards", count = 3 }]
"#;

const GRIT_TEST: &str = r#"[[case]]
seats = [{ hand = ["slash"] }, { hero = "老将" }]
steps = ["a: use slash -> b", "b: grit"]
expect.b = { hp = 2, hand = 3, kingdom = "jin" }
"#;

fn case(body: &str) -> String {
    format!("[[case]]\n{body}\n")
}

#[test]
fn one_toml_file_is_a_hero_however_it_was_saved() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
        |text| encoding_rs::GBK.encode(text).0.into_owned(),
    ];
    for save in savers {
        let desk = Desk::new();
        desk.write("我的 武将/old.toml", save(GRIT)).write("我的 武将/old.test.toml", save(GRIT_TEST));
        desk.run("test 我的␣武将").exits(0).says("1 passed");
    }
}

#[test]
fn a_mod_patches_removes_and_adds() {
    let desk = Desk::new();
    let changes = "[patch.hero.zhangfei]\nhp = 5\n[patch.options]\ndraw_per_turn = 3\n[remove]\ncards = [\"lightning\"]\nheroes = [\"lvbu\"]\n[add]\npeach = [\"S2\"]\n";
    desk.write("m.toml", format!("{PACK}{changes}"));
    let body = "seats = [{ hero = \"zhangfei\" }, { hand = [\"peach@S2\"] }]\nstart = \"draw\"\nexpect.a = { hp = 5, hand = 3 }\nexpect.table.deck = 103";
    desk.write("m.test.toml", case(body)).run("test m.test.toml").exits(0);
    desk.run("list sanguosha --pack m.toml")
        .exits(0)
        .says("draw_per_turn=3")
        .says("zhangfei")
        .never_says("(lvbu");
}

#[test]
fn replacements_stack_and_each_can_call_the_one_before() {
    let desk = Desk::new();
    for (name, extra) in [("one", 1), ("two", 10)] {
        desk.write(
            &format!("{name}.toml"),
            format!("{PACK}replace = [\"draw_phase\", \"jianxiong\", \"ex_nihilo\"]\n"),
        );
        let script = r#"
            fn extra() { EXTRA }
            fn draw_phase(me) { original(me); me.draw(extra()); }
            skill("jianxiong").on("damaged").run(|me, hit| { original(me, hit); me.draw(extra()); });
            card("ex_nihilo").effect(|aim| { original(aim); aim.target.draw(extra()); });
        "#;
        desk.write(&format!("{name}.rhai"), script.replace("EXTRA", &extra.to_string()));
    }
    let cases = [
        "seats = [{}, {}]\nstart = \"draw\"\nexpect.a.hand = 13",
        "seats = [{ hand = [\"slash\"] }, { hero = \"caocao\" }]\nsteps = [\"a: use slash -> b\", \"b: jianxiong\"]\nexpect.b.hand = 12",
        "seats = [{ hand = [\"ex_nihilo\"] }, {}]\nsteps = [\"a: use ex_nihilo\"]\nexpect.a.hand = 13",
    ];
    desk.write(
        "both.test.toml",
        format!("game = \"sanguosha\"\npacks = [\"one.toml\", \"two.toml\"]\n{}", cases.map(case).concat()),
    );
    desk.run("test both.test.toml").exits(0).says("3 passed");
}

#[test]
fn two_packs_may_not_define_one_id() {
    let desk = Desk::new();
    desk.write("x.toml", GRIT).write("y.toml", GRIT);
    desk.run("check sanguosha --pack x.toml --pack y.toml").exits(1).says("x.toml:8").says("y.toml:8:");
}

#[test]
fn a_game_of_ones_own_is_two_files() {
    let desk = Desk::new();
    desk.write(
        "war.toml",
        "api = 1\nplayers = 2\ndeck.standard = 1\n[stage.play]\nturn = \"flip\"\none_round = true\n",
    );
    desk.write(
        "war.rhai",
        "fn flip(我) { 我.draw(2); 我.score = 我.act(\"Pick one.\", verb(\"play\").cards(1)).card.rank; }",
    );
    desk.type_into("play war.toml --seed 1", "1\n").exits(0).says("Pick one.").says("Game over.");
    assert_eq!(desk.run("sim war.toml --games 50 --json").exits(0).json()["decisions"], 100);
}

#[test]
fn new_writes_what_passes_and_never_overwrites() {
    let desk = Desk::new();
    let made = [
        ("hero", "fresh", ""),
        ("hero", "小将", ""),
        ("mod", "my-mod", ""),
        ("game", "mine", ""),
        ("hero", "copy", " --from zhangfei"),
        ("game", "ddz", " --from doudizhu"),
    ];
    for (kind, name, from) in made {
        desk.run(&format!("new {kind} {name}{from}")).exits(0).says(&format!("paiju test ./{name}"));
        desk.run(&format!("check {name}")).exits(0).never_says("warning");
        desk.run(&format!("test {name}")).exits(0);
        assert!(desk.read(&format!("{name}/.paiju/paiju.d.rhai")).contains("fn draw(_: Seat, count: int)"));
    }
    desk.run("new hero smuggler --from dengai").exits(0);
    desk.run("test smuggler").exits(0);
    assert!(
        desk.read("smuggler/hero.toml").contains("move_smuggler_field")
            && desk.read("smuggler/hero.toml").contains("A field can")
    );
    desk.run("list smuggler/hero.toml").exits(0).says("smuggler_tuntian");
    desk.write("fresh/hero.rhai", "mine");
    desk.run("new hero fresh").exits(1);
    assert_eq!(desk.read("fresh/hero.rhai"), "mine");
}

#[test]
fn a_copy_of_any_hero_passes_the_tests_of_its_original() {
    let desk = Desk::new();
    let packs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/skills")).unwrap();
    let mut copies = Vec::new();
    for file in packs.flat_map(|pack| pack.unwrap().path().read_dir().unwrap()) {
        let path = file.unwrap().path();
        let hero = path.file_stem().unwrap().to_str().unwrap();
        if std::fs::read_to_string(&path).unwrap().contains(&format!("[hero.{hero}]")) {
            desk.run(&format!("new hero {hero}/mine --from {hero}")).exits(0);
            copies.push(format!("{hero}/mine"));
        }
    }
    assert!(copies.len() > 120);
    desk.run(&format!("test {}", copies.join(" "))).exits(0).never_says("warning");

    desk.run("new hero named --from 曹操").exits(0);
    assert!(desk.read("named/hero.toml").contains("named_jianxiong"));
    desk.run("new hero borrower --from heg_kongrong").exits(0).never_says("paiju test");
}

#[test]
fn every_game_is_listed_with_its_name_wherever_that_is_written() {
    Desk::new().run("list").exits(0).says("Texas Hold'em").says("No-limit poker");
}

#[test]
fn a_test_whose_cards_were_dealt_again_says_so() {
    let desk = Desk::new();
    desk.write("g/game.toml", "api = 2\nplayers = 2\ndeck.standard = 1\nstage.all.run = \"begin\"");
    desk.write("g/game.rhai", "fn begin() { deal(2); table.seats[0].act(\"Go.\", [\"go\", \"stop\"]); }");
    desk.write("g/a.test.toml", "[[case]]\nseats = [{ hand = [\"SA\"] }, {}]\nexpect.a.hand = 1");
    desk.run("test g").exits(1).says("the game dealt after this table was laid out");
    desk.write("g/a.test.toml", "[[case]]\nexpect.a.hand = 1");
    desk.run("test g").exits(1).never_says("the game dealt");
}

#[test]
fn a_few_games_give_no_verdict_and_no_impossible_interval() {
    let desk = Desk::new();
    desk.write("giant.toml", "api = 2\ngame = \"sanguosha\"\nhero.giant = { kingdom = \"wu\", hp = 40 }");
    let run = desk.run("sim giant.toml --hero giant --players 2 --games 12 --seed 1");
    run.exits(0).never_says("stronger than").says("… +100.0");
}

#[test]
fn the_trace_says_why_a_skill_did_not_fire() {
    let desk = Desk::new();
    desk.write("h.toml", HERO)
        .write("h.rhai", "skill(\"knack\").on(\"damaged\")\n.when(|me| me.hp < 2).run(|me| me.draw(1));");
    let body = "seats = [{ hand = [\"slash\", \"duel\"] }, { hero = \"mine\" }, {}]\nsteps = [\"a: use slash -> b\", \"a: use duel -> c\"]\nexpect.b.hand = 1";
    let run = desk.write("h.test.toml", case(body)).run("test h.test.toml --trace=knack");
    run.exits(1)
        .says("b.hand: expected 1 cards, but it has 0")
        .says("its condition is false  (h.rhai:1)")
        .says("Seat c is not its owner");
}

#[test]
fn a_test_that_cannot_fail_is_an_error() {
    let desk = Desk::new();
    let cases = [
        ("seats = [{}, {}]\nsteps = [\"a: pass\"]", "checks nothing"),
        ("seats = [{}, {}]\nsteps = [\"!a: use slsh -> b\"]", "did you mean `slash`?"),
        ("seats = [{ hand = [\"slash\"] }, {}]\nsteps = [\"!a: use slash -> b\"]", "must not be legal"),
        ("seats = [{}, {}]\nexpect.b.hpp = 4", "did you mean `hp`?"),
        ("seats = [{ hand = [\"slash\"] }, {}]\nexpect.legal = [\"pass\"]", "use slash@S7 -> b"),
    ];
    for (body, message) in cases {
        desk.write("t.test.toml", format!("game = \"sanguosha\"\n{}", case(body)))
            .run("test t.test.toml")
            .exits(1)
            .says(message)
            .says("t.test.toml:");
    }
    desk.write("empty/notes.txt", "").run("test empty").exits(1).says("no *.test.toml");
}

#[test]
fn a_toml_effect_can_use_a_card_and_ask_for_one() {
    let skill = "action = true\ntargets = 1\neffects = [{ type = \"respond\", wanted = \"jink\" }, \
        { type = \"use_card\", card = \"slash\", targets = \"targets\" }]";
    let case = "[[case]]\nseats = [{ hero = \"mine\", hand = [\"jink\"] }, {}]\n\
        steps = [\"a: knack -> b\", \"a: use jink\"]\nexpect = { a.hand = 0, b.hp = 3 }";
    let desk = Desk::new();
    desk.write("h.toml", format!("{}{skill}", super::HERO))
        .write("h.test.toml", case)
        .run("test h.test.toml")
        .exits(0);
    desk.write("h.toml", desk.read("h.toml").replace("card = \"slash\", ", ""))
        .run("check h.toml")
        .exits(1)
        .says("needs `card`");
}
