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

// The floors. Each imports only from those above it, as `tests::floors` checks.
mod model;

mod engine;

mod load;

mod play;

mod front;

#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use front::cli;
pub use model::defs::{Lang, Seat};
pub use model::diag::{Diagnostic, Error};
pub use model::table::{CardView, LogLine, SeatView, SkillView, VarView, View, ZoneView};
pub use play::bot::Bot;
pub use play::game::{AnswerError, Game, Loader, Pending, Rules, Setup};
