//! Random programs, grown from patterns.
//!
//! In a pattern, `@I` stands for an expression of a kind: Int, Bool, Text, Char, Fraction, List, Map, Grid or Range.
//! `@i` is a variable of that kind, `@S` some statements, and `@1I` the body of a closure with `x`, or with `@2I`, `x` and `y`.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A section of `patterns.txt`. "In a game" is what Rhai alone does not have.
pub fn section(name: &str) -> Option<&'static str> {
    let (_, rest) = include_str!("patterns.txt").split_once(&format!("== {name}\n"))?;
    rest.split("\n== ").next()
}

pub struct Program {
    /// The part that differs from one program to the next.
    pub body: String,
    pub uses_game: bool,
    /// Somewhere it has a value of the wrong kind.
    pub has_slip: bool,
}

impl Program {
    /// It defines `subject(n)`, which gives the value of every variable.
    pub fn script(&self) -> String {
        let [helpers, start, end] = ["helpers", "start", "end"].map(|name| section(name).unwrap());
        format!("{helpers}fn subject(n) {{\n{start}{}{end}}}\n", self.body)
    }
}

struct Grower {
    rng: ChaCha8Rng,
    program: Program,
    may_slip: bool,
}

pub fn program(seed: u64) -> Program {
    let program = Program { body: String::new(), uses_game: seed % 4 == 1, has_slip: false };
    let mut grower = Grower { rng: ChaCha8Rng::seed_from_u64(seed), program, may_slip: seed % 4 == 2 };
    let depth = grower.rng.random_range(1..=4);
    grower.fill("@S\n@S\n@S\n", depth, 0);

    grower.program
}

impl Grower {
    /// `params` counts those of the closure that this is in.
    fn fill(&mut self, pattern: &str, depth: usize, params: usize) {
        let mut letters = pattern.chars();
        while let Some(letter) = letters.next() {
            if letter != '@' {
                self.program.body.push(letter);
                continue;
            }
            match letters.next().unwrap() {
                '1' => self.grow(letters.next().unwrap(), depth, 1),
                '2' => self.grow(letters.next().unwrap(), depth, 2),
                kind if kind.is_lowercase() => {
                    self.program.body += &format!("{kind}{}", self.rng.random_range(1..=2))
                }
                kind => self.grow(kind, depth, params),
            }
        }
    }

    fn grow(&mut self, mut kind: char, depth: usize, params: usize) {
        if self.may_slip && kind != 'S' && self.rng.random_ratio(1, 12) {
            kind = b"IBTCFLMR"[self.rng.random_range(0..8)].into();
            self.program.has_slip = true;
        }
        if kind == 'I' && params > 0 && self.rng.random_ratio(1, 2) {
            return self.program.body.push(['x', 'y'][self.rng.random_range(0..params)]);
        }
        let group = match depth {
            0 => " at the end",
            _ if self.rng.random_ratio(1, 5) => " at the end",
            _ if self.program.uses_game && params == 0 && self.rng.random_ratio(1, 3) => " in a game",
            _ => "",
        };
        let choices = section(&format!("{kind}{group}")).or(section(&kind.to_string())).unwrap();
        let has_variables = |pattern: &str| {
            pattern
                .split('@')
                .skip(1)
                .any(|rest| rest.starts_with(|kind: char| kind.is_lowercase() || kind == 'S'))
        };
        let choices: Vec<&str> = choices
            .split(['¦', '\n'])
            .map(str::trim)
            .filter(|pattern| !pattern.is_empty() && (params == 0 || !has_variables(pattern)))
            .collect();
        let pattern = choices[self.rng.random_range(0..choices.len())];
        self.fill(pattern, depth.saturating_sub(1), params);
    }
}
