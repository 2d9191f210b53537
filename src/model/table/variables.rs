//! Going through all the variables, and the cards that they hold.

use rustc_hash::FxHashMap;

use super::{Fingerprint, Table};
use crate::model::defs::{CardId, Holder, Scope, Seat, Type, Value, VarId};

impl Table {
    /// Every variable of the table and the seats, and those of cards that are not at their defaults.
    pub fn variables(&self) -> impl Iterator<Item = (Holder, VarId)> {
        let of_cards = self.card_vars.keys().map(|&(card, var)| (Holder::Card(card), var));
        self.defs.vars.iter().flat_map(|(var, ..)| self.holders(var)).chain(of_cards)
    }

    fn holders(&self, var: VarId) -> impl Iterator<Item = (Holder, VarId)> {
        let scope = self.defs.vars[var].scope;
        let seats = self.seats().filter(move |_| scope == Scope::Seat).map(Holder::Seat);
        let table = [Holder::Table].into_iter().filter(move |_| scope == Scope::Table);
        seats.chain(table).map(move |holder| (holder, var))
    }

    /// What sets a card apart from its equals, as a fingerprint: its own variables, and which
    /// others hold it. Only variables that the viewer sees count, and most cards have none.
    pub fn marks(&self, viewer: Option<Seat>) -> FxHashMap<CardId, u64> {
        let mut marks = FxHashMap::<CardId, Fingerprint>::default();
        let sees = |holder, var| viewer.is_none_or(|viewer| self.var_audience(holder, var).has(viewer));
        let of_cards = self.card_vars.keys().map(|&(card, var)| (Holder::Card(card), var));
        let may_hold =
            |var: &VarId| matches!(self.defs.vars[*var].slot.ty, Type::Card | Type::Cards | Type::Any);
        let others =
            self.defs.vars.iter().map(|(var, ..)| var).filter(may_hold).flat_map(|var| self.holders(var));
        for (number, (holder, var)) in
            of_cards.chain(others).enumerate().filter(|&(_, (holder, var))| sees(holder, var))
        {
            let value = self.get(holder, var);
            if let Holder::Card(card) = holder {
                let mark = marks.entry(card).or_insert_with(Fingerprint::new);
                mark.word(var.0);
                mark.value(value);
            }
            Value::each_card(value, &mut |card| {
                marks.entry(card).or_insert_with(Fingerprint::new).count(number)
            });
        }
        marks.into_iter().map(|(card, mark)| (card, mark.finish())).collect()
    }
}
