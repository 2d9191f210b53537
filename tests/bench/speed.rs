//! The speed of games, of starting and of loading, in a few seconds: `cargo bench`. Each is the best of five.

use std::process::{Command, Stdio};
use std::time::Instant;

use paiju::{Bot, Game, Loader, Setup};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn milliseconds<T>(work: impl Fn() -> T) -> f64 {
    let once = || {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..5).map(|_| once()).fold(f64::MAX, f64::min)
}

fn command(arguments: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    milliseconds(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_paiju"));
        let output =
            command.args(arguments.split(' ')).current_dir(&folder).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    })
}

fn main() {
    for (game, count) in [
        ("hearts --set deals=1 --bots random", 3000),
        ("doudizhu --bots random", 2000),
        ("sanguosha --players 8 --bots rule", 60),
    ] {
        let time = command(&format!("sim {game} --games {count} --jobs 1 --seed 1"));
        println!("{game}: {:.0} games a second", f64::from(count) * 1000.0 / time);
    }
    let packs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/skills")).unwrap();
    let packs: String =
        packs.map(|pack| format!(" --pack {}", pack.unwrap().file_name().display())).collect();
    for (packs, what) in [("", "its usual packs"), (&packs, "every pack")] {
        let time = command(&format!("play sanguosha --seed 1{packs}"));
        println!("to the first prompt of Sanguosha with {what}: {time:.0} ms");
    }

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for heroes in [500, 1000, 2000] {
        let toml = (0..heroes).map(|n| format!("[hero.h{n}]\nskills = [\"s{n}\"]\n[skill.s{n}]\n"));
        let script = (0..heroes).map(|n| {
            format!("skill(\"s{n}\").on(\"damaged\").when(|me| me.hp < {n}).run(|me| me.draw(1));\n")
        });
        std::fs::write(
            path("many.toml"),
            format!("api = 1\ngame = \"sanguosha\"\n{}", toml.collect::<String>()),
        )
        .unwrap();
        std::fs::write(path("many.rhai"), script.collect::<String>()).unwrap();
        println!(
            "load {heroes} heroes: {:.0} ms",
            milliseconds(|| Loader::new(path("many.toml")).load().unwrap())
        );
    }

    // Each of 200 hands has its plays listed 200 times, as the engine does for a question.
    let mod_toml = "api = 1\ngame = \"doudizhu\"\n[stage.bench]\nafter = \"deal\"\nrun = \"bench\"\n";
    let time = |form: &str| {
        let script = format!(
            "fn bench() {{ let me = table.seats.first; me.gain(table.find(\"any\").filter(\"!hand\")); let form = {form}; for n in 0..200 {{ me.ask(\"Well?\", form); }} finish(); }}"
        );
        std::fs::write(path("bench.toml"), mod_toml).unwrap();
        std::fs::write(path("bench.rhai"), script).unwrap();
        let rules = Loader::new(path("bench.toml")).load().unwrap();
        let play = |seed| {
            let mut game = Game::new(&rules, &Setup::new(seed)).unwrap();
            game.set_bots(|_| Some(Bot::Random));
            assert!(game.winners().is_some());
        };
        milliseconds(|| (0..200).for_each(play)) / 40.0
    };
    println!(
        "a whole question that lists the plays of 20 cards: {:.1} µs",
        time("verb(\"play\").combination()")
    );
    println!("a whole question for one of 20 cards: {:.1} µs", time("verb(\"play\").cards(1)"));
}
