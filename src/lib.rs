//! A card-game rules interpreter. A game is TOML and Rhai; this crate knows only tables, turns and zones.
//!
//! ```
//! use paiju::{Bot, Game, Loader, Seat, Setup};
//!
//! let rules = Loader::new("sangong").set("rounds", 2).load()?;
//! let mut game = Game::new(&rules, &Setup::new(7).players(3))?;
//! let me = Seat::new(2).unwrap();
//! game.set_bots(|seat| (seat != me).then_some(Bot::Random));
//!
//! assert!(game.answer(me, "bet -5").is_err());
//! while let Some(question) = game.pending().first() {
//!     assert_eq!(game.view(Some(me)).seats.len(), 3);
//!     game.answer(question.seat, "bet 10")?;
//! }
//!
//! let again = Game::from_record(&game.record())?;
//! assert_eq!(again.winners(), game.winners());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` the crate is only this library. A program with a bot of its own can
//! load rules from memory, try each answer in a fork that hides what its seat does not know, and
//! answer pick by pick:
//!
//! ```
//! use paiju::{Draft, Game, Loader, Seat, Setup};
//!
//! let toml = r#"
//!     api = 2
//!     players = 2
//!     deck.standard = 1
//!     stage.only.run = "contest"
//! "#;
//! let script = r#"
//!     fn contest() {
//!         deal(3);
//!         let me = table.seats[0];
//!         me.score = me.ask("Show a card.", verb("show").cards(1)).card.rank;
//!         me.next.score = me.next.hand.highest().rank;
//!     }
//! "#;
//! let rules = Loader::new("duel").file("duel/game.toml", toml).file("duel/game.rhai", script).load()?;
//! let mut game = Game::new(&rules, &Setup::new(3))?;
//! let me = Seat::new(1).unwrap();
//!
//! let show = game.next_picks(&Draft::new(me))?.drafts.remove(0);
//! let cards = game.next_picks(&show)?.drafts;
//! let world = game.fork(me, 1).unwrap();
//! let lead = |card: &&Draft| {
//!     let mut trial = world.clone();
//!     trial.answer_draft(card).unwrap();
//!     trial.scores()[0] - trial.scores()[1]
//! };
//! game.answer_draft(cards.iter().max_by_key(lead).unwrap())?;
//! assert!(game.winners().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "site"), forbid(unsafe_code))]
// The lower floors have all that any feature needs of them.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// The floors. Each imports only from those above it, as `tests::floors` checks.
mod model;

mod engine;

mod load;

mod play;

mod front;

#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use front::cli;
pub use model::defs::{Lang, Seat};
pub use model::diag::{Diagnostic, Error};
pub use model::table::{
    CardView, ClueView, HeroView, LogLine, MadeView, SeatView, SkillView, TeamView, VarView, View, ZoneView,
};
pub use play::bot::Bot;
pub use play::game::{AnswerError, Draft, Game, Loader, NextPicks, Pending, Rules, Setup};
