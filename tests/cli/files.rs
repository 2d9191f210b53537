//! Rule files as people really save, name, copy and move them.

use std::io::{BufRead, BufReader};

use super::{Desk, HERO, PACK};

const KNACK: &str = "skill(\"knack\").action().once_per(\"phase\").run(|me| me.draw(1));\n";
const CASE: &str = "[[case]]\nseats = [{ hero = \"mine\" }, {}]\nexpect.a.hp = 4\n";

fn named(name: &str) -> String {
    format!("{PACK}[hero.mine]\nname = \"{name}\"\n")
}

#[test]
fn a_file_that_is_not_unicode_is_read_with_a_warning_that_names_its_encoding() {
    let files =
        [(encoding_rs::GBK, "老将黄忠"), (encoding_rs::BIG5, "老將"), (encoding_rs::WINDOWS_1252, "Général")];
    for (encoding, name) in files {
        let desk = Desk::new();
        desk.write("h.toml", encoding.encode(&named(name)).0);
        desk.run("check h.toml").exits(0).says(&format!("read as {}", encoding.name())).says("h.toml:4");
        desk.run("list h.toml").exits(0).says(name);
    }
}

#[test]
fn a_file_in_two_encodings_is_refused_at_the_line_that_differs() {
    let desk = Desk::new();
    desk.write("h.toml", [named("老将").as_bytes(), &encoding_rs::GBK.encode("# 备注\n").0].concat());
    desk.run("check h.toml").exits(1).says("h.toml:5:1").says("another encoding");
}

#[test]
fn a_case_is_added_to_a_test_file_in_its_own_encoding() {
    let old = "# 测试\r\ngame = \"sanguosha\"\r\n[[case]]\r\nseats = [{}, {}]\r\nexpect.a.hp = 4\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{old}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::GBK.encode(old).0.into_owned()] {
        let desk = Desk::new();
        desk.write("t.test.toml", &bytes).type_into("play t.test.toml", "pass\ntest t.test.toml\n").exits(0);
        assert!(std::fs::read(desk.path("t.test.toml")).unwrap().starts_with(&bytes));
        desk.run("test t.test.toml").exits(0).says("2 passed");
    }
}

#[test]
fn a_copy_of_a_script_and_a_hidden_ending_are_pointed_out() {
    let desk = Desk::new();
    desk.write("p/hero.toml", HERO).write("p/hero.rhai", KNACK);
    desk.run("check p").exits(0).never_says("warning");
    desk.write("p/hero - Copy.rhai", KNACK).run("check p").says("hero - Copy.rhai").says("`knack`");
    std::fs::remove_file(desk.path("p/hero - Copy.rhai")).unwrap();
    desk.write("p/more.toml.txt", "[hero.other]\n");
    desk.run("check p").exits(0).says("more.toml.txt is not loaded").says("named p/more.toml");
    desk.write("q/hero.toml.txt", HERO).run("check q").exits(1).says("hero.toml.txt is not loaded");
}

#[test]
fn capitals_dots_in_a_name_and_an_outer_folder_make_no_difference() {
    let layouts = [
        ("HERO.TOML", ["HERO.TOML", "HERO.RHAI", "HERO.TEST.TOML"]),
        ("hero.v2.toml", ["hero.v2.toml", "hero.v2.rhai", "hero.v2.test.toml"]),
        ("p", ["p/PACK.TOML", "p/Hero.Rhai", "p/Hero.Test.Toml"]),
        ("p", ["p/p/pack.toml", "p/p/hero.rhai", "p/p/hero.test.toml"]),
    ];
    for (path, [toml, script, test]) in layouts {
        let desk = Desk::new();
        desk.write(toml, HERO).write(script, KNACK).write(test, CASE).write("p/__MACOSX/._p", [0, 5]);
        desk.run(&format!("check {path}")).exits(0).never_says("warning");
        desk.run(&format!("test {test}")).exits(0).says("1 passed");
        desk.run(&format!("sim {path} --hero mine --games 1 --bots random")).exits(0);
    }
}

#[test]
fn reload_needs_no_watch() {
    let desk = Desk::new();
    let script = |text: &str| format!("skill(\"knack\").action().run(|me| say(\"{text}\"));");
    desk.write("h.toml", HERO).write("h.test.toml", CASE).write("h.rhai", script("Old words."));
    let mut child = desk.command("play h.test.toml").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("knack")));
    desk.write("h.rhai", script("New words."));
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"reload\nknack\n").unwrap();
    assert_eq!(lines.filter(|line| line.contains("New words.")).count(), 1);
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn watching_survives_a_replaced_folder_and_follows_links() {
    let desk = Desk::new();
    let hero = |skill: &str| format!("{PACK}[hero.mine]\nskills = [\"{skill}\"]\n");
    desk.write("p/pack.toml", hero("first"));
    let mut child = desk.command("check p --watch").spawn().unwrap();
    let (tell, lines) = std::sync::mpsc::channel();
    let errors = BufReader::new(child.stderr.take().unwrap());
    std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| tell.send(line)));
    let hears = |word: &str| {
        let wait = || lines.recv_timeout(std::time::Duration::from_secs(60)).ok();
        std::iter::from_fn(wait).any(|line| line.contains(word))
    };
    let mut heard = vec![hears("`first`")];
    desk.write("new/pack.toml", hero("second"));
    std::fs::remove_dir_all(desk.path("p")).unwrap();
    std::fs::rename(desk.path("new"), desk.path("p")).unwrap();
    heard.push(hears("`second`"));
    desk.write("far/real.toml", hero("third"));
    std::fs::remove_file(desk.path("p/pack.toml")).unwrap();
    std::os::unix::fs::symlink(desk.path("far/real.toml"), desk.path("p/pack.toml")).unwrap();
    heard.push(hears("`third`"));
    desk.write("far/real.toml", hero("fourth"));
    heard.push(hears("`fourth`"));
    desk.write("far/real.toml", format!("{PACK}sheet.hero = \"heroes.csv\""));
    heard.push(hears("no sheet at"));
    desk.write("p/heroes.csv", "id,skills\nmine,fifth");
    heard.push(hears("`fifth`"));
    desk.write("p/heroes.csv", "id,skills\nmine,sixth");
    heard.push(hears("`sixth`"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(heard, [true; 7]);
}
