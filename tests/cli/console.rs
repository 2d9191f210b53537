//! The console, in both languages, and `play --json`.

use super::Desk;

fn table() -> Desk {
    let desk = Desk::new();
    let seats = "{ hero = \"sunquan\", hand = [\"slash@S7\", \"jink\"] }, { hero = \"caocao\", hand = [\"peach@H3\"] }, { equip = [\"dilu\"] }, {}";
    desk.write("t.test.toml", format!("game = \"sanguosha\"\n[[case]]\nseats = [{seats}]\n"));
    desk
}

#[test]
fn a_wrong_answer_says_why_and_is_asked_again() {
    let run = table().type_into(
        "play t.test.toml --seat 1",
        "use slash -> c\nuse peach\nuse jink\nfly\nuse #1 target=caocao\n",
    );
    run.exits(0)
        .says("Seat c is at distance 3, your range is 1")
        .says("you have no Peach")
        .says("only used as a response");
    run.says("`fly` means nothing").says("uses Slash ♠7 on Cao Cao[b]").never_says("♥3").never_says("\u{1b}");
}

#[test]
fn chinese_names_and_punctuation_are_answers_too() {
    let run = table().type_into(
        "play t.test.toml --seat 1 --lang zh",
        "使用 杀 －＞ ｃ\n说明 奸雄\n帮助\n使用　杀 -》 曹操\n退出\n",
    );
    run.exits(0)
        .says("你与座位c的距离为3")
        .says("可以获得那张牌")
        .says("悔棋")
        .says("孙权[a]对曹操[b]使用杀♠7")
        .never_says("Hand");
}

#[test]
fn a_hand_of_thirty_is_picked_from_card_by_card() {
    let desk = Desk::new();
    let hand = [["\"slash\""; 20].join(", "), ["\"jink\""; 10].join(", ")].join(", ");
    desk.write(
        "t.test.toml",
        format!(
            "game = \"sanguosha\"\n[[case]]\nseats = [{{ hero = \"sunquan\", hand = [{hand}] }}, {{}}]\n"
        ),
    );
    let menu = desk.run("play t.test.toml").out;
    let number = menu.split(") Zhiheng …").next().unwrap().rsplit(' ').next().unwrap();
    desk.type_into("play t.test.toml", &format!("{number}\n1\njink\n"))
        .exits(0)
        .says("discards Slash ♠7, Jink ♥2.");
}

#[test]
fn enter_bets_the_least_and_a_bad_bet_gets_its_reason() {
    let run = Desk::new().type_into("play sangong --seed 1 --set rounds=1", "bet ten\nbet -5\nbet 99999\n\n");
    run.exits(0)
        .says("not a whole number")
        .says("-5 is too little")
        .says("99999 is too much")
        .says("Game over");
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let desk = Desk::new();
    desk.write("h.toml", format!("{}[hero.mine]\nname = \"Bad\\u001b[2J\\u0007\"\n", super::PACK));
    let output =
        desk.command("play h.toml --hero mine --seed 1").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("Bad")
            && text.contains("\u{1b}[1m")
            && !text.contains("\u{1b}[2J")
            && !text.contains('\u{7}')
    );
}

#[test]
fn json_has_one_message_a_line_and_no_hidden_card() {
    let run = table().type_into(
        "play t.test.toml --seat 1 --json",
        "{\"question\": 99, \"answer\": \"pass\"}\nuse slash -> b\n",
    );
    let messages: Vec<serde_json::Value> = run
        .exits(0)
        .never_says("peach@H3")
        .never_says("seed")
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let types: Vec<&str> = messages.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(types, ["question", "refused", "question", "accepted", "log", "question"]);
    assert_eq!(messages[0]["answers"][0], "use slash@S7 -> b");
}

#[test]
fn with_a_pass_for_the_rest_of_the_card_a_savage_assault_asks_once() {
    let desk = Desk::new();
    let seats = r#"{ hero = "sunquan", hand = ["savage_assault", "nullification"] }, {}, {}, {}, {}"#;
    desk.write("t.test.toml", format!("game = \"sanguosha\"\n[[case]]\nseats = [{seats}]\n"));
    let asked = |input: &str| {
        let run = desk.type_into("play t.test.toml --seat 1", &format!("use savage_assault\n{input}"));
        run.out.matches("(pass for the rest of Savage Assault)").count()
    };
    assert_eq!(asked("pass\npass\npass\npass\n"), 4);
    assert_eq!(asked("rest\n"), 1);
}

#[test]
fn standing_answers_are_listed_and_undone_and_a_bot_can_play_for_some_turns() {
    let desk = Desk::new();
    desk.game(
        "players = 1\nhow_to_play = \"Drink up.\"\nstage.only.run = \"begin\"\nstage.only.turn = \"turn\"",
        r#"fn begin() {} fn turn(me) { me.act(text("Round {0}?", table.round), ["go", "on"]); me.may("Tea?", "yes"); }"#,
    );
    let run = desk.type_into("play g", "info\ngo\nnever\ngo\nforget\nforget 1\ngo\npass\nauto 3\n");
    run.says("Drink up.").says("1) never ask me: Tea?").says("no standing answers");
    run.says("Round 7?").never_says("Round 6?");
    assert_eq!(run.out.lines().filter(|line| line.contains("Tea?") && !line.contains("never")).count(), 2);
}
