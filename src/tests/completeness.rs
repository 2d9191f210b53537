//! On generated small forms, the search for answers finds just what trying everything finds.

use std::collections::HashSet;

use super::rules_from;
use crate::engine::{Flow, Question};
use crate::model::defs::{Answer, CardId, Seat, Unseen};
use crate::model::table::Rng;
use crate::{Game, Setup};

const TOML: &str = r#"
api = 2
players = 3
deck.standard = 2
var.mark = { of = "card", default = 0 }
var.chosen = { type = "cards", of = "table" }
zone.field = { held = true }
zone.row = { shared = true, ordered = true, visible = "nobody" }
stage.only = { run = "begin" }
"#;

const COMBO: &str = r#"
[combo]
order = ["2", "3", "4", "5"]
shape.single = {}
shape.pair = { width = 2 }
shape.run = { length = 3 }
shape.flush = { length = 3, same_suit = true, tier = 1 }
shape.pair_and_one = { width = 2, kickers = {} }
"#;

const CARDS: &[&str] = &[
    "",
    ".cards(1)",
    ".cards(0, 2)",
    ".cards(2, 3)",
    ".cards(2).same(\"rank\")",
    ".cards(2, 3).different(\"suit\")",
    ".cards(1, 2).prefer(\"heart\")",
    ".cards(1, 2, me.field + me.next.field)",
    ".cards(1, 2, table.row + me.next.hand + me.previous.hand + me.field)",
    ".arrange(me.hand.top(3), [\"up\", \"down\"])",
];

const COMBINATIONS: &[&str] =
    &[".combination(())", ".combination((), \"H2\")", ".combination((), \"2 | S5\")"];

const TAILS: &[&str] = &[
    "",
    "",
    ".options([\"one\", \"two words\", \"3\", \"One\"])",
    ".number(2, 4)",
    ".others(0, 2)",
    ".seats(2).ordered()",
    ".seats(2).repeats()",
    ".seats(2, |me, seat, p| !p.target.exists || seat.number < p.target.number)",
];

const CHECKS: &[&str] = &[
    "true",
    "true",
    "p.cards.sum(|c| c.mark) == 1",
    "p.cards.contains(twin)",
    "p.cards.len() > 1 && p.cards[0].rank > p.cards[1].rank",
    "p.cards.all(\"heart\")",
    "(p.cards & table.chosen).len() == 1",
    "p.cards.any(|c| c.owner != me)",
    "(p.cards.sum(\"rank\") + p.number + p.seats.len()) % 3 == 0",
    "p.combination?.level == 1",
    "p.combination?.shape == \"run\"",
    "false",
];

fn generate(rng: &mut Rng) -> (String, String) {
    let is_combo = rng.below(3) == 0;
    let suits = if is_combo && rng.below(3) == 0 { "combo.suits = [\"spade\", \"heart\"]\n" } else { "" };
    let combo = if is_combo {
        COMBO.replace("[combo]\n", "").replace("\norder", "\ncombo.order").replace("\nshape", "\ncombo.shape")
    } else {
        String::new()
    };
    let mut one = |choices: &[&'static str]| choices[rng.below(choices.len())];
    let cards = one(if is_combo { COMBINATIONS } else { CARDS });
    let tail = one(TAILS);
    let check = one(CHECKS);
    let script = format!(
        r#"fn begin() {{
            let me = table.seats[0];
            (table.deck - table.deck.filter("2-5 (spade | heart)")).move_to(table.box);
            me.draw(4); me.field.draw(1); me.next.field.draw(2); me.next.draw(1); me.previous.draw(1); table.row.draw(2);
            for card in me.cards().random(1) {{ card.mark = 1; }}
            table.chosen = me.cards().random(1);
            let twin = me.hand.last;
            me.act("Go.", [verb("go"){cards}{tail}.check(|me, p| {check}), "other"]);
        }}"#
    );
    (format!("{TOML}{suits}{combo}"), script)
}

/// Every sequence of up to `most` items, with repeats.
fn sequences<T: Copy>(items: &[T], most: usize) -> Vec<Vec<T>> {
    let mut all = vec![Vec::new()];
    let mut next = 0;
    while let Some(start) = all.get(next).cloned().filter(|start| start.len() < most) {
        all.extend(items.iter().map(|&item| [&start[..], &[item]].concat()));
        next += 1;
    }
    all
}

/// Everything that could be said to the first offer, whether or not it is legal.
fn everything(flow: &Flow, question: &Question) -> Vec<Answer> {
    let (offer, table) = (&question.offers[0], &flow.table);
    let unseen = |&card: &CardId| Unseen {
        at: table.position(card).map(|at| at as u16),
        ..Unseen::any_in(table.state(card).place)
    };
    let (form, shapes) = (&offer.form, &table.defs.shapes);
    let mut all = vec![Answer::new("go")];
    let mut vary = |ways: &dyn Fn(&Answer) -> Vec<Answer>| all = all.iter().flat_map(ways).collect();
    vary(&|start| {
        let is_distinct = |cards: &Vec<CardId>| cards.iter().collect::<HashSet<_>>().len() == cards.len();
        let cards = sequences(&offer.open, offer.most.min(3)).into_iter().filter(is_distinct);
        cards.map(|cards| Answer { cards: cards.into(), ..start.clone() }).collect()
    });
    vary(&|start| {
        let blind = sequences(
            &offer.blind.iter().map(unseen).collect::<Vec<_>>(),
            offer.most.min(3) - start.cards.len(),
        );
        blind.into_iter().map(|unseen| Answer { unseen: unseen.into(), ..start.clone() }).collect()
    });
    if !offer.groups().is_empty() {
        vary(&|start| {
            let groups = sequences(&[0, 1], 3).into_iter().filter(|groups| groups.is_sorted());
            groups.map(|groups| Answer { groups: groups.into(), ..start.clone() }).collect()
        });
    }
    if offer.combination().is_some() {
        vary(&|start| {
            let names = shapes
                .shapes
                .names()
                .flat_map(|shape| shapes.levels.iter().map(move |level| format!("{shape}:{level}")));
            names.map(|name| Answer { name: Some(name.into()), ..start.clone() }).collect()
        });
    }
    if !form.options.is_empty() {
        vary(&|start| {
            form.options.iter().map(|word| Answer { option: Some(word.clone()), ..start.clone() }).collect()
        });
    }
    if form.number.is_some() {
        vary(&|start| (1..=5).map(|number| Answer { number: Some(number), ..start.clone() }).collect());
    }
    if form.seats.is_some() {
        let seats = sequences(&table.seats().collect::<Vec<Seat>>(), 2);
        vary(&|start| {
            seats.iter().map(|seats| Answer { seats: seats[..].into(), ..start.clone() }).collect()
        });
    }
    all
}

#[test]
fn the_search_finds_what_brute_force_finds_and_each_line_means_itself() {
    let cases: u64 = std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap());
    let (mut with_answers, mut without) = (0, 0);
    for seed in 0..cases {
        let (toml, script) = generate(&mut Rng::new(seed, [7; 3]));
        let game = Game::new(&rules_from(&toml, &script), &Setup::new(seed)).unwrap();
        let question = game.question(Seat::at(0)).unwrap_or_else(|| panic!("{script}\n{:?}", game.halted()));
        let flow = &mut *game.flow();
        let about = format!("seed {seed}: {}", script.lines().nth(7).unwrap().trim());

        let mut forced = Question::clone(&question);
        forced.offers[0].viable = true;
        let mut legal = std::collections::HashMap::new();
        for answer in everything(flow, &forced) {
            if let Ok(picked) = flow.refuelled(|flow| flow.validate(&forced, &answer)).unwrap() {
                legal.insert(flow.answer_key(&picked), picked.answer.clone());
            }
        }
        assert_eq!(question.offers[0].viable, !legal.is_empty(), "{about}");
        *if legal.is_empty() { &mut without } else { &mut with_answers } += 1;

        let listing = flow.list(&question, 100_000).unwrap();
        assert!(!listing.partial, "{about}");
        let mut lines = HashSet::new();
        for picked in listing.answers.iter().filter(|picked| picked.offer == 0) {
            let line = flow.write_picked(&question, picked).unwrap();
            let read = flow.refuelled(|flow| flow.read_answer(&question, &line)).unwrap();
            assert_eq!(
                read.map(|read| flow.answer_key(&read)),
                Ok(flow.answer_key(picked)),
                "{about}: `{line}`"
            );
            assert!(legal.remove(&flow.answer_key(picked)).is_some(), "{about}: `{line}` is not legal");
            assert!(lines.insert(line), "{about}");
        }
        let missed: Vec<String> = legal.values().map(|answer| flow.write_draft(&question, answer)).collect();
        assert!(missed.is_empty(), "{about}: {missed:?} are not listed");
    }
    assert!(
        with_answers * 3 > cases && without * 10 > cases,
        "{with_answers} with answers, {without} without"
    );
}
