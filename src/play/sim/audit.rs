//! Holding a game to the engine's invariants: it is played again answer by answer, with a log and a
//! record, and each question is looked into.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::twins::{twin_game, twin_table};
use crate::engine::{Flow, Given, Question, Res, fault};
use crate::model::defs::{Answer, Id, Lang, Picked, Seat};
use crate::model::diag::{Error, Problem, words};
use crate::model::table::Rng;
use crate::play::bot::{Bot, Lineup};
use crate::play::game::{Game, Rules, Setup, view_of};

/// How many of a question's answers are written and read back, and how many are built pick by pick.
const WRITTEN: usize = 40;
const PICKED: usize = 2;

/// A small search, as for a hint, is put to the test at one question in so many.
const SEARCH_EVERY: usize = 8;

pub(crate) struct Audit<'a> {
    game: Game,
    lineup: &'a Lineup,
    rng: Rng,
    pub questions: usize,
    /// How many of them were also put in a twin world.
    pub twins: usize,
}

impl<'a> Audit<'a> {
    pub fn new(rules: &Rules, setup: &Setup, lineup: &'a Lineup) -> Result<Self, Error> {
        Ok(Self {
            game: Game::new(rules, setup)?,
            lineup,
            rng: Rng::new(setup.seed, [5; 3]),
            questions: 0,
            twins: 0,
        })
    }

    /// The game up to the question that was being looked into.
    pub fn record(&self) -> String {
        self.game.record()
    }

    /// Looks into the pending question, and gives it the answer that a bot gave without a log.
    pub fn step(&mut self, given: &Given) -> Result<(), Error> {
        if let Some(error) = self.game.halted() {
            return Err(error.clone());
        }
        let first = self.game.flow().tape.pending().first().cloned();
        let question = first.filter(|question| question.seat == given.seat).ok_or_else(went_otherwise)?;
        self.questions += 1;
        let lineup = self.lineup;
        let rng = &mut self.rng;
        let searches = self.questions % SEARCH_EVERY == 1;
        let had_twin = self.game.consult(|flow| {
            check_cards(flow)?;
            check_answers(flow, &question, rng)?;
            check_views(flow, question.seat, rng)?;
            check_bots(flow, &question, &given.answer, lineup, searches, rng)
        });
        self.twins += usize::from(had_twin.map_err(|error| self.placed(error, &question))?);
        self.game.submit(&question, given.answer.clone())
    }

    fn placed(&self, mut error: Error, question: &Question) -> Error {
        let prompt = self.game.flow().table.reader(None, Lang::En).message(&question.prompt);
        let place = Problem::new(words::audit_place(question.number, question.seat, prompt));
        error.0.extend(Error::from(place.warning()).0);
        error
    }

    /// Checks that the game has ended as it did without a log, and that its record gives the same again.
    pub fn finish(&self, digest: u64) -> Result<(), Error> {
        if self.game.flow().table.digest() != digest {
            return Err(went_otherwise());
        }
        let again = Game::from_record(&self.game.record())?;
        if again.log_from(None, 0) != self.game.log_from(None, 0) || again.flow().table.digest() != digest {
            return Err(Error::plain(words::audit_record_differs()));
        }
        Ok(())
    }
}

fn went_otherwise() -> Error {
    Error::plain(words::audit_pausing_differs())
}

fn check_cards(flow: &Flow) -> Res<()> {
    let table = &flow.table;
    let mut counts = vec![0; table.defs.cards.len()];
    for place in table.places() {
        for &card in table.pile(place) {
            counts[card.index()] += if table.state(card).place == place { 1 } else { 2 };
        }
    }
    if counts.iter().all(|&count| count == 1) { Ok(()) } else { fault(words::audit_card_lost()) }
}

fn check_answers(flow: &mut Flow, question: &Question, rng: &mut Rng) -> Res<()> {
    let listing = flow.list(question, WRITTEN)?;
    if listing.answers.is_empty() && !listing.partial {
        return fault(words::audit_no_answer());
    }
    for picked in &listing.answers {
        let line = flow.write_picked(question, picked)?;
        match flow.refuelled(|flow| flow.read_answer(question, &line))? {
            Ok(read) if flow.answer_key(&read) == flow.answer_key(picked) => {}
            Ok(_) => return fault(words::audit_misread(line)),
            Err(_) => return fault(words::audit_refused(line)),
        }
    }
    for _ in 0..PICKED.min(listing.answers.len()) {
        let picked = &listing.answers[rng.below(listing.answers.len())];
        if !can_be_picked(flow, question, picked)? {
            return fault(words::audit_cannot_pick(flow.write_picked(question, picked)?));
        }
    }
    Ok(())
}

fn can_be_picked(flow: &mut Flow, question: &Question, picked: &Picked) -> Res<bool> {
    let (whole, mut offered) = (&picked.answer, true);
    let mut draft = Answer { way: whole.way, ..Answer::new(&whole.verb) };
    for (index, &card) in whole.cards.iter().enumerate() {
        offered &= flow.next(question, &draft)?.cards.contains(&card);
        draft.cards.push(card);
        draft.groups.extend(whole.groups.get(index).copied());
    }
    for &unseen in &whole.unseen {
        offered &= flow.next(question, &draft)?.unseen.contains(&unseen);
        draft.unseen.push(unseen);
    }
    if let Some(name) = &whole.name {
        offered &= flow.next(question, &draft)?.names.contains(name);
        draft.name = Some(name.clone());
    }
    if let Some(option) = &whole.option {
        offered &= flow.next(question, &draft)?.options.contains(option);
        draft.option = Some(option.clone());
    }
    if let Some(number) = whole.number {
        offered &=
            flow.next(question, &draft)?.number.is_some_and(|(least, most)| (least..=most).contains(&number));
        draft.number = Some(number);
    }
    if let Some(target) = whole.target {
        offered &= flow.next(question, &draft)?.targets.contains(&target);
        draft.target = Some(target);
    }
    for &seat in &whole.seats {
        offered &= flow.next(question, &draft)?.seats.contains(&seat);
        draft.seats.push(seat);
    }
    Ok(offered && flow.next(question, &draft)?.complete)
}

fn check_views(flow: &mut Flow, asked: Seat, rng: &mut Rng) -> Res<()> {
    let other = Some(Seat::at(rng.below(flow.table.seat_count))).filter(|&other| other != asked);
    for viewer in [asked, other.unwrap_or(Seat::NOBODY)] {
        let mut twin = twin_table(flow, viewer, rng)?;
        let mut same = Flow::around(flow.program.clone(), (*flow.table).clone(), 0);
        if view_of(&mut twin, Some(viewer), Lang::En) != view_of(&mut same, Some(viewer), Lang::En) {
            return fault(words::audit_view_leaks(viewer));
        }
    }
    Ok(())
}

/// Says whether there was a twin world to ask the bots in.
fn check_bots(
    flow: &mut Flow,
    question: &Arc<Question>,
    given: &Answer,
    lineup: &Lineup,
    searches: bool,
    rng: &mut Rng,
) -> Res<bool> {
    let ask = |flow: &mut Flow, question: &Arc<Question>, bot: Bot| {
        let player = bot.player(flow.defs());
        flow.refuelled(|flow| flow.think(&player, question)).map(|picked| picked.answer.clone())
    };
    let own = lineup.bot(question.seat, flow.table.role(question.seat));
    if ask(flow, question, own)? != *given {
        return fault(words::audit_bot_differs(own.name()));
    }
    let Some((mut twin, theirs)) = (0..3).find_map(|_| twin_game(flow, question, rng)) else {
        return Ok(false);
    };
    let mut bots = vec![(own, given.clone())];
    for bot in [Some(Bot::Rule), searches.then(|| Bot::Search(NonZeroUsize::new(8)))]
        .into_iter()
        .flatten()
        .filter(|&bot| bot != own)
    {
        bots.push((bot, ask(flow, question, bot)?));
    }
    for (bot, ours) in bots {
        let other = ask(&mut twin, &theirs, bot)?;
        if ours != other {
            let [ours, other] = [&ours, &other].map(|answer| flow.write_answer(answer));
            let problem = Problem::new(words::audit_bot_peeks(bot.name(), ours, other));
            return Err(problem.help(words::help_captured_secret()).into());
        }
    }
    Ok(true)
}
