//! Cards and heroes from spreadsheets, as people save them.

use std::io::Write;

use super::Desk;

const TOML: &str = r#"deck.standard = 0
sheet.card = "cards.csv"
type.beast.name = { en = "Beast", zh = "野兽" }
attribute = { cost = { default = 0, name = { en = "Cost", zh = "费用" } }, swift = false }"#;

const SCRIPT: &str = r#"fn begin() {
    for card in table.deck.sorted_by("cost") {
        say(`${card.id}|${card.name_in("en")}|${card.type}|${card.cost}|${card.swift}|${card == "wood"}`);
    }
    table.seats[0].act("Go.", "go");
}"#;

const CLEAN: &str =
    "id,name,type,is,copies,cost,swift\nwolf,\"灰狼, Grey\",beast,wood pack,2,2,yes\nimp,Imp,,,1,1,\n";

const READ: &str =
    "imp|Imp||1|false|false\n  wolf|灰狼, Grey|beast|2|true|true\n  wolf|灰狼, Grey|beast|2|true|true\n";

fn with_sheet(sheet: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.game(TOML, SCRIPT).write("g/cards.csv", sheet);
    desk
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_cards() {
    let chinese = "序号,编号,卡牌名称,类型,分组,数量,费用,swift,设计备注\n1,wolf,\"灰狼, Grey\",野兽,wood、pack,２张,2,是,太强了\n2,imp,Imp,-,无,1,1,否,\n";
    let sheets = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        "id;name;type;is;copies;cost;swift\nwolf;灰狼, Grey;beast;wood, pack;2;2,0;TRUE\nimp;Imp;;;1;1;".into(),
        "id\tname\ttype\tis\tcopies\tcost\tswift\nwolf\t灰狼, Grey\tbeast\twood\t2\t2.0\t1\nimp\tImp\t\t\t1\t1\n".into(),
        format!("My cards, v2\n\nName\n,,,\n{}\n,,,,,,\n", CLEAN.replace("\nimp", "\n\n# Spells\nimp")).into_bytes(),
        ", ID , Name ,TYPE,Is,Copies,COST ,Swift,,# art\n, wolf ,\"灰狼, Grey\", Beast ,wood,2, 2 ,Yes,,x\n,imp,Imp,,,1,1".into(),
        format!("{}Total,,,,3,3,\n\n", CLEAN.replace("2,2,yes", "2,2.00E+00,yes")).into_bytes(),
        chinese.into(),
        encoding_rs::GBK.encode(chinese).0.into_owned(),
    ];
    for sheet in sheets {
        with_sheet(sheet).type_into("play g", "").says(READ).never_says("warning");
    }
}

#[test]
fn a_mistake_is_given_with_its_row_and_column() {
    let mistakes = [
        (CLEAN.replace("2,2,yes", "2,two,yes"), "`cost` must be a number", "row 2, column F"),
        (CLEAN.replace("2,2,yes", "2,2.5,yes"), "`cost` must be a number", "row 2, column F"),
        (CLEAN.replace("cost", "cots"), "did you mean `cost`?", "row 1, column F"),
        (CLEAN.replace("swift", "art"), "start its title with `#`", "row 1, column G"),
        (CLEAN.replace("swift", "Cost"), "an earlier column gives `cost` too", "row 1, column G"),
        (CLEAN.replace("beast", "baest"), "did you mean `beast`?", "row 2, column C"),
        (CLEAN.replace("imp,Imp", "\n\nwolf,Imp"), "`wolf` is in row 2 too", "row 5, column A"),
        (CLEAN.replace("灰狼, ", "two\nlines").replace("imp,", ","), "its id is empty", "row 3, column B"),
        (CLEAN.replace("1,1,", "1,1,,9"), "a column with no title", "row 3, column H"),
        (CLEAN.replace("1,1,", &format!("1,1{}9", ",".repeat(1000))), "more than 1000 columns", "csv:3:"),
        (CLEAN.replace("Grey\"", "Grey"), "never closes it", "row 2, column B"),
        (
            CLEAN.replace("id,name", "key,title"),
            "no row of this sheet has a column called `id`",
            "cards.csv:1:1",
        ),
    ];
    for (sheet, message, place) in mistakes {
        with_sheet(sheet).run("check g").exits(1).says(message).says(place).says("cards.csv:");
    }
    Desk::new()
        .game(TOML, SCRIPT)
        .write("g/card.csv", CLEAN)
        .run("check g")
        .exits(1)
        .says("game.toml:")
        .says("`card.csv`?");
    Desk::new()
        .game(&TOML.replace("cards.csv", "../cards.csv"), SCRIPT)
        .run("check g")
        .says("must be in this file's folder");
}

/// The least that a workbook can be, with a hidden tab of notes and then one of these rows.
fn workbook(rows: &str) -> Vec<u8> {
    let tab = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let link = |id: u8| {
        format!(r#"<Relationship Id="r{id}" Type="x/worksheet" Target="worksheets/sheet{id}.xml"/>"#)
    };
    let parts = [
        ("_rels/.rels", r#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#.to_owned()),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Notes" state="hidden" r:id="r1"/><sheet name="牌" r:id="r2"/></sheets></workbook>"#.to_owned()),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{}{}</Relationships>", link(1), link(2))),
        ("xl/worksheets/sheet1.xml", tab("")),
        ("xl/worksheets/sheet2.xml", tab(rows)),
    ];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_is_read_by_its_tab_within_limits() {
    let word = |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = |last: &str| {
        let head = [word("B3", "id"), word("C3", "cost")].concat();
        format!(r#"<row r="3">{head}</row><row r="5">{}{last}</row>"#, word("B5", "imp"))
    };
    let run = |tab: &str, book: Vec<u8>| {
        let desk = Desk::new();
        desk.game(
            &TOML.replace("cards.csv", &format!("cards.xlsx{tab}")),
            &SCRIPT.replace("\"wood\"", "\"beast\""),
        )
        .write("g/cards.xlsx", book);
        desk.type_into("play g", "")
    };
    run("#牌", workbook(&rows(r#"<c r="C5"><f>3+4</f><v>7</v></c>"#))).says("imp|imp||7|false|false");
    run("#牌", workbook(&rows(&word("C5", "seven")))).exits(1).says("row 5, column C");
    run("#牌", workbook(&rows(r#"<c r="C5"><f>3+4</f><v></v></c>"#)))
        .exits(1)
        .says("row 5, column C has never been worked out");
    run("#牌", workbook(&rows(r#"<c r="C5"><f>0.1*70</f><v>7.0000000000000009</v></c>"#)))
        .says("imp|imp||7|");
    run("#牌", workbook(&rows(r#"<c r="C5" t="e"><f>1/0</f><v>#DIV/0!</v></c>"#)))
        .exits(1)
        .says("it has failed");
    run("", workbook(&rows(r#"<c r="C5"><v>7</v></c>"#))).says("imp|imp||7|");
    let merged = format!(
        r#"{}<row r="6">{}</row></sheetData><mergeCells><mergeCell ref="C5:C6"/></mergeCells><sheetData>"#,
        rows(r#"<c r="C5"><v>7</v></c>"#),
        word("B6", "elf")
    );
    run("#牌", workbook(&merged)).says("elf|elf||7|");
    run("#Cards", workbook("")).exits(1).says("the choices are Notes, 牌");
    run("", b"id,cost".into()).exits(1).says("cannot be read as an xlsx workbook");
    run("#牌", workbook(&" ".repeat(17 << 20))).exits(1).says("larger than the limit");
    with_sheet(workbook("")).run("check g").exits(1).says("is a workbook");
}

#[test]
fn a_record_keeps_the_sheet() {
    let desk = with_sheet(CLEAN);
    desk.type_into("play g --save r.ron", "go\n").exits(0);
    std::fs::remove_dir_all(desk.path("g")).unwrap();
    desk.run("replay r.ron").exits(0).says(READ);
}

#[test]
fn a_pack_has_heroes_by_their_chinese_names_with_no_ids() {
    let desk = Desk::new();
    desk.write("p/pack.toml", "api = 2\ngame = \"sanguosha\"\nsheet.hero = \"武将.csv\"");
    desk.write("p/武将.csv", "武将,势力,性别,体力,技能\n茶师,吴,女,3,\"马术，英姿\"\n");
    desk.write(
        "p/p.test.toml",
        "[[case]]\nseats = [{}, { hero = \"茶师\" }]\nexpect.b = { hp = 3, kingdom = \"wu\", gender = \"female\", skills = [\"mashu\", \"yingzi\"] }",
    );
    desk.run("test p").exits(0).says("1 passed");
}
