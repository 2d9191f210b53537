//! Finding a game's things by id or by name, and putting them into words.

use std::sync::Arc;

use super::{
    CardId, Defs, Event, EventId, Face, Family, GAME_START, Holder, Id, Kind, KindId, Lang, Nature, Pattern,
    PhaseId, Scope, Seat, StageId, Str, Suit, Text, Timing, TimingId, Type, Value, VarId,
};
use crate::model::diag::{Problem, words};

impl Event {
    pub fn starts_with_a_seat(&self) -> bool {
        self.fields.len() > 0 && self.fields[0].ty == Type::Seat
    }
}

impl Defs {
    /// Which kinds are in a group, by kind.
    pub fn group(&self, name: &str) -> Option<Arc<[bool]>> {
        let members = self.groups.get(name)?;
        let mut kinds = vec![false; self.kinds.len()];
        members.iter().for_each(|kind| kinds[kind.index()] = true);
        Some(kinds.into())
    }

    /// A kind of this family, by its id or its Chinese name.
    pub fn kind(&self, family: Family, id: &str) -> Result<KindId, Problem> {
        let all = || self.kinds.iter().filter(|(_, _, kind)| kind.family == family);
        let named = || {
            self.likeliest(|kind| {
                kind.family == family && !id.is_ascii() && !kind.plain && kind.name.zh == id
            })
        };
        self.kinds.find(id).filter(|&kind| self.kinds[kind].family == family).or_else(named).ok_or_else(
            || {
                let known = all().map(|(_, own, kind)| if id.is_ascii() { own } else { &kind.name.zh });
                Problem::unknown(family.id(), id, known)
            },
        )
    }

    /// The first kind that fits, unless that has been removed and another has not.
    fn likeliest(&self, fits: impl Fn(&Kind) -> bool) -> Option<KindId> {
        let all = self.kinds.iter().filter(|(.., kind)| fits(kind)).map(|(id, ..)| id);
        all.min_by_key(|&id| self.cards.iter().all(|face| face.kind != id))
    }

    /// A timing of an event, or with `of_query` a side of a query.
    pub fn timing(&self, name: &str, of_query: bool) -> Result<TimingId, Problem> {
        let is_query = |timing: &Timing| matches!(self.events[timing.event].nature, Nature::Query(_));
        let fitting = self
            .timings
            .iter()
            .filter(|(_, _, timing)| is_query(timing) == of_query)
            .map(|(_, name, _)| name);
        match self.timings.find(name) {
            Some(timing) if is_query(&self.timings[timing]) == of_query => Ok(timing),
            Some(_) if of_query => Err(Problem::new(words::event_not_query(name)).help(words::help_use_on())),
            Some(_) => Err(Problem::new(words::query_not_event(name)).help(words::help_use_modify())),
            None => Err(Problem::unknown(if of_query { "query" } else { "event" }, name, fitting)),
        }
    }

    /// What a conversion can make: this card, or each in the game that fits this pattern.
    pub fn makes(&self, text: &str) -> Result<Vec<KindId>, Problem> {
        if let Ok(kind) = self.kind(Family::Card, text) {
            return Ok(vec![kind]);
        }
        let pattern = Pattern::parse(text, self)?;
        let faces = self.cards.iter().filter(|face| self.kinds[face.kind].family == Family::Card);
        let mut kinds: Vec<KindId> = faces
            .map(|face| face.kind)
            .filter(|&kind| pattern.matches(Face::new(kind, Suit::None, 0), None))
            .collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.is_empty() { Err(Problem::new(words::makes_nothing(text))) } else { Ok(kinds) }
    }

    /// The stage, and perhaps the phase in it, at which a test case starts.
    pub fn start(&self, name: &str) -> Result<(StageId, Option<PhaseId>), Problem> {
        let phase = self.phases.find(name).map(|phase| (self.phases[phase].stage, Some(phase)));
        let first_turns = self
            .stages
            .iter()
            .find(|(_, _, stage)| name == GAME_START && !stage.phases.is_empty())
            .map(|stage| stage.0);
        phase.or(self.stages.find(name).or(first_turns).map(|stage| (stage, None))).ok_or_else(|| {
            Problem::unknown(
                "stage or phase",
                name,
                self.phases.names().chain(self.stages.names()).map(Str::as_str).chain([GAME_START]),
            )
        })
    }

    /// A hero by its id or its name.
    pub fn hero(&self, word: &str) -> Result<KindId, Problem> {
        let named = || self.likeliest(|kind| kind.family == Family::Hero && kind.name.is(word));
        self.kind(Family::Hero, word).or_else(|problem| named().ok_or(problem)).map_err(|mut problem| {
            problem.help.get_or_insert_with(words::help_hero_pack);
            problem
        })
    }

    /// A skill, by its id or its Chinese name.
    pub fn skill(&self, word: &str) -> Result<super::SkillId, Problem> {
        let topics = [super::Topic::Skill];
        let id = self.names.find(&topics, word).map_or(word, |name| &name.id);
        self.skills
            .need("skill", id)
            .map_err(|problem| Problem { help: self.names.suggest(&topics, word), ..problem })
    }

    /// The id that a skill or a rule is written with.
    pub fn own_id(&self, skill: super::SkillId) -> &str {
        if self.skills[skill].rule { &self.skills[skill].name.en } else { self.skills.name(skill) }
    }

    /// What one of the engine's names is called in these rules.
    pub fn engine_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.displaced.get(name).map_or(name, |other| other)
    }

    pub fn is_spare(&self, card: super::CardId) -> bool {
        usize::from(card.0) >= self.cards.len() - self.spare_cards
    }

    pub fn term_bits<'a>(&self, words: impl IntoIterator<Item = &'a super::Str>) -> Result<u16, Problem> {
        words
            .into_iter()
            .try_fold(0, |bits, word| Ok(bits | 1u16.unbounded_shl(self.terms.need("term", word)? as u32)))
    }

    /// A period, or else a timing about this seat.
    pub fn until(&self, word: &str, seat: Seat) -> Result<super::Until, Problem> {
        let is_event =
            |timing: &super::Timing| !matches!(self.events[timing.event].nature, super::Nature::Query(_));
        match (super::Lifetime::NAMES.contains(&word), self.timings.find(word)) {
            (true, _) => super::Lifetime::parse(word).map(Into::into),
            (_, Some(timing)) if is_event(&self.timings[timing]) => Ok(super::Until::Timing { timing, seat }),
            _ => {
                let timings = self
                    .timings
                    .iter()
                    .filter(|(.., timing)| is_event(timing))
                    .map(|(_, name, _)| name.as_str());
                Err(Problem::unknown("period", word, super::Lifetime::NAMES.into_iter().chain(timings)))
            }
        }
    }

    /// What a word picks out among the occasions of a query: by its card if it has one, or else by a text.
    pub fn among(&self, timing: super::TimingId, word: &str) -> Result<super::Among, Problem> {
        let id = self.timings[timing].event;
        let has = |ty: super::Type| self.events[id].fields.items().any(|slot| slot.ty == ty);
        if has(super::Type::Card) {
            Ok(super::Among::Cards(super::Pattern::parse(word, self)?.into()))
        } else if id == self.use_limit || id == self.skill_works {
            self.skills.need("skill", word).map(|_| super::Among::Word(word.into()))
        } else if has(super::Type::Text) {
            Ok(super::Among::Word(word.into()))
        } else {
            Err(Problem::new(words::query_has_no_such_field(self.timings.name(timing))))
        }
    }

    /// Makes some cards count as what a word names: a suit, a kind of card or a rank.
    pub fn treatment(
        &self,
        cards: std::sync::Arc<super::Pattern>,
        word: &str,
    ) -> Result<super::PartKind, Problem> {
        let suit = super::Suit::named(word);
        let rank = self.ranks.parse(word).filter(|_| self.kinds.find(word).is_none());
        let kind =
            if suit.is_none() && rank.is_none() { Some(self.kind(super::Family::Card, word)?) } else { None };
        Ok(super::PartKind::Treatment { cards, kind, suit, rank })
    }

    /// A skill's id or a tag, perhaps after `!`.
    pub fn skill_or_tag(&self, word: &str) -> Result<super::Str, Problem> {
        let name = word.strip_prefix('!').unwrap_or(word);
        if self.skills.find(name).is_none() && self.tags.find(name).is_none() {
            return Err(Problem::unknown("skill or tag", name, self.skills.names().chain(self.tags.names())));
        }
        Ok(word.into())
    }

    /// A side of a query whose value is true or false, or with `is_flag` false, a number.
    pub fn query_of_kind(&self, name: &str, is_flag: bool) -> Result<super::TimingId, Problem> {
        let timing = self.timing(name, true)?;
        let value = self.events[self.timings[timing].event].fields.get("value");
        match (is_flag, value.is_some_and(|value| value.ty == super::Type::Bool)) {
            (false, true) => Err(Problem::new(words::cannot_add_to_flag(name))),
            (true, false) => Err(Problem::new(words::cannot_deny_number(name))),
            _ => Ok(timing),
        }
    }

    /// Whose variable is meant, when a skill speaks of it for a seat.
    pub fn holder(&self, var: VarId, seat: Seat) -> Holder {
        if self.vars[var].scope == Scope::Table { Holder::Table } else { Holder::Seat(seat) }
    }

    /// The verbs that act on a seat, and so can be TOML effects.
    pub fn verb_effects(&self) -> impl Iterator<Item = (EventId, &Str, &Event)> {
        self.events
            .iter()
            .filter(|(_, _, event)| matches!(event.nature, Nature::Verb { .. }) && event.starts_with_a_seat())
    }

    pub fn family(&self, card: CardId) -> Family {
        self.kinds[self.cards[card.index()].kind].family
    }

    /// The pile that a seat draws from.
    #[inline]
    pub fn deck_of(&self, seat: Seat) -> super::Place {
        let own = self.own_deck.filter(|_| seat.exists());
        own.map_or(super::Place::shared(super::core::DECK), |zone| super::Place { zone, seat })
    }

    /// The pile that a card of a deck list starts in.
    #[inline]
    pub fn home(&self, card: CardId) -> Option<super::Place> {
        self.homes.get(card.index()).copied().flatten()
    }

    #[inline]
    pub fn back(&self, card: CardId) -> super::Back {
        super::Back { family: self.family(card), home: self.home(card) }
    }

    /// Each once, in order.
    pub fn backs(&self) -> Vec<super::Back> {
        let homes = self.homes.iter().filter(|home| home.is_some());
        let mut backs: Vec<_> = homes.map(|&home| super::Back { family: Family::Card, home }).collect();
        backs.extend(
            [Family::Card, Family::Hero, Family::Role].map(|family| super::Back { family, home: None }),
        );
        backs.sort_unstable();
        backs.dedup();
        backs
    }

    pub fn card_ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.len()).map(CardId::new)
    }

    /// The text of a message: that of its key, or else the key itself.
    pub fn template<'a>(&'a self, key: &'a str, lang: Lang) -> &'a str {
        self.texts.get(key).map_or_else(|| self.label(key, lang), |text| text.get(lang))
    }

    /// The name of whatever has this id. A text with holes to fill is no name.
    pub fn name_of(&self, id: &str) -> Option<&Text> {
        self.texts
            .get(id)
            .filter(|text| !text.has_holes())
            .or_else(|| Some(&self.kinds.get(id)?.name))
            .or_else(|| Some(&self.skills.get(id)?.name))
            .or_else(|| Some(&self.zones.get(id)?.name))
            .or_else(|| Some(&self.vars.get(id)?.slot.name))
            .or_else(|| Some(&self.phases.get(id)?.name))
            .or_else(|| Some(&self.shapes.shapes.get(id)?.name))
            .or_else(|| Some(&self.teams.get(id)?.name))
            .or_else(|| self.texts.get("engine.trump").filter(|_| id == Suit::Trump.id()))
    }

    /// The id of the card, zone or word that has this Chinese name.
    pub fn called(&self, name: &str) -> Option<&Str> {
        let zones = self.zones.iter().map(|(_, id, zone)| (id, &zone.name));
        let mut others = zones.chain(self.texts.iter().map(|(_, id, text)| (id, text)));
        if name.is_ascii() {
            return None;
        }
        let kind = self.likeliest(|kind| kind.name.zh == name).map(|kind| self.kinds.name(kind));
        kind.or_else(|| others.find(|named| named.1.zh == name).map(|named| named.0))
    }

    pub fn label<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str {
        self.name_of(id).map_or(id, |name| name.get(lang))
    }

    /// The type of a kind and its attributes, in words. What all its family has alike is left out.
    pub fn facts(&self, id: KindId, lang: Lang) -> Vec<String> {
        let kind = &self.kinds[id];
        let varies = |index: usize| {
            let differs = |other: &Kind| {
                other.family == kind.family && other.attributes[index] != kind.attributes[index]
            };
            self.kinds.iter().any(|(_, _, other)| differs(other))
        };
        let shown = self
            .attributes
            .iter()
            .filter(|&(index, ..)| self.shown_attributes.contains(&index) && varies(index));
        let attributes = shown.map(|(index, id, slot)| match &kind.attributes[index] {
            Value::Text(pattern) if slot.ty == Type::Pattern && !pattern.is_empty() => {
                let words: Vec<&str> = pattern.split('|').map(|word| self.label(word.trim(), lang)).collect();
                format!("{}{}{}", slot.name.get(lang), lang.pick(": ", "："), words.join("/"))
            }
            Value::Text(word) if kind.attributes[index] != slot.value || kind.family == Family::Hero => {
                self.label(word, lang).to_owned()
            }
            Value::Int(number) if *number != 0 => {
                format!("{} {number}", self.name_of(id).unwrap_or(&slot.name).get(lang))
            }
            Value::Bool(true) => self.name_of(id).unwrap_or(&slot.name).get(lang).to_owned(),
            _ => String::new(),
        });
        let facts = [self.label(&kind.type_id, lang).to_owned()].into_iter().chain(attributes);
        facts.filter(|fact| !fact.is_empty()).collect()
    }

    /// Whether two cards that differ only in suit are two different answers.
    pub fn suits_matter(&self) -> bool {
        self.shapes.levels.is_empty() || !self.shapes.suits.is_empty()
    }
}
