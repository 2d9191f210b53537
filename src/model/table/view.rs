//! The table as one viewer sees it, built up from what that viewer may know.

use super::{CardView, ClueView, HeroView, Reader, SeatView, SkillView, TeamView, VarView, View, ZoneView};
use crate::model::defs::{
    CardId, Face, Family, HandOrder, Holder, Id, Mask, Message, Place, Scope, Seat, Shown, SkillId, Suit,
    Value, core,
};

impl Reader<'_> {
    pub fn view(&self) -> View {
        let (table, lang) = (self.table, self.lang);
        let (defs, cursor) = (&table.defs, &table.cursor);
        View {
            stage: self.label(defs.stages[cursor.stage].name.get(lang)),
            phase: cursor.phase.map(|phase| self.label(defs.phases[phase].name.get(lang))),
            round: cursor.round,
            turn: Some(cursor.turn).filter(|seat| seat.exists()),
            seats: table.seats().map(|seat| self.seat_view(seat)).collect(),
            order: cursor.order.iter().flat_map(|order| &order[..table.seat_count]).copied().collect(),
            zones: self.zone_views(Seat::NOBODY),
            vars: self.var_views(Holder::Table, Scope::Table),
            winners: table
                .outcome
                .map(|winners: Mask| table.seats().filter(|&seat| winners.has(seat)).collect()),
            joint_score: table.is_one_side().then(|| {
                let sees = |seat| self.is_in(table.var_audience(Holder::Seat(seat), core::SCORE));
                if table.outcome.is_some() || table.seats().all(sees) {
                    table.side_score(Seat::at(0))
                } else {
                    0
                }
            }),
        }
    }

    fn seat_view(&self, seat: Seat) -> SeatView {
        let (table, defs) = (self.table, &self.table.defs);
        let card = |zone| self.card_view(table.first_card(zone, seat)?);
        let own = |&skill: &SkillId| {
            let native = |card| {
                [core::HERO, core::ROLE].contains(&table.state(card).place.zone) && self.sees(card).is_some()
            };
            // A lasting effect shows only if it has a text for a name.
            let is_shown = !defs.skills[skill].rule || defs.texts.find(defs.skills.name(skill)).is_some();
            is_shown
                && table
                    .book
                    .held(seat)
                    .iter()
                    .any(|held| held.skill == skill && held.card.is_none_or(native))
        };
        SeatView {
            seat,
            alive: table.is_alive(seat),
            hero: table.heroes(seat).iter().find_map(|&card| self.card_view(card)),
            heroes: self.hero_views(seat),
            role: card(core::ROLE),
            team: table.team(seat).map(|team| TeamView {
                id: defs.teams.name(team).to_string(),
                name: self.label(defs.teams[team].name.get(self.lang)),
            }),
            zones: self.zone_views(seat),
            vars: if table.awaits_hero(seat) {
                Vec::new()
            } else {
                self.var_views(Holder::Seat(seat), Scope::Seat)
            },
            skills: table.book.skills(seat).filter(own).map(|skill| self.skill_view(seat, skill)).collect(),
        }
    }

    fn hero_views(&self, seat: Seat) -> Vec<HeroView> {
        let heroes = self.table.heroes(seat);
        if heroes.len() < 2 && !self.table.defs.zones[core::HERO].hides_skills {
            return Vec::new();
        }
        let view =
            |&card: &CardId| HeroView { card: self.card_view(card), hidden: self.table.hides_skills(card) };
        let mut views: Vec<HeroView> = heroes.iter().map(view).collect();
        if !self.table.defs.zones[core::HERO].ordered {
            views.sort_by_key(|view| view.card.as_ref().map_or(usize::MAX, |card| card.number));
        }
        views
    }

    pub fn skill_view(&self, seat: Seat, skill: SkillId) -> SkillView {
        let (defs, state) = (&self.table.defs, self.table.book.state(seat, skill));
        let (id, def) = (defs.skills.name(skill), &defs.skills[skill]);
        let name = &def.name;
        let side =
            if state.is_some_and(|state| state.flipped) { "engine.second_side" } else { "engine.first_side" };
        SkillView {
            id: id.to_string(),
            name: if def.alternates {
                self.message(&Message::new(side, [name.clone().into()]))
            } else {
                self.label(name.get(self.lang))
            },
            hidden: self.table.book.card_to_expose(seat, skill).is_some(),
            text: state.and_then(|state| Some(self.message(&Message::new(state.text.as_ref()?, [])))),
        }
    }

    /// Whether a variable or a zone that may belong to a skill has a place at this seat.
    fn belongs_to(&self, seat: Seat, skill: Option<SkillId>) -> bool {
        let is_shown = |skill| self.viewer.is_none_or(|viewer| self.table.shows_skill(viewer, seat, skill));
        skill.is_none_or(|skill| self.table.book.owners(skill).has(seat) && is_shown(skill))
    }

    fn zone_views(&self, seat: Seat) -> Vec<ZoneView> {
        let zones = self.table.defs.zones.iter().filter(|(_, _, def)| def.shared != seat.exists());
        let views = zones.filter_map(|(zone, id, def)| {
            let place = Place { zone, seat };
            let count = self.table.pile(place).len();
            let known = self.in_order(place);
            let cards = match def.shown {
                Shown::Never => return None,
                Shown::IfAny if count == 0 => return None,
                _ if count == 0 && !self.belongs_to(seat, def.skill) => return None,
                Shown::Count => &[][..],
                Shown::Last => &known[known.len().saturating_sub(1)..],
                Shown::IfAny | Shown::Always => &known,
            };
            let has_gaps = def.shown != Shown::Last && cards.len() < count;
            let places = cards
                .iter()
                .filter(|_| has_gaps)
                .filter_map(|&card| Some(self.table.position(card)? + 1))
                .collect();
            let look = self.table.defs.looks.get(id);
            let by_seat = look.and_then(|look| look.layout.as_deref()) == Some("seats");
            let player = |&card: &CardId| Some(self.table.state(card).holder).filter(|seat| seat.exists());
            let players = cards.iter().filter(|_| by_seat).map(player).collect();
            let cards = cards.iter().filter_map(|&card| self.card_view(card)).collect();
            Some(ZoneView {
                id: id.to_string(),
                name: self.label(def.name.get(self.lang)),
                count,
                cards,
                places,
                players,
                clues: if has_gaps && def.ordered && self.table.has_facts() {
                    self.clues(place)
                } else {
                    Vec::new()
                },
            })
        });
        views.collect()
    }

    fn clues(&self, place: Place) -> Vec<ClueView> {
        let unseen = (1..).zip(self.table.pile(place)).filter(|&(_, &card)| self.sees(card).is_none());
        let clues = unseen.map(|(place, &card)| ClueView { place, notes: self.told(card) });
        clues.filter(|clue| !clue.notes.is_empty()).collect()
    }

    /// What the reader has been told of a card. One who sees everything gets what its holder has.
    fn clues_of(&self, card: CardId) -> &[super::facts::Clue] {
        let fact = self.table.fact(self.viewer.unwrap_or(self.table.state(card).place.seat), card);
        fact.map_or(&[], |fact| &fact.clues)
    }

    fn told(&self, card: CardId) -> Vec<String> {
        let mut clues: Vec<_> = self.clues_of(card).iter().collect();
        clues.sort_by_key(|clue| !clue.fits);
        let words = clues.into_iter().map(|clue| {
            if clue.fits {
                self.label(&clue.pattern)
            } else {
                self.say("engine.is_not", [(&clue.pattern).into()])
            }
        });
        words.collect()
    }

    /// The cards of a pile that the reader knows, in the order in which they are shown.
    pub fn in_order(&self, place: Place) -> Vec<CardId> {
        let table = self.table;
        let pile =
            self.viewer.map_or_else(|| table.pile(place).clone(), |viewer| table.pile_for(viewer, place).ids);
        let mut cards: Vec<CardId> = pile.into_iter().filter(|&card| card != CardId::HIDDEN).collect();
        if place.seat.exists() && !table.defs.zones[place.zone].ordered {
            cards.sort_by_key(|&card| self.sort_key(table.face(card)));
        }
        cards
    }

    /// A card's number in its pile, from 1: its place in an ordered one, and otherwise among those shown.
    pub fn number_in_pile(&self, card: CardId) -> Option<usize> {
        let shown = || self.in_order(self.table.state(card).place).iter().position(|&other| other == card);
        Some(self.table.position(card).or_else(shown)? + 1)
    }

    pub fn card_numbered(&self, place: Place, number: usize) -> Option<CardId> {
        let index = number.checked_sub(1)?;
        if self.table.defs.zones[place.zone].ordered {
            self.table.pile(place).get(index).copied().filter(|&card| self.sees(card).is_some())
        } else {
            self.in_order(place).get(index).copied()
        }
    }

    pub fn sort_key(&self, face: Face) -> (u8, u8) {
        let defs = &self.table.defs;
        let level = self.table.level(face);
        match defs.hand_order {
            HandOrder::Dealt => (0, 0),
            HandOrder::Suit => (face.suit as u8, level.unwrap_or(face.rank)),
            HandOrder::Rank => (level.unwrap_or(face.rank), face.suit as u8),
        }
    }

    pub fn card_view(&self, card: CardId) -> Option<CardView> {
        self.face_view(card).map(|view| CardView {
            vars: self.card_vars(card),
            notes: self.notes(card),
            ..view
        })
    }

    fn notes(&self, card: CardId) -> Vec<String> {
        let (table, mut notes) = (self.table, Vec::new());
        let (face, shown) = (table.face(card), table.shown_face(card));
        if table.is_wild(card, None) && table.defs.family(card) == Family::Card {
            notes.push(self.label("engine.wild"));
        }
        if face.suit == Suit::Trump {
            notes.push(self.label("engine.trump"));
        } else if face.suit != shown.suit {
            notes.push(self.say("engine.counts_as", [face.suit.symbol().into()]));
        }
        if face.rank != shown.rank {
            notes.push(self.say("engine.counts_as", [table.defs.ranks.write(face.rank).into()]));
        }
        let place = table.state(card).place;
        if table.defs.zones[place.zone].ordered && !table.knows(place.seat, card) {
            // Whoever sees the face needs only to be reminded of what its holder knows it to be.
            let clues = self.clues_of(card).iter().filter(|clue| clue.fits);
            notes.extend(clues.map(|clue| self.label(&clue.pattern)));
        }
        notes
    }

    pub fn card_vars(&self, card: CardId) -> Vec<VarView> {
        self.var_views(Holder::Card(card), Scope::Card)
    }

    /// A card without its variables, which a line of the log does not keep.
    pub fn face_view(&self, card: CardId) -> Option<CardView> {
        let (face, defs) = (self.sees(card)?, &self.table.defs);
        let kind = &defs.kinds[face.kind];
        let badge = |&index: &usize| {
            let id = defs.attributes.name(index);
            let name = defs.name_of(id).unwrap_or(&defs.attributes[index].name);
            self.var_view(id, name.get(self.lang), &kind.attributes[index])
        };
        Some(CardView {
            number: card.index(),
            id: defs.kinds.name(face.kind).to_string(),
            token: self.token(face),
            name: if kind.plain {
                String::new()
            } else {
                crate::model::diag::printable(kind.name.get(self.lang))
            },
            label: self.face(face),
            suit: face.suit.id(),
            rank: defs.ranks.write(face.rank),
            attributes: kind.badges.iter().map(badge).collect(),
            vars: Vec::new(),
            notes: Vec::new(),
        })
    }

    fn var_views(&self, holder: Holder, scope: Scope) -> Vec<VarView> {
        let table = self.table;
        let seen = |var| self.is_in(table.var_audience(holder, var));
        let vars = table.defs.vars.iter().filter(|&(var, _, def)| def.scope == scope && seen(var));
        let views = vars.filter_map(|(var, id, def)| {
            let value = table.get(holder, var);
            let is_foreign = matches!(holder, Holder::Seat(seat) if !self.belongs_to(seat, def.skill));
            let shown = !is_foreign
                && def.shown != Shown::Never
                && (def.shown != Shown::IfAny || *value != def.slot.value);
            let out_of = def.out_of.filter(|&most| seen(most)).map(|most| table.get(holder, most).int());
            shown.then(|| VarView { out_of, ..self.var_view(id, def.slot.name.get(self.lang), value) })
        });
        views.collect()
    }

    pub fn var_view(&self, id: &str, name: &str, value: &Value) -> VarView {
        VarView {
            id: id.to_owned(),
            name: self.label(name),
            text: if value.is_true() { String::new() } else { self.value(value) },
            number: matches!(value, Value::Int(_)).then(|| value.int()),
            out_of: None,
        }
    }
}
