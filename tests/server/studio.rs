//! Who may use a studio, and where it may write.

use serde_json::{Value, json};

use crate::rig::Server;

fn ask(server: &Server, token: &str, request: Value) -> (u16, Value) {
    let (status, reply) =
        server.http(&format!("POST /api/studio?token={token} HTTP/1.1"), &request.to_string());
    (status, serde_json::from_str(&reply).unwrap_or_default())
}

#[test]
fn it_answers_only_with_its_token_and_a_plain_server_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let (server, token) = Server::studio(folder.path());
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(ask(&server, &token, json!({ "type": "projects" })), (200, json!([])));
    assert_eq!(ask(&server, &token[1..], json!({ "type": "projects" })).0, 403);
    assert_eq!(server.http("GET /api/games HTTP/1.1", "").0, 403);
    assert_eq!(ask(&Server::start(folder.path(), "hearts"), &token, json!({ "type": "projects" })).0, 405);
}

#[test]
fn it_reads_and_writes_only_inside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside.toml");
    std::fs::write(&outside, "# private").unwrap();
    let (server, token) = Server::studio(folder.path());
    let mut paths =
        vec!["../outside.toml", "a/../../new.toml", outside.to_str().unwrap(), ".paiju/tables/format"];
    #[cfg(unix)]
    for (link, target, path) in [
        ("up", "..", "up/new.toml"),
        ("file.toml", "../outside.toml", "file.toml"),
        ("dangling.toml", "../new.toml", "dangling.toml"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join("work").join(link)).unwrap();
        paths.push(path);
    }
    for path in paths {
        assert_eq!(
            ask(&server, &token, json!({ "type": "save", "path": path, "text": "x" })).0,
            400,
            "{path}"
        );
        assert_eq!(
            ask(&server, &token, json!({ "type": "read", "path": path })).1["text"],
            Value::Null,
            "{path}"
        );
    }
    assert_eq!(
        ask(&server, &token, json!({ "type": "save", "path": "a/b.toml", "text": "x" })).1["saved"],
        true
    );
    assert_eq!(std::fs::read_to_string(outside).unwrap(), "# private");
    assert!(!folder.path().join("new.toml").exists());
}

#[test]
fn a_form_changes_toml_however_it_is_laid_out_and_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let (server, token) = Server::studio(folder.path());
    let text = "hero.a = { hp = 4 } # inline\n\n[skill.s]\n# why\ntags = [\"locked\"]\n\n# first\n[[skill.s.effects]]\ntype = \"x\"\n";
    std::fs::write(folder.path().join("work/p.toml"), text).unwrap();
    let changes = json!([
        { "at": ["hero", "a", "hp"], "value": 3 },
        { "at": ["skill", "s", "tags", 1], "value": "lord" },
        { "at": ["skill", "s", "effects", 0, "count"], "value": 2 },
        { "at": ["skill", "s", "effects", 1], "value": { "type": "y" } },
        { "at": ["skill", "新", "on"], "value": "z" },
    ]);
    assert_eq!(ask(&server, &token, json!({ "type": "edit", "path": "p.toml", "changes": changes })).0, 200);
    let expected = text.replace('4', "3").replace("\"locked\"", "\"locked\", \"lord\"")
        + "count = 2\n\n[[skill.s.effects]]\ntype = \"y\"\n\n[skill.\"新\"]\non = \"z\"\n";
    assert_eq!(std::fs::read_to_string(folder.path().join("work/p.toml")).unwrap(), expected);
}

#[test]
fn looking_at_rules_stores_nothing_and_an_odd_edit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (server, token) = Server::studio(folder.path());
    std::fs::write(folder.path().join("work/p.toml"), "api = 2\ngame = \"sanguosha\"\n").unwrap();
    assert_eq!(ask(&server, &token, json!({ "type": "menus", "project": "p.toml" })).0, 200);
    assert_eq!(server.http(&format!("GET /api/games?token={token} HTTP/1.1"), "").0, 200);
    assert_eq!(folder.path().join("work/.paiju/tables/rules").read_dir().unwrap().count(), 0);
    let changes = json!([{ "at": [], "value": 1 }]);
    assert_eq!(ask(&server, &token, json!({ "type": "edit", "path": "p.toml", "changes": changes })).0, 400);
}

#[test]
fn a_removal_leaves_the_comments_of_other_things_where_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let (server, token) = Server::studio(folder.path());
    let file = folder.path().join("work/p.toml");
    std::fs::write(&file, "# By me.\n\nold = 1\nlist = [\n  1, # one\n  2, # two\n  3,\n]\n").unwrap();
    let changes = json!([{ "at": ["old"], "value": null }, { "at": ["list", 1], "value": null }]);
    assert_eq!(ask(&server, &token, json!({ "type": "edit", "path": "p.toml", "changes": changes })).0, 200);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "# By me.\n\nlist = [\n  1, # one\n  3,\n]\n");
}
