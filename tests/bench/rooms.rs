//! The server's figures in docs/performance.md: `cargo bench --bench rooms [-- ROOMS SECONDS GAME…]`.
//!
//! Each room has one client, which answers about once a second, and `rule` bots in the other seats.
//! When its game ends, the client starts another.

#[path = "../server/rig.rs"]
mod rig;

use std::time::{Duration, Instant};

use rig::Server;
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// For each answer: the time until the first view after it, and until the next question or the end.
fn play(server: &Server, game: &Value, measured: &std::ops::Range<Instant>) -> Vec<[Duration; 2]> {
    let (count, own) = (game["players"]["usual"].as_u64().unwrap(), game["seat"].as_u64().unwrap());
    let seats: Vec<&str> = (1..=count).map(|seat| if seat == own { "host" } else { "rule" }).collect();
    let mut times = Vec::new();
    while Instant::now() < measured.end {
        let (room, token) = server.create(&json!({ "game": game["id"], "seats": seats }));
        let mut client = server.join(&room, Some(&token));
        let mut standing = client.until("question over");
        while standing["type"] == "question" && Instant::now() < measured.end {
            std::thread::sleep(Duration::from_millis(rand::random_range(500..1500)));
            let (sent, mut first) = (Instant::now(), None);
            // In a betting game the last answer is to leave, which would only end it.
            client.answer(
                &standing,
                rand::random_range(0..100)
                    % standing["answers"].as_array().unwrap().len().saturating_sub(1).max(1),
            );
            standing = loop {
                let text = client.text();
                let is = |kind: &str| text[r#"{"type":""#.len()..].starts_with(kind);
                assert!(!is("refused") && !is("halted"), "{text}");
                first = first.or(text.contains(r#""view":"#).then(|| sent.elapsed()));
                if is("question") || is("over") {
                    times.extend(measured.contains(&sent).then(|| [first.unwrap(), sent.elapsed()]));
                    break serde_json::from_str(&text).unwrap();
                }
            };
        }
    }
    times
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let number = |index: usize, usual: u64| args.get(index).map_or(usual, |arg| arg.parse().unwrap());
    let (rooms, seconds) = (number(0, 500), number(1, 60));
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server =
        Server::start(folder.path(), &format!("--idle 2 {}", args.get(2..).unwrap_or_default().join(" ")));
    let games = server.get("/api/games").as_array().unwrap().clone();
    let warm = Instant::now() + Duration::from_secs(10);
    let measured = warm..warm + Duration::from_secs(seconds);
    let times: Vec<[Duration; 2]> = std::thread::scope(|scope| {
        let start = |game| {
            std::thread::sleep(Duration::from_secs(8) / rooms as u32);
            let (server, measured) = (&server, &measured);
            scope.spawn(move || play(server, game, measured))
        };
        let clients: Vec<_> = games.iter().cycle().take(rooms as usize).map(start).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    println!("{rooms} rooms, {:.0} answers a second", times.len() as f64 / seconds as f64);
    for (index, what) in ["the first view", "the next question"].into_iter().enumerate() {
        let mut times: Vec<Duration> = times.iter().map(|time| time[index]).collect();
        times.sort_unstable();
        let percentile = |part: usize| times[(times.len() - 1) * part / 100];
        println!(
            "to {what}: median {:.1?}, 99th percentile {:.1?}, most {:.1?}",
            percentile(50),
            percentile(99),
            percentile(100)
        );
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
    println!(
        "peak memory: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("not known", str::trim)
    );
}
