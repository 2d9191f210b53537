//! Teams, and games that everyone wins or loses together.

use serde_json::json;

use super::Desk;

const PAIRS: &str = "players = 4\nteam.ns.name = \"North–South\"\nteam.ew = {}\n";

#[test]
fn partners_win_together_by_a_word_or_by_their_total() {
    let script = r#"fn begin() { if table.seats[0].score < 0 { finish(table.seats[3]); } }"#;
    Desk::new().game(PAIRS, script).passes(
        r#"[[case]]
        seats = [{ score = -1 }, {}, {}, {}]
        expect.winners = ["b", "d"]
        [[case]]
        seats = [{ score = 4 }, { score = 7 }, { score = 4 }, {}]
        expect.winners = ["a", "c"]
        [[case]]
        seats = [{ score = 4 }, { score = 8 }, { score = 4 }, {}]
        expect.winners = []"#,
    );
}

#[test]
fn a_seat_that_joins_a_team_shares_its_variables_and_sees_its_cards() {
    let toml = r#"players = 3
team = { lords = { seats = [1] }, folk = { seats = [] } }
var.gold = { of = "team", default = 0 }
zone.hand.visible = "team""#;
    let script = r#"fn begin() {
        let a = table.seats[0];
        a.gold = 5;
        a.next.team = "lords";
        a.next.gold += 1;
        a.score = a.partners.len() * 10 + a.rivals.first.number;
        a.act("Go.", "go");
    }"#;
    Desk::new().game(toml, script).passes(
        r#"[[case]]
        seats = [{ hand = ["S2"] }, { hand = ["S3"] }, { hand = ["S4"] }]
        expect = { a = { gold = 6, score = 13 }, b = { gold = 6, team = "lords" }, c = { gold = 0, team = "" } }
        [[case]]
        seats = [{ hand = ["S2"] }, { hand = ["S3"] }, { hand = ["S4"] }]
        expect.knows = { a = ["S3"], b = ["S2"] }
        expect.never_saw = { a = ["S4"], c = ["S2", "S3"] }"#,
    );
}

#[test]
fn a_team_is_one_trial_and_shows_in_the_view() {
    let desk = Desk::new();
    desk.game(PAIRS, r#"fn begin() { table.seats[0].act("Go.", "go"); finish(table.seats[random(0, 1)]); }"#);
    let report = desk.run("sim g --games 50 --seed 1 --bots rule --json").json();
    assert_eq!(
        (&report["groups"]["team"]["ns"]["games"], &report["groups"]["bot"]["rule"]["games"]),
        (&json!(50), &json!(200))
    );
    assert_eq!(report["groups"]["team"]["ns"]["win_rate"], report["seats"][2]["win_rate"]);
    let view = &desk.run("play g --json").messages("question")[0]["view"];
    assert_eq!(view["seats"][2]["team"], json!({ "id": "ns", "name": "North–South" }));
    desk.type_into("play g", "").says("North–South");
}

#[test]
fn a_lone_side_wins_or_loses_with_its_score_and_never_draws() {
    let desk = Desk::new();
    desk.game("players = 1", "fn begin() { table.seats[0].score = 7; finish([]); }");
    desk.run("play g").says("You lose, with a score of 7.").never_says("Nobody");
    assert_eq!(desk.run("sim g --games 5 --json").json()["draws"], 0);
    desk.game("team.all = {}", "fn begin() { for seat in table.seats { seat.score = 2; } }");
    desk.run("play g").says("You win, with a score of 4.");
}

#[test]
fn search_plays_for_its_team() {
    let script = r#"fn begin() {
        let me = table.seats[0];
        if me.act("Who gains?", ["me", "partner"]).verb == "me" { me.score += 1; } else { me.partners.first.score += 9; }
        me.next.score += 5;
    }"#;
    let report = Desk::new().game(PAIRS, script).run("sim g --games 20 --bots search:20 --json").json();
    assert_eq!(report["seats"][0]["win_rate"], 1.0);
}

#[test]
fn cards_may_still_have_a_choice_called_team() {
    for api in [1, 2] {
        let toml = format!(
            "api = {api}\nattribute.team = [\"home\"]\nteam.away.name = \"Away\"\ncard.striker.team = \"away\""
        );
        let script =
            r#"fn begin() { if table.find("striker").first.team == "away" { finish(table.seats[0]); } }"#;
        Desk::new().game(&toml, script).run("play g").exits(0).says("Winners: Seat a.");
    }
}

#[test]
fn seats_that_answer_at_once_may_do_so_in_any_order_in_a_case() {
    let script = r#"fn begin() { for bid in table.seats.ask_all("Bid.", verb("bid").number(1, 9)) { bid.seat.score = bid.number; } }"#;
    Desk::new()
        .game("", script)
        .passes("[[case]]\nsteps = [\"b: bid 4\", \"a: bid 2\"]\nexpect = { a.score = 2, b.score = 4 }");
}
