//! The table as one viewer sees it, built up from what that viewer may know.

use serde::Serialize;

use super::Reader;
use crate::model::defs::{
    CardId, Face, Family, HandOrder, Holder, Id, Mask, Message, Place, Scope, Seat, Shown, SkillId, Suit,
    Value, core,
};

/// Everything that one seat, or a spectator, may know of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The name of the stage.
    pub stage: String,
    /// The name of the phase, during one.
    pub phase: Option<String>,
    /// The round of this stage, from 1.
    pub round: usize,
    /// Whose turn it is.
    pub turn: Option<Seat>,
    /// Every seat, living or not.
    pub seats: Vec<SeatView>,
    /// The seats in their order round the table, once any have changed places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Seat>,
    /// The shared zones that are worth showing.
    pub zones: Vec<ZoneView>,
    /// The table's variables that are worth showing.
    pub vars: Vec<VarView>,
    /// The winners once the game is over, and none of them for a draw.
    pub winners: Option<Vec<Seat>>,
    /// Where all play together against the game, or one plays alone: their score, or 0 while
    /// that is hidden. The game is then lost, and not drawn, if it has no winners.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joint_score: Option<i64>,
}

/// A team in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TeamView {
    /// The team's id.
    pub id: String,
    /// The team's name.
    pub name: String,
}

/// What the viewer has been told of a card that it cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ClueView {
    /// Where the card lies, from 1.
    pub place: usize,
    /// Such as `red` and `not 5`.
    pub notes: Vec<String>,
}

/// One seat in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatView {
    /// Which seat it is.
    pub seat: Seat,
    /// Whether it is still in the game.
    pub alive: bool,
    /// Its hero, if it has one that the viewer knows.
    pub hero: Option<CardView>,
    /// Its role, if it has one that the viewer knows.
    pub role: Option<CardView>,
    /// Its team, if it is in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<TeamView>,
    /// Its zones that are worth showing.
    pub zones: Vec<ZoneView>,
    /// Its variables that are worth showing, then the queries that the game shows.
    pub vars: Vec<VarView>,
    /// Its skills, apart from those of its equipment.
    pub skills: Vec<SkillView>,
}

/// One pile in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZoneView {
    /// The zone's id.
    pub id: String,
    /// The zone's name.
    pub name: String,
    /// How many cards it holds.
    pub count: usize,
    /// Those of them that the viewer knows.
    pub cards: Vec<CardView>,
    /// Where those lie, from 1, in an ordered zone that has others between or around them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<usize>,
    /// What the viewer has been told of the others, in an ordered zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<ClueView>,
}

/// A card whose face the viewer knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardView {
    /// Tells this physical card from all others.
    pub number: usize,
    /// What it counts as: `slash`, `SQ`.
    pub id: String,
    /// How to write it in an answer: `slash@S7`.
    pub token: String,
    /// Its name alone, which is empty for a card of the standard deck.
    pub name: String,
    /// Its name, suit and rank together.
    pub label: String,
    /// `spade`, `heart`, `club`, `diamond` or empty.
    pub suit: &'static str,
    /// `A`, `2` to `10`, `J`, `Q`, `K` or empty.
    pub rank: String,
    /// The numbers that are printed on it, such as a cost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<VarView>,
    /// Its variables that are worth showing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vars: Vec<VarView>,
    /// What else is so of it for now, in words: that it is wild, what it counts as, or what its holder has been told.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A variable in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VarView {
    /// The variable's id.
    pub id: String,
    /// The variable's name.
    pub name: String,
    /// Its value in words, which is empty for a flag that is up.
    pub text: String,
    /// Its value, if that is a number.
    pub number: Option<i64>,
    /// Its maximum, if it is a gauge.
    pub out_of: Option<i64>,
}

/// A skill in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SkillView {
    /// The skill's id.
    pub id: String,
    /// The skill's name, with the side that it shows if it has two.
    pub name: String,
    /// What it now does for this seat, where that is not its usual text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl View {
    pub(crate) fn without_seats(&self) -> Self {
        Self {
            stage: self.stage.clone(),
            phase: self.phase.clone(),
            seats: Vec::new(),
            order: self.order.clone(),
            zones: self.zones.clone(),
            vars: self.vars.clone(),
            winners: self.winners.clone(),
            ..*self
        }
    }
}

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
        let card = |zone| self.card_view(table.only_card(zone, seat)?);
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
            hero: card(core::HERO),
            role: card(core::ROLE),
            team: table.team(seat).map(|team| TeamView {
                id: defs.teams.name(team).to_string(),
                name: self.label(defs.teams[team].name.get(self.lang)),
            }),
            zones: self.zone_views(seat),
            vars: self.var_views(Holder::Seat(seat), Scope::Seat),
            skills: table.book.skills(seat).filter(own).map(|skill| self.skill_view(seat, skill)).collect(),
        }
    }

    pub fn skill_view(&self, seat: Seat, skill: SkillId) -> SkillView {
        let (defs, state) = (&self.table.defs, self.table.book.state(seat, skill));
        let (id, def) = (defs.skills.name(skill), &defs.skills[skill]);
        let name = &def.name;
        let side =
            if state.is_some_and(|state| state.flipped) { "engine.second_side" } else { "engine.first_side" };
        SkillView {
            id: id.to_string(),
            name: match def.alternates {
                true => self.message(&Message::new(side, [name.clone().into()])),
                false => self.label(name.get(self.lang)),
            },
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
            let cards = cards.iter().filter_map(|&card| self.card_view(card)).collect();
            Some(ZoneView {
                id: id.to_string(),
                name: self.label(def.name.get(self.lang)),
                count,
                cards,
                places,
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
    fn told(&self, card: CardId) -> Vec<String> {
        let fact = self.table.fact(self.viewer.unwrap_or(self.table.state(card).place.seat), card);
        let mut clues: Vec<_> = fact.iter().flat_map(|fact| &fact.clues).collect();
        clues.sort_by_key(|clue| !clue.fits);
        let words = clues.into_iter().map(|clue| match clue.fits {
            true => self.label(&clue.pattern),
            false => self.say("engine.is_not", [(&clue.pattern).into()]),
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
            notes.extend(self.told(card));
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
