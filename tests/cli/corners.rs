//! Mechanisms where they meet one another, in ways that no built-in game has.

use super::Desk;

const TURNS: &str = "players = 3\nstage.only.turn = \"turn\"\nskill.buff.tags = [\"marker\"]\n";

/// The scores at the end of one game of `path`.
#[track_caller]
fn scores(desk: &Desk, path: &str) -> Vec<i64> {
    let report = desk.run(&format!("sim {path} --games 1 --seed 1 --audit --json")).exits(0).json();
    report["seats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|seat| seat["mean_score"].as_f64().unwrap() as i64)
        .collect()
}

#[test]
fn what_lasts_for_a_turn_ends_when_the_turn_is_skipped() {
    let script = r#"fn begin() {}
        rule("nap").on("before_turn").run(|me, turn| if me.number == 1 { me.grant("buff", "turn"); turn.cancel(); });
        fn turn(me) { me.score = if table.seats[0].has_skill("buff") { 1 } else { 2 }; finish(); }"#;
    assert_eq!(scores(Desk::new().game(TURNS, script), "g"), [0, 2, 0]);
}

#[test]
fn a_seat_whose_life_lasts_a_round_has_its_turns_again() {
    let script = "fn begin() {}\nfn turn(me) {
        me.score += 1;
        if me.number == 1 && table.round == 1 { me.next.alive = false; }
        if me.number == 3 && table.round == 2 { finish(); }\n}";
    let toml = format!("{TURNS}var.alive = {{ default = true, lasts = \"round\" }}");
    assert_eq!(scores(Desk::new().game(&toml, script), "g"), [2, 1, 2]);
}

#[test]
fn a_draw_that_is_stopped_gives_no_cards() {
    let script = r#"rule("glue").on_any("cards_leaving").run(|me, leaving| leaving.cancel());
        fn begin() {}
        fn turn(me) { me.score = 1 + me.draw(2).len(); finish(); }"#;
    assert_eq!(scores(Desk::new().game(TURNS, script), "g"), [1, 0, 0]);
}

#[test]
fn a_worn_card_gives_at_once_the_skills_of_what_it_counts_as() {
    let toml = "skill.buff.tags = [\"marker\"]\ncard.sword.skills = [\"buff\"]\nzone.worn.grants = true";
    let script = r#"fn begin() {
        let me = table.seats[0];
        table.find("S2").move_to(me.worn);
        me.worn.first.treat_as("sword");
        if me.has_skill("buff") { me.score = 1; }
    }"#;
    assert_eq!(scores(Desk::new().game(toml, script), "g"), [1, 0]);
}

#[test]
fn an_action_is_lent_by_any_owner_for_whom_it_works() {
    let script = r#"skill("buff").action().lent().run(|me| me.score = 1);
        fn begin() { for seat in table.seats[0].others { seat.grant("buff"); } table.seats[1].disable("buff"); }
        fn turn(me) { me.act("Go.", "go"); }"#;
    let case = "[[case]]\nname = \"lent\"\nstart = \"game_start\"\nsteps = [\"a: buff\"]\nexpect.a.score = 1";
    Desk::new().game(TURNS, script).passes(case);
}

#[test]
fn face_up_cards_can_be_wondered_about_and_picked_for_another() {
    let script = r#"fn begin() {
        let me = table.seats[0];
        let form = pick().cards(1, table.deck.top(3)).face_up();
        if me.can_answer(form) { me.score += 1; }
        me.hand_control_to(me.next, "game");
        me.score += me.ask("Which?", form).cards.len();
    }"#;
    assert_eq!(scores(Desk::new().game("", script), "g"), [2, 0]);
}

#[test]
fn a_blind_pick_from_a_hand_that_has_gone_meanwhile_takes_nothing() {
    let script = r#"skill("buff").conjures("SA").run(|me| { me.previous.hand.move_to(table.discard); });
        fn begin() {}
        fn turn(me) {
            me.grant("buff");
            let victim = me.previous;
            victim.draw(2);
            let form = |seat| if seat == me { verb("use").playing("SA") } else { pick().cards(1, victim.hand) };
            me.score = 1 + [me, me.next].to_seats().ask_all("Which?", form)[1].cards.len();
            finish();
        }"#;
    let desk = Desk::new();
    let report = desk.game(TURNS, script).run("sim g --games 1 --json").exits(0).json();
    assert_eq!(report["seats"][0]["mean_score"], 1.0);
}

#[test]
fn a_bot_learns_nothing_by_asking_about_a_form_of_its_own() {
    for wonder in [
        "me.can_answer(pick().cards(1, me.next.hand))",
        r#"me.can_answer(pick().cards(1, "deck SA"))"#,
        r#"me.allowed_seats(pick().others(1, 1, |me, seat| seat.hand.any("spade")))"#,
    ] {
        let script = format!(
            "fn begin() {{ deal(2); table.seats[0].act(\"Go.\", [\"go\", \"stop\"]); }}\nfn bot(me, question) {{ {wonder}; }}"
        );
        Desk::new().game("bot.answer = \"bot\"", &script).run("sim g --games 1").exits(1).says("game.rhai:2");
    }
}

#[test]
fn the_ace_of_spades_can_be_typed_rank_first() {
    let script = r#"fn begin() {}
        fn turn(me) { me.score = me.act("Go.", verb("play").cards(1, 2)).cards.len(); }"#;
    let case = |step: &str, score: u8| {
        format!(
            "[[case]]\nname = \"{step}\"\nseats = [{{ hand = [\"SA\", \"SK\"] }}, {{}}, {{}}]\nsteps = [\"a: {step}\"]\nexpect.a.score = {score}\n"
        )
    };
    Desk::new().game(TURNS, script).passes(&[case("play AS KS", 2), case("play as", 1)].concat());
}

#[test]
fn a_patch_in_another_form_keeps_what_it_does_not_name() {
    let desk = Desk::new();
    let toml = "options.size = 5\nvar.gold = 7\nvar.plan = { default = 0, visible = \"owner\" }\nbot.answer = \"bot\"";
    desk.game(toml, "fn begin() { table.seats[0].score = 100 * options.size + 10 * table.seats[0].gold + table.seats[1].plan; }\nfn bot() {}");
    desk.write("m.toml", "api = 2\ngame = \"g\"\npatch.options.size.most = 9\npatch.var.gold.name = \"Gold\"\npatch.var.plan = 3");
    assert_eq!(scores(&desk, "m.toml"), [573, 0]);
    desk.write(
        "g/game.rhai",
        "fn begin() { table.seats[0].act(\"Go.\", [\"go\", \"stop\"]); }\nfn bot(me) { me.next.plan; }",
    );
    desk.run("sim m.toml --games 1").exits(1).says("game.rhai:2");
}

#[test]
fn a_card_that_is_removed_leaves_deck_lists_too() {
    let desk = Desk::new();
    let toml = "card.wolf = {}\ncard.cat = {}\nzone.pile.starts_with = { wolf = 3, cat = 2 }";
    desk.game(toml, "fn begin() { table.seats[0].score = table.seats[0].pile.len(); }");
    desk.write("m.toml", "api = 2\ngame = \"g\"\nremove.cards = [\"wolf\"]");
    assert_eq!((scores(&desk, "g"), scores(&desk, "m.toml")), (vec![5, 0], vec![2, 0]));
}

#[test]
fn a_removal_by_pattern_spares_the_cards_of_later_packs() {
    let desk = Desk::new();
    desk.game("", r#"fn begin() { table.seats[0].score = table.deck.count("2"); }"#);
    desk.write("m.toml", "api = 2\ngame = \"g\"\nremove.cards = [\"2-3\"]");
    desk.write("n.toml", "api = 2\ngame = \"g\"\ncard.imp.copies = [\"S2\"]");
    assert_eq!(scores(&desk, "m.toml --pack n.toml"), [1, 0]);
}

#[test]
fn loans_of_loans_are_refused_before_they_fill_memory() {
    let script = r#"fn begin() {}
        for i in 0..300 { skill("a").borrows("b"); skill("b").borrows("c"); skill("c").borrows("d"); }
        skill("d").action().run(|me| {});"#;
    Desk::new()
        .game("skill = { a = {}, b = {}, c = {}, d = {} }", script)
        .run("check g")
        .exits(1)
        .says("65535");
}

#[test]
fn a_last_card_called_sum_is_not_taken_for_a_total() {
    let desk = Desk::new();
    desk.game(
        "sheet.card = \"c.csv\"\ndeck.standard = 0",
        "fn begin() { table.seats[0].score = table.deck.len(); }",
    );
    desk.write("g/c.csv", "id,name,copies\nproduct,Product,2\nsum,Sum,3\n");
    assert_eq!(scores(&desk, "g"), [5, 0]);
    desk.write("g/c.csv", "id,name,copies\nproduct,Product,2\nsum,,2\n");
    assert_eq!(scores(&desk, "g"), [2, 0]);
}

#[test]
fn an_older_games_attributes_keep_names_that_are_now_the_engines() {
    let desk = Desk::new();
    let toml = "api = 1\ndeck.standard = 0\nattribute = { spare = 0, strength = 0, term = [\"spring\"] }\nterm.fall.name = \"Fall\"
        card.tyre = { spare = 2, strength = 30, term = \"fall\" }";
    desk.game(
        toml,
        "fn begin() { table.seats[0].score = table.deck.sum(|card| card.spare + card.strength); }",
    );
    desk.write("m.toml", "api = 2\ngame = \"g\"\ncard.wheel.strength = 400");
    assert_eq!((scores(&desk, "g"), scores(&desk, "m.toml")), (vec![32, 0], vec![432, 0]));
}
