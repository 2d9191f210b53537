//! `paiju share`, and zips in place of folders.

use std::io::Write;

use super::Desk;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const PACK: &[u8] = b"api = 2\ngame = \"sanguosha\"\nhero.guest = { hp = 3 }\n";

#[test]
fn a_shared_zip_loads_wherever_its_folder_does() {
    let desk = Desk::new();
    desk.run("new hero mine").exits(0);
    desk.run("new game duel --from skirmish").exits(0);
    desk.write("mine/look.toml", "look.mine.image = \"art/face.png\"")
        .write("mine/art/face.png", "a picture");
    desk.write("mine/private.key", "not for sharing");
    for folder in ["mine", "duel"] {
        desk.run(&format!("share {folder}")).exits(0).says(&format!("{folder}.zip"));
        let digest =
            |path: &str| desk.run(&format!("sim {path} --games 3 --seed 1 --json")).json()["digest"].clone();
        assert_eq!(digest(&format!("{folder}.zip")), digest(folder));
        std::fs::remove_dir_all(desk.path(folder)).unwrap();
        desk.run(&format!("test {folder}.zip")).exits(0);
        desk.run(&format!("check {folder}.zip")).exits(0).never_says("warning");
    }
    desk.run("play sanguosha --pack mine.zip --hero mine --seat none --seed 1").exits(0).says("Game over");
    assert!(!String::from_utf8_lossy(&std::fs::read(desk.path("mine.zip")).unwrap()).contains("private"));
}

#[test]
fn a_zip_as_a_system_makes_it_loads_and_one_inside_a_pack_is_not_part_of_it() {
    let desk = Desk::new();
    desk.write("flat.zip", zip(&[("pack.toml", PACK)]));
    desk.write(
        "mac.ZIP",
        zip(&[("p/pack.toml", PACK), ("__MACOSX/p/._pack.toml", b"\0\x05"), ("p/.DS_Store", b"\0")]),
    );
    desk.write("windows.zip", zip(&[("p\\pack.toml", PACK)]));
    desk.write("p/pack.toml", PACK).write("p/backup.zip", zip(&[("hero.toml", PACK)]));
    for path in ["flat.zip", "mac.ZIP", "windows.zip", "p"] {
        desk.run(&format!("list sanguosha --pack {path}")).exits(0).says("guest");
    }
}

#[test]
fn a_zip_that_is_damaged_too_large_or_leads_outside_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("other/pack.toml", "api = 2\ngame = \"sanguosha\"");
    let needy = [PACK, b"packs = [\"other\"]"].concat();
    for (bytes, cause) in [
        (zip(&[("pack.toml", PACK)])[..60].to_vec(), "cannot be read as a zip"),
        (zip(&[("pack.toml", PACK), ("../up.toml", b"")]), "leads out of it: ../up.toml"),
        (zip(&[("pack.toml", PACK), ("zeros.png", &vec![0; 65 << 20])]), "larger, packed or unpacked"),
        (zip(&[("pack.toml", PACK), (&format!("{}x", "a/".repeat(33)), b"")]), "more than 32 deep"),
        (zip(&[("pack.toml", &needy)]), "`other` is neither built in nor inside this zip"),
    ] {
        desk.write("x.zip", bytes).run("check x.zip").exits(1).says(cause);
    }
    desk.write("needy/pack.toml", needy).run("share needy").exits(1).says("would not by itself");
    assert!(!desk.path("needy.zip").exists());
}

#[test]
fn sharing_a_zip_does_not_write_over_it() {
    let desk = Desk::new();
    let before = zip(&[("guest/pack.toml", PACK), ("guest/LICENSE", b"mine")]);
    desk.write("guest.zip", &before).run("share guest.zip").exits(1).says("a zip already");
    assert_eq!(std::fs::read(desk.path("guest.zip")).unwrap(), before);
}
