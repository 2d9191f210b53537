//! Skills that are offered while their card is hidden: in a game of traps, and in Hegemony.

use super::Desk;

const TRAPS: &str = r#"
stage.only.turn = "attack"
zone.traps = { visible = "owner", grants = true, hides_skills = true }
card.mirror = { copies = 2, skills = ["reflect"] }
card.dud = { copies = 2 }
skill.reflect = {}
event.attack = { fields = { seat = "seat", power = 1 }, timings = { attacked = "seat" } }
"#;

const TRAP_RULES: &str = r#"
fn begin() {}
fn attack(me) {
    if me.act("Attack?", ["attack", "pass"]).passed { return; }
    let blow = event("attack", #{ seat: me.next });
    blow.fire("attacked");
    me.score += blow.power;
    say("{0} scores {1}.", me, blow.power);
}
skill("reflect").on("attacked").forced().run(|me, blow| blow.power = -1);
"#;

#[test]
fn a_trap_does_nothing_until_its_owner_springs_it() {
    Desk::new().game(TRAPS, TRAP_RULES).passes(
        r#"
[[case]]
name = "declined"
seats = [{}, { traps = ["mirror"] }]
steps = ["a: attack", "b: pass"]
expect = { a.score = 1, b.exposed = [], never_saw.a = ["mirror"] }

[[case]]
name = "sprung, and compulsory from then on"
seats = [{}, { traps = ["mirror"] }]
steps = ["a: attack", "b: reflect", "b: pass", "a: attack"]
expect = { a.score = -2, b.exposed = ["mirror"] }
"#,
    );
}

#[test]
fn a_declined_offer_leaves_no_trace_for_the_others() {
    let told = |trap: &str| {
        let desk = Desk::new();
        let begin = format!(
            "fn begin() {{ table.deck.filter(\"{trap}\").top(1).move_to(table.seats[1].traps, \"\"); }}"
        );
        let rules = TRAP_RULES.replace("fn begin() {}", &begin) + "fn shy(me, question) { question.pass }";
        desk.game(&format!("bot.answer = \"shy\"{TRAPS}"), &rules);
        desk.type_into("play g --json --seed 1 --seat 1", "attack\nattack\n").says("scores 1").out.clone()
    };
    assert_eq!(told("mirror"), told("dud"));
}

const TEA: &str = r#"api = 2
game = "sanguosha"
packs = ["hegemony"]
hero."茶师" = { kingdom = "魏", hp = 3, skills = ["品茗", "洛神"], companions = "曹操 | 许褚" }
skill."品茗" = { tags = ["锁定技"], on = "受到伤害后", effects = [{ type = "摸牌", count = 2 }] }
"#;

#[test]
fn a_strangers_hero_joins_hegemony_by_the_names_that_are_in_the_game() {
    let desk = Desk::new();
    desk.write("tea.toml", TEA).write(
        "tea.test.toml",
        r#"[[case]]
name = "companions"
seats = [{ hand = ["slash"] }, { heroes = ["茶师", "曹操"], revealed = ["曹操"] }, {}, {}]
steps = ["a: use slash -> b", "b: 品茗", "b: pick draw_two"]
expect.b = { hand = 4, skills = ["品茗", "heg_luoshen", "jianxiong"], heroes = ["茶师", "曹操"], revealed = ["曹操", "茶师"] }
"#,
    );
    desk.run("test tea.test.toml").exits(0);
    desk.run("list tea.toml").says("Companions: Dian Wei/Xu Chu");
    desk.write("tea.toml", TEA.replace("许褚", "许猪")).run("check tea.toml").exits(1).says("tea.toml:4");
}

#[test]
fn a_hero_of_hegemony_can_be_copied() {
    let desk = Desk::new();
    desk.run("new hero mine --from heg_dingfeng").exits(0);
    desk.run("list mine").says("Ding Feng (mine,");
}

#[test]
fn a_choice_that_needs_a_hidden_skill_says_that_it_reveals() {
    let desk = Desk::new();
    desk.write("far.toml", "api = 2\ngame = \"sanguosha\"\npacks = [\"hegemony\"]\nreplace = [\"set_up\"]\n")
        .write(
            "far.rhai",
            r#"fn set_up() { table.deck.filter("slash").top(1).move_to(table.seats[0].hand, ""); }"#,
        );
    let run = desk
        .type_into("play far.toml --hero heg_machao --players 4 --seed 1 --set draw_per_turn=0", "pass\n");
    assert_eq!(run.out.matches("(reveals Ma Chao)").count(), 1, "{}", run.out);
}

#[test]
fn hegemony_is_played_to_its_end_at_every_size() {
    let desk = Desk::new();
    for (players, bots) in (2..=12).zip(["rule", "random"].into_iter().cycle()) {
        desk.run(&format!(
            "sim sanguosha --pack hegemony --players {players} --bots {bots} --games 10 --seed 1"
        ))
        .exits(0)
        .says("Kingdom");
    }
}
