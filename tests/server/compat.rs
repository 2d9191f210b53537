//! A data folder of each release opens, and every key of its messages is still sent.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use crate::rig::Server;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat");

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// The path of every key, as in `question.view.seats.zones.id`.
fn keys(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    found.insert(path.to_owned());
    value.as_array().into_iter().flatten().for_each(|item| keys(path, item, found));
    value
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, item)| keys(&format!("{path}.{key}"), item, found));
}

#[test]
fn the_first_releases_data_opens_and_its_clients_are_understood() {
    open_and_visit("v1", "crazy-eights");
}

#[test]
fn the_second_releases_data_opens_and_its_clients_are_understood() {
    open_and_visit("v2", "crazy-eights guandan ./games/lanterns");
}

/// `session.json` has what clients said to the rooms of `data`, each with all that it was told in
/// return, and the replies of the routes. Words may change, but no key may go.
fn open_and_visit(release: &str, games: &str) {
    let (folder, release) = (tempfile::tempdir().unwrap(), Path::new(RELEASES).join(release));
    copy(&release.join("data"), &folder.path().join("paiju-data"));
    if release.join("games").exists() {
        copy(&release.join("games"), &folder.path().join("games"));
    }
    let server = Server::start(folder.path(), games);
    let session: Value =
        serde_json::from_str(&std::fs::read_to_string(release.join("session.json")).unwrap()).unwrap();
    let (mut then, mut now) = (BTreeSet::new(), BTreeSet::new());
    for (path, reply) in session["routes"].as_object().unwrap() {
        keys(path, reply, &mut then);
        keys(path, &server.get(path), &mut now);
    }
    assert_eq!(server.get("/api/results")["players"], session["routes"]["/api/results"]["players"]);
    server.create(&session["table"]);
    for visit in session["visits"].as_array().unwrap() {
        let mut client = server.join(visit["room"].as_str().unwrap(), visit["token"].as_str());
        for exchange in visit["exchanges"].as_array().unwrap() {
            exchange.get("said").into_iter().for_each(|message| client.send(message));
            let (heard, told) = (client.drain(), exchange["told"].as_array().unwrap());
            for (messages, found) in [(&heard, &mut now), (told, &mut then)] {
                messages.iter().for_each(|message| keys(message["type"].as_str().unwrap(), message, found));
            }
            for old in told.iter().filter(|old| old["type"] != "hint") {
                let facts = |message: &Value| {
                    json!(["type", "question", "answers", "winners", "you", "name"].map(|key| &message[key]))
                };
                assert!(
                    heard.iter().any(|new| facts(new) == facts(old)),
                    "{} is not among {heard:?}",
                    facts(old)
                );
            }
        }
        if visit["plays_on"] == true {
            server.join(visit["room"].as_str().unwrap(), visit["token"].as_str()).play_out();
        }
    }
    assert!(then.len() > 200);
    assert_eq!(then.difference(&now).collect::<Vec<_>>(), Vec::<&String>::new());
}
