//! Bots playing many games.

use super::{Desk, HERO};

const ALL_PACKS: &str = "--pack maneuvering --pack wind --pack fire --pack forest --pack mountain --pack god --pack jie \
     --pack yijiang --pack modern";

#[test]
fn the_results_are_the_same_for_any_number_of_jobs() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|jobs| {
        let mut report = desk
            .run(&format!("sim sanguosha --games 24 --seed 5 --bots rebel=rule,random --json --jobs {jobs}"))
            .exits(0)
            .json();
        assert!(report["cpu_seconds"].take().is_number());
        report
    });
    assert_eq!(one, three);
    assert_eq!(
        (&one["groups"]["role"]["rebel"]["games"], &one["groups"]["bot"]["rule"]["games"]),
        (&48.into(), &48.into())
    );
    assert!(one["skills"]["offensive_horse"]["used"].as_u64() > Some(0));
}

#[test]
fn random_games_at_every_table_size_end_with_no_error() {
    let desk = Desk::new();
    for players in 2..=10 {
        for (packs, bots, games) in
            [("--pack workshop", "random", 20), (ALL_PACKS, "random", 20), (ALL_PACKS, "rule", 6)]
        {
            let report = desk
                .run(&format!(
                    "sim sanguosha {packs} --players {players} --bots {bots} --games {games} --seed 1 --json"
                ))
                .exits(0)
                .json();
            assert_eq!((&report["games"], &report["errors"]), (&games.into(), &0.into()));
        }
    }
}

#[test]
fn a_game_that_fails_is_counted_and_saved_for_replay() {
    let desk = Desk::new();
    desk.write("h.toml", HERO)
        .write("h.rhai", "skill(\"knack\").on(\"turn_start\").forced().run(|me| 1 / (me.hp - me.hp));");
    let run = desk.run("sim h.toml --hero mine --players 2 --games 4 --seed 1 --json");
    assert_eq!(run.exits(1).json()["errors"], 4);
    let command = run.all.split("see it with: paiju ").nth(1).unwrap().lines().next().unwrap();
    desk.run(command).exits(1).says("h.rhai:1:").says("Division by zero");
}

#[test]
fn the_rule_bot_uses_declines_and_aims_skills_that_have_no_hint() {
    let desk = Desk::new();
    let skills = r#"
        [hero.mine]
        skills = ["gift", "curse", "smite"]
        [skill]
        gift = { on = "start_phase", effects = [{ type = "draw_cards", count = 2 }] }
        curse = { on = "start_phase", effects = [{ type = "lose_hp" }] }
        smite = { action = true, once_per = "phase", targets = 1, effects = [{ type = "lose_hp", who = "targets" }] }
    "#;
    desk.write("h.toml", format!("{}{skills}", super::PACK));
    let skills =
        &desk.run("sim h.toml --hero mine --players 2 --games 20 --seed 1 --json").exits(0).json()["skills"];
    assert!(
        skills["gift"]["used"] == skills["gift"]["offered"]
            && skills["curse"]["used"] == 0
            && skills["curse"]["offered"] != 0,
        "{skills}"
    );
    desk.run("play h.toml --hero mine --players 2 --seat none --seed 1")
        .exits(0)
        .says("uses smite on")
        .never_says("uses smite on mine[a]");
}

#[test]
fn shards_merge_to_the_results_of_one_run() {
    let desk = Desk::new();
    let study = "sim doudizhu --games 50 --seed 9 --bots random --json";
    for part in 1..=3 {
        desk.write(&format!("{part}.json"), desk.run(&format!("{study} --shard {part}/3")).out);
    }
    let [whole, merged] = [study, "merge 3.json 1.json 2.json --json"].map(|command| {
        let mut report = desk.run(command).exits(0).json();
        report["cpu_seconds"].take();
        report
    });
    assert_eq!(whole, merged);
    desk.run("merge 1.json 3.json").exits(1).says("part 2/3 is missing");
    desk.run("merge 1.json 1.json").exits(1).says("already been given");
    desk.write("2.json", desk.run(&format!("{study} --shard 2/3 --set deals=2")).out);
    desk.run("merge 1.json 2.json 3.json").exits(1).says("another study");
}

#[test]
fn a_shard_of_the_first_release_keeps_its_roles_and_bots() {
    let desk = Desk::new();
    let mut shard = desk.run("sim doudizhu --games 20 --seed 9 --shard 1/1").json();
    let text = shard["shard"].as_str().unwrap();
    shard["shard"] =
        format!("{}{}", &text[..text.find("groups:").unwrap()], &text[text.find("cells:").unwrap()..]).into();
    let merged = desk.write("1.json", shard.to_string()).run("merge 1.json --json").exits(0).json();
    assert_eq!(
        merged["groups"]["role"]["peasant"]["win_rate"],
        shard["groups"]["role"]["peasant"]["win_rate"]
    );
    assert_eq!(merged["groups"]["bot"]["rule"]["games"], 60);
}

#[test]
fn a_study_says_where_a_hero_stands_and_keeps_its_name_as_text() {
    let desk = Desk::new();
    desk.write("h.toml", format!("{}[hero.giant]\nname = \"<b>Giant\"\nhp = 40\n", super::PACK));
    let study = "sim h.toml --hero giant --players 2 --seed 1";
    desk.run(&format!("{study} --games 2")).exits(0).never_says("is stronger");
    desk.run(&format!("{study} --games 40 --report r.html --csv r.csv"))
        .exits(0)
        .says("<b>Giant is stronger");
    assert!(desk.read("r.html").contains("&lt;b&gt;Giant") && !desk.read("r.html").contains("<b>"));
    assert!(desk.read("r.csv").lines().all(|line| line.split(',').count() == 13));
}

#[test]
fn a_comparison_plays_the_same_seeds_with_and_without() {
    let desk = Desk::new();
    desk.write("same.toml", super::PACK)
        .write("tough.toml", format!("{}[patch.options]\nlord_bonus_hp = 40\n", super::PACK));
    let change = |pack: &str| {
        let report =
            desk.run(&format!("sim sanguosha --games 30 --seed 1 --compare {pack} --json")).exits(0).json();
        report["compare"]["changes"]["role"]["lord"].clone()
    };
    assert_eq!(change("same.toml"), serde_json::json!({ "value": 0.0, "ci95": [0.0, 0.0] }));
    assert!(change("tough.toml")["ci95"][0].as_f64() > Some(0.0));
}

#[test]
fn a_bot_can_fork_where_a_turn_is_only_announced() {
    let toml = "api = 1\nplayers = 2\nbot = { answer = \"bot\", evaluate = \"standing\" }\n\
        stage.only = { turn = \"turn\", one_round = true, announce = true }";
    let script = r#"
        fn turn(me) { me.score = me.act("Well?", verb("bid").number(1, 3)).number; }
        fn standing(me) { me.score }
        fn bot(me, question) { question.best(|answer| answer.trial()) }"#;
    let desk = Desk::new();
    let report =
        desk.write("g.toml", toml).write("g.rhai", script).run("sim g.toml --games 2 --json").exits(0).json();
    assert_eq!(report["seats"][1]["mean_score"], 3.0);
}
