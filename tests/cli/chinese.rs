//! Chinese names in TOML, and everything that paiju says, in Chinese.

use super::Desk;

const TEA: &str = r#"api = 2
game = "sanguosha"
hero."茶师" = { kingdom = "吴", gender = "女", hp = 3, skills = ["品茗", "马术"] }
skill."品茗" = { text = "锁定技，你受到伤害后，摸两张牌。", tags = ["锁定技"], on = "受到伤害后", effects = [{ type = "摸牌", count = 2 }] }
"#;

/// The words of a text that are English prose: not in backticks, nor a flag, a path or a name in capitals.
fn english(text: &str) -> Vec<&str> {
    let prose = text.lines().filter(|line| !line.contains(" | ") && !line.contains("-->"));
    let outside = prose.flat_map(|line| line.split('`').step_by(2));
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let runs = outside.flat_map(|part| part.split(|c: char| !c.is_ascii() || "(),;".contains(c)));
    runs.filter(|run| !run.contains("paiju ") && run.split(' ').filter(is_word).count() > 1).collect()
}

#[test]
fn chinese_names_serve_for_ids() {
    let desk = Desk::new();
    let more = r#"
        patch.hero."张飞".hp = 5
        skill."烹茶" = { action = true, once_per = "回合", targets = 1, effects = [
            { type = "受到伤害", who = "所选角色", nature = "火焰" }, { type = "获得技能", skill = "咆哮", lasts = "回合结束时" }] }"#;
    desk.write("tea.toml", format!("{TEA}{more}")).write(
        "tea.test.toml",
        r#"[[case]]
        seats = [{ role = "反贼", skills = ["烹茶"] }, { hero = "茶师", role = "主公" }, { hero = "张飞" }]
        steps = ["a: 烹茶 -> b", "!a: 烹茶 -> b"]
        expect = { a.skills = ["烹茶", "paoxiao"], b = { hand = 2, skills = ["品茗", "mashu"] }, c.hp = 5, log = ["火焰"] }"#,
    );
    desk.run("test tea.toml").exits(0).says("1 passed");
}

#[test]
fn a_slip_in_a_name_is_helped_in_its_own_language() {
    let desk = Desk::new();
    desk.write(
        "tea.toml",
        TEA.replace("受到伤害后\"", "受伤害后\"").replace("马术", "mashuu").replace("摸牌", "摸张牌"),
    );
    let run = desk.run("check tea.toml --lang zh");
    run.exits(1).says("tea.toml:4:").says("`受到伤害后`").says("`mashu`").says("`摸牌`");
    assert_eq!(english(&run.all), [""; 0]);
    assert!(
        desk.run("check tea.toml --json --lang zh").json()[0]["message"].as_str().unwrap().contains("技能")
    );
}

#[test]
fn a_name_where_only_an_id_serves_is_helped_with_the_id() {
    let desk = Desk::new();
    desk.write("tea.toml", "api = 2\ngame = \"sanguosha\"\nskill.sip = {}");
    desk.write("tea.rhai", r#"skill("sip").on("造成伤害时").run(|me| me.grant("马术"));"#);
    desk.run("check tea.toml --lang zh").exits(1).says("它的id是`dealing_damage`").says("它的id是`mashu`");
    for case in [r#"expect.a."体力" = 3"#, r#"seats = [{ "体力" = 3 }, {}]"#] {
        desk.write("a.test.toml", format!("game = \"sanguosha\"\n[[case]]\n{case}"));
        desk.run("test a.test.toml --lang zh").exits(1).says("它的id是`hp`");
    }
}

#[test]
fn syntax_errors_failed_tests_traces_and_wrong_commands_are_told_in_chinese() {
    let desk = Desk::new();
    desk.write("a.toml", "api = 2\nname = \"未完");
    desk.game("", "fn begin() { let x = 1 let y = 2; }");
    desk.write("tea.toml", TEA).write(
        "tea.test.toml",
        "[[case]]\nseats = [{ hand = [\"杀\"] }, { hero = \"茶师\" }]\nsteps = [\"a: 使用 杀 -> b\"]\nexpect.b.hand = 1",
    );
    for (command, status, part) in [
        ("check a.toml", 1, "引号"),
        ("check g", 1, "`;`"),
        ("test tea.toml --trace=品茗", 1, "时机 受到伤害后"),
        ("sim", 2, "缺少"),
        ("sim hearts --games many", 2, "`many`"),
        ("simm", 2, "`sim`"),
    ] {
        let run = desk.run(&format!("{command} --lang zh"));
        run.exits(status).says(part);
        assert_eq!(english(&run.all), [""; 0], "{command}");
    }
}

#[test]
fn all_the_help_and_the_reference_are_in_chinese() {
    let desk = Desk::new();
    let top = desk.run("--help --lang en").out;
    let commands = top.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands
        .filter(|word| !word.is_empty() && !word.starts_with('-') && *word != "help")
        .chain(["--lang=zh"])
    {
        assert_eq!(
            english(&desk.run(&format!("{command} --help --lang=zh")).exits(0).out),
            [""; 0],
            "{command}"
        );
    }
    for topic in ["toml", "script", "limits", "sanguosha"] {
        let page = desk.run(&format!("reference {topic} --lang zh")).out.replace(" | ", "，");
        assert_eq!(english(&page), [""; 0], "{topic}");
    }
}
