//! Questions: putting them, and finding, checking, reading and writing their answers.

mod ask;
mod card_spec;
mod enumerate;
mod meaning;
mod next_picks;
mod notation;
mod offers;
mod prompts;
mod quotas;
mod references;
mod spelling;
mod targets;
mod tokens;
mod validate;
mod variants;

pub(crate) use ask::Ask;
pub(crate) use card_spec::CardSpec;
pub(crate) use next_picks::Next;
pub(crate) use offers::{Offer, Question};
pub(crate) use tokens::{normalize, split_way};
