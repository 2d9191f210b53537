//! No message gives away a hidden card, a role or the seed.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::rig::Server;

const SEED: u64 = 7_654_321_987;

fn cards_in<'a>(value: &'a Value, cards: &mut Vec<&'a Value>) {
    cards.extend(value.get("token").and(value.get("label")).map(|_| value));
    value.as_array().into_iter().flatten().for_each(|item| cards_in(item, cards));
    value.as_object().into_iter().flatten().for_each(|(_, item)| cards_in(item, cards));
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Plays with a person in every seat and one spectator. The test works out what is secret from what
/// each seat is itself told: a card that it drew, for as long as it stays in its hand.
fn nothing_leaks(mut table: Value, seats: usize) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &format!("{} --seed {SEED}", table["game"].as_str().unwrap()));
    table["seats"] = (0..seats).map(|seat| if seat == 0 { "host" } else { "friend" }).collect();
    let (room, token) = server.create(&table);
    let mut clients = vec![server.join(&room, Some(&token))];
    clients.extend((0..seats).map(|_| server.join(&room, None)));
    clients[1..seats].iter_mut().for_each(|client| drop(client.sit()));
    let (mut secrets, mut standings, mut checked) = (HashMap::new(), vec![Value::Null; seats + 1], 0);
    for nth in 0..400 {
        let heard: Vec<Vec<Value>> = clients.iter_mut().map(|client| client.drain()).collect();
        if heard.iter().flatten().any(|message| message["type"] == "over") {
            break;
        }
        for (seat, messages) in heard.iter().enumerate() {
            let drawn = messages
                .iter()
                .flat_map(|log| list(&log["lines"]))
                .filter(|line| line["key"] == "move_draw" && line["seats"][0] == seat + 1);
            secrets.extend(
                drawn
                    .flat_map(|line| list(&line["cards"]))
                    .map(|card| (card["number"].clone(), (seat, card.clone()))),
            );
            standings[seat] = messages
                .iter()
                .rfind(|message| message["view"].is_object())
                .unwrap_or(&standings[seat])
                .clone();
        }
        secrets.retain(|_, (seat, card)| {
            let hand =
                list(&standings[*seat]["view"]["seats"][*seat]["zones"]).find(|zone| zone["id"] == "hand");
            list(&hand.unwrap()["cards"]).any(|held| held["number"] == card["number"])
        });
        for (viewer, message) in
            heard.iter().enumerate().flat_map(|(viewer, all)| all.iter().map(move |one| (viewer, one)))
        {
            let (text, mut cards) = (message.to_string(), Vec::new());
            assert!(!text.contains(&SEED.to_string()) && !text.contains(&token), "{text}");
            cards_in(message, &mut cards);
            for (_, secret) in secrets.values().filter(|secret| secret.0 != viewer) {
                assert!(cards.iter().all(|card| card["number"] != secret["number"]), "{secret} is in {text}");
                assert!(
                    secret["name"] != "" || !text.contains(secret["label"].as_str().unwrap()),
                    "{secret} is in {text}"
                );
                checked += 1;
            }
            let views = list(&message["lines"]).chain([message]).map(|part| &part["view"]);
            for seat in views
                .flat_map(|view| list(&view["seats"]))
                .filter(|seat| seat["alive"] == true && seat["seat"] != viewer + 1)
            {
                assert!(
                    !["rebel", "loyalist", "renegade"].contains(&seat["role"]["id"].as_str().unwrap_or("")),
                    "{text}"
                );
            }
        }
        let asked = standings.iter().position(|standing| standing["type"] == "question").unwrap();
        // Others learn whom the table waits for only when it is a main action.
        assert_eq!(standings[seats]["on"].is_null(), standings[asked]["main"] == false);
        clients[asked].answer(&standings[asked], nth);
        standings[asked]["type"] = "answered".into();
        clients[asked].until("accepted");
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn in_sanguosha() {
    // None of these heroes shows a hand.
    nothing_leaks(
        json!({ "game": "sanguosha", "heroes": ["zhangfei", "guanyu", "ganning", "lvbu", "zhaoyun"] }),
        5,
    );
}

#[test]
fn in_dou_dizhu() {
    nothing_leaks(json!({ "game": "doudizhu" }), 3);
}

#[test]
fn in_crazy_eights() {
    nothing_leaks(json!({ "game": "crazy-eights" }), 4);
}
