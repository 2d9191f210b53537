//! What is written is whole, and harms nothing else.

use std::io::{BufRead, BufReader, Write};

use super::{Desk, PACK};

const PLAY: &str = "play hearts --seed 1 --save s.ron";

#[test]
fn a_save_that_is_in_use_is_refused_to_a_second_game() {
    let desk = Desk::new();
    let mut first = desk.command(PLAY).spawn().unwrap();
    let mut input = first.stdin.take().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "info zzz").unwrap();
    assert!(lines.any(|line| line.contains("means nothing")));
    for second in [PLAY, "play --resume s.ron"] {
        desk.run(second).exits(1).says("s.ron is in use by another game");
    }
    drop(input);
    lines.for_each(drop);
    assert!(first.wait().unwrap().success());
    desk.run("play --resume s.ron").exits(0);
}

#[test]
fn files_beside_a_save_are_spared() {
    let desk = Desk::new();
    let others = ["s.ron.new", "s.new", "s.ron.bak"];
    others.iter().for_each(|name| _ = desk.write(name, "mine"));
    desk.run(PLAY).exits(0);
    let earlier = desk.read("s.ron");
    desk.run("play hearts --seed 2 --save s.ron").exits(0);
    assert_eq!(others.map(|name| desk.read(name)), ["mine"; 3]);
    assert_eq!(desk.read("s.ron.2.bak"), earlier);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_its_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("far/real.ron", "");
    std::fs::set_permissions(desk.path("far/real.ron"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("far/real.ron", desk.path("s.ron")).unwrap();
    desk.run(PLAY).exits(0);
    assert!(desk.path("s.ron").is_symlink());
    assert_eq!(desk.path("far/real.ron").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    std::fs::hard_link(desk.path("far/real.ron"), desk.path("twin.ron")).unwrap();
    desk.run("play hearts --seed 2 --save s.ron").exits(0);
    assert_eq!(desk.read("twin.ron"), desk.read("s.ron"));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_status_1() {
    let desk = Desk::new();
    for args in [
        "list",
        "reference toml",
        "sim hearts --games 1 --json",
        "play hearts",
        "play hearts --json",
        "--help",
    ] {
        let output = desk.command(args).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{args}");
    }
}

#[test]
fn a_record_does_not_tell_where_its_author_keeps_things() {
    let desk = Desk::new();
    desk.write("private/p/pack.toml", format!("{PACK}[hero.mine]\n"));
    let pack = desk.path("private/p").display().to_string().replace(' ', "␣");
    desk.run(&format!("play {pack} --hero mine --save s.ron")).exits(0);
    assert!(!desk.read("s.ron").contains("private/"));
    desk.run("replay s.ron").exits(0);
}

#[test]
fn flags_that_a_record_overrules_are_not_passed_over_in_silence() {
    let desk = Desk::new();
    desk.run("play hearts --save r.ron").exits(0);
    desk.run("play --resume r.ron --seed 5").exits(0).says("its own set-up");
}

#[test]
fn a_game_is_added_only_to_a_test_file_that_can_run_it() {
    let desk = Desk::new();
    desk.write("a.test.toml", "").type_into("play crazy-eights --seed 1", "test a.test.toml\n");
    desk.run("test a.test.toml").exits(0).says("1 passed");
    desk.type_into("play sangong --seed 1", "test a.test.toml\n").says("tests another game");
    desk.type_into("play crazy-eights --seed 18446744073709551615", "test a.test.toml\n").says("too large");
    desk.run("test a.test.toml").exits(0).says("1 passed");
}
