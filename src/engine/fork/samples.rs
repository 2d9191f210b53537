//! What hidden variables tend to hold. It is learnt from other games of the same rules, so it owes
//! nothing to the one in play.

use std::sync::Arc;

use crate::engine::{Flow, Player, Program};
use crate::model::defs::{Holder, Scope, Seat, StageId, Value, VarId, Visibility};
use crate::model::table::Table;

/// So many games are played, unless they take more steps than this in all.
const GAMES: u64 = 200;
const STEPS: usize = 8000;

/// One game is followed for at most so many steps.
const STEPS_A_GAME: usize = 400;

/// A world takes the likest of so many moments.
const TRIES: usize = 6;

/// The variables of the table and the seats at one moment of one game, apart from those that hold cards.
struct Moment {
    round: usize,
    values: Vec<(Holder, VarId, Value)>,
}

/// By stage.
#[derive(Default)]
pub(crate) struct Samples(Vec<(StageId, Vec<Moment>)>);

impl Samples {
    /// A skill's variables are left out, since who has the skill differs from game to game.
    pub fn gather(program: &Arc<Program>, seats: usize, player: &Arc<dyn Player>) -> Self {
        let (defs, mut samples, mut steps) = (&program.defs, Self::default(), 0);
        let is_sampled = |var: VarId| defs.vars[var].scope != Scope::Card && defs.vars[var].skill.is_none();
        if defs.vars.iter().all(|(id, _, var)| var.visible == Visibility::All || !is_sampled(id)) {
            return samples;
        }
        for seed in (0..GAMES).map(|number| u64::MAX - number) {
            let mut flow = Flow::new(program.clone(), seats, seed);
            flow.shuffle_up();
            flow.mark();
            flow.players.seat(vec![Some(player.clone()); seats]);
            // However it ends, its moments so far are good.
            let _ = flow.run(|flow| {
                samples.add(&flow.table, is_sampled);
                steps += 1;
                flow.table.cursor.steps >= STEPS_A_GAME
            });
            if steps >= STEPS {
                break;
            }
        }
        samples
    }

    fn add(&mut self, table: &Table, is_sampled: impl Fn(VarId) -> bool) {
        let variables = table.variables().filter(|&(_, var)| is_sampled(var));
        let mut values: Vec<_> =
            variables.map(|(holder, var)| (holder, var, table.get(holder, var).clone())).collect();
        values.retain(|(.., value)| {
            let mut has_cards = false;
            value.each_card(&mut |_| has_cards = true);
            !has_cards
        });
        let moment = Moment { round: table.cursor.round, values };
        match self.0.iter_mut().find(|(stage, _)| *stage == table.cursor.stage) {
            Some((_, moments)) => moments.push(moment),
            None => self.0.push((table.cursor.stage, vec![moment])),
        }
    }

    /// Sets what the viewer cannot see as it was at a moment that looked much like this one.
    pub(super) fn fill(&self, table: &mut Table, viewer: Seat) {
        let Some((_, moments)) = self.0.iter().find(|(stage, _)| *stage == table.cursor.stage) else {
            return;
        };
        let tried: Vec<&Moment> = (0..TRIES).map(|_| &moments[table.rng.below(moments.len())]).collect();
        let likeness = |moment: &&Moment| {
            let is_alike = |(holder, var, value): &&(Holder, VarId, Value)| {
                table.var_audience(*holder, *var).has(viewer) && table.get(*holder, *var) == value
            };
            moment.values.iter().filter(is_alike).count() + usize::from(moment.round == table.cursor.round)
        };
        for (holder, var, value) in
            tried.into_iter().max_by_key(likeness).iter().flat_map(|moment| &moment.values)
        {
            if !table.var_audience(*holder, *var).has(viewer) {
                table.set(*holder, *var, value.clone());
            }
        }
    }
}
