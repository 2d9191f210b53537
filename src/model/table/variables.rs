//! The variables of the table, the seats and the cards.

use rustc_hash::FxHashMap;

use super::{Fingerprint, Table};
use crate::model::defs::{CardId, Holder, Lifetime, Mask, Scope, Seat, Type, Value, VarId, core};

impl Table {
    fn var_index(&self, holder: Holder, var: VarId) -> Option<usize> {
        let index = self.defs.vars[var].index;
        match holder {
            Holder::Table => Some(index),
            Holder::Seat(seat) if seat.exists() => {
                Some(self.table_vars + seat.index() * self.seat_vars + index)
            }
            Holder::Seat(_) | Holder::Card(_) => None,
        }
    }

    /// Nobody is not alive, and has every other variable at its default.
    pub fn get(&self, holder: Holder, var: VarId) -> &Value {
        let default = || &self.defs.vars[var].slot.value;
        match (self.var_index(holder, var), holder) {
            (Some(index), _) => &self.vars[index],
            (None, Holder::Card(card)) => self.card_vars.get(&(card, var)).unwrap_or_else(default),
            (None, _) if var == core::ALIVE => &Value::Bool(false),
            (None, _) => default(),
        }
    }

    /// By [`crate::model::defs::Var::index`].
    #[inline]
    pub fn table_var(&self, index: usize) -> &Value {
        &self.vars[index]
    }

    /// Likewise. Nobody has none.
    #[inline]
    pub fn seat_var(&self, seat: Seat, index: usize) -> Option<&Value> {
        self.vars.get(self.table_vars + seat.index() * self.seat_vars + index)
    }

    pub fn set(&mut self, holder: Holder, var: VarId, value: Value) {
        if let (Holder::Seat(seat), core::ALIVE) = (holder, var) {
            self.alive = if value.is_true() {
                self.alive.with(Mask::of(seat))
            } else {
                self.alive.without(Mask::of(seat))
            };
        }
        if let (true, Holder::Seat(seat)) = (self.defs.vars[var].by_team, holder) {
            for partner in self.among(Seat::NOBODY, self.side(seat)) {
                let index = self.table_vars + partner.index() * self.seat_vars + self.defs.vars[var].index;
                self.vars[index] = value.clone();
                self.changed_vars.push(index);
            }
        } else if let Some(index) = self.var_index(holder, var) {
            self.vars[index] = value;
            self.changed_vars.push(index);
        } else if let Holder::Card(card) = holder {
            if value == self.defs.vars[var].slot.value {
                self.card_vars.remove(&(card, var));
            } else {
                self.card_vars.insert((card, var), value);
            }
        }
    }

    #[inline]
    pub fn has_card_vars(&self) -> bool {
        !self.card_vars.is_empty()
    }

    /// The variables that a card has only until it moves.
    pub fn fleeting_vars(&self, card: CardId) -> impl Iterator<Item = VarId> {
        let own = self.card_vars.range((card, VarId(0))..=(card, VarId(u16::MAX)));
        own.map(|(&(_, var), _)| var).filter(|&var| self.defs.vars[var].until_moved)
    }

    /// Who sees a variable.
    pub fn var_audience(&self, holder: Holder, var: VarId) -> Mask {
        let visible = self.defs.vars[var].visible;
        match holder {
            Holder::Table => self.audience_of(visible, Seat::NOBODY),
            Holder::Seat(seat) => self.audience_of(visible, seat),
            Holder::Card(card) => {
                Mask(self.audience_of(visible, self.state(card).place.seat).0 & self.state(card).known.0)
            }
        }
    }

    pub fn score(&self, seat: Seat) -> i64 {
        self.get(Holder::Seat(seat), core::SCORE).int()
    }

    /// Puts back the variables that last only for a period that has ended.
    pub fn reset_vars(&mut self, ended: Lifetime) {
        let defs = &self.defs;
        for &var in &defs.expiring[ended as usize] {
            let def = &defs.vars[var];
            let (first, count) = match def.scope {
                Scope::Table => (def.index, 1),
                Scope::Seat => (self.table_vars + def.index, self.seat_count),
                Scope::Card => {
                    self.card_vars.retain(|&(_, own), _| own != var);
                    continue;
                }
            };
            if var == core::ALIVE {
                self.alive = self.seats().collect();
            }
            for index in (0..count).map(|seat| first + seat * self.seat_vars) {
                if self.vars[index] != def.slot.value {
                    self.vars[index] = def.slot.value.clone();
                    self.changed_vars.push(index);
                }
            }
        }
    }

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
