//! Kinds of card, heroes and roles, and the physical cards of each.

use super::merge::CardEdit;
use super::node::Node;
use super::{Builder, schema};
use crate::engine::CardSpec;
use crate::model::defs::{Face, Family, Id, Kind, KindId, Pattern, Str, Suit, Text, Type, limits};
use crate::model::diag::{Problem, Span, words};

impl Builder<'_> {
    pub(super) fn cards(&mut self, edits: &[CardEdit]) {
        let root = self.root;
        for id in root["type"]
            .entries()
            .flat_map(|(id, _)| self.lineage(std::slice::from_ref(id)))
            .collect::<Vec<_>>()
        {
            self.defs.groups.add(id, Vec::new());
        }
        for (id, node) in root["type"].entries().filter(|(id, _)| !root["text"][id.as_str()].exists()) {
            self.defs.texts.add(id.clone(), node["name"].text_or(id));
        }
        self.standard_deck();
        let sections = [("card", Family::Card), ("hero", Family::Hero), ("role", Family::Role)];
        let declared = || {
            sections.into_iter().flat_map(|(section, family)| {
                root[section].entries().map(move |(id, node)| (family, id, node))
            })
        };
        let mut kinds = Vec::new();
        for (family, id, node) in declared() {
            let first = sections
                .iter()
                .map(|section| &root[section.0][id.as_str()])
                .find(|first| first.exists())
                .filter(|first| first.key != node.key);
            match (first, self.defs.kinds.find(id)) {
                (Some(first), _) => {
                    self.complain(words::already_declared(id, self.sources.place(first.key)), node.key)
                }
                (None, Some(_)) => self.complain(words::standard_card_id(id), node.key),
                (None, None) if self.defs.kinds.len() >= limits::CARDS => return self.too_many(node.key),
                (None, None) => kinds.push((self.kind(family, id, node), node)),
            }
        }
        edits.iter().for_each(|edit| self.edit(edit));
        self.deck_lists();
        let dealt = self.defs.cards.len();
        for &(kind, node) in &kinds {
            self.add_copies(kind, &node["spare"], 0, node.key);
        }
        self.defs.spare_cards = self.defs.cards.len() - dealt;
        self.attributes_by_pattern();
        for (kind, node) in kinds {
            self.own_attributes(kind, node);
        }
        self.badges();
    }

    /// A card's face has each number that it is given, and a default only where that has a corner. One of the standard deck has only those
    /// that `[look]` has a corner for, since the rest are usually points that its players know.
    fn badges(&mut self) {
        let (root, defs) = (self.root, &mut self.defs);
        for &index in defs.shown_attributes.iter().filter(|&&index| defs.attributes[index].ty == Type::Int) {
            let id = defs.attributes.name(index).as_str();
            for kind in (0..defs.kinds.len()).map(KindId::new) {
                let (def, node) = (&defs.kinds[kind], &root["card"][defs.kinds.name(kind).as_str()]);
                let (value, has_corner) = (&def.attributes[index], root["look"][id]["corner"].exists());
                let is_given = node[id].exists() || *value != defs.attributes[index].value;
                let is_shown = if has_corner { is_given || value.int() != 0 } else { is_given && !def.plain };
                if is_shown && def.family == Family::Card {
                    defs.kinds[kind].badges.push(index);
                }
            }
        }
    }

    pub(super) fn too_many(&mut self, span: Span) {
        self.complain(words::too_many_cards(limits::CARDS), span);
    }

    /// These groups, and all that they are in.
    fn lineage(&self, groups: &[Str]) -> Vec<Str> {
        let mut all = groups.to_vec();
        let mut seen: rustc_hash::FxHashSet<Str> = all.iter().cloned().collect();
        let mut next = 0;
        while let Some(group) = all.get(next).cloned() {
            let parents = self.root["type"][group.as_str()]["is"].words().map(|(parent, _)| parent);
            all.extend(parents.filter(|&parent| seen.insert(parent.clone())).cloned());
            next += 1;
        }
        all
    }

    fn add_kind(&mut self, id: &Str, mut kind: Kind) -> KindId {
        kind.attributes =
            self.defs.attributes.iter().map(|(_, _, attribute)| attribute.value.clone()).collect();
        let (groups, kind) = (kind.groups.clone(), self.defs.kinds.add(id.clone(), kind));
        for group in groups {
            let group =
                self.defs.groups.find(&group).unwrap_or_else(|| self.defs.groups.add(group, Vec::new()));
            self.defs.groups[group].push(kind);
        }
        kind
    }

    fn standard_deck(&mut self) {
        let node = &self.root["deck"]["standard"];
        let by_option = self.look_up(node, |defs, id| {
            Ok(defs.options[defs.options.need("option", id)?].value.int().max(0) as usize)
        });
        if let Some(option) = node.str().and_then(|id| self.defs.options.get(id))
            && !matches!(option.value, crate::model::defs::Value::Int(_))
        {
            self.object(words::wrong_type("standard", "a whole number", option.value.noun()), node.span);
        }
        let decks = node.count().or(by_option).unwrap_or(0);
        if decks > limits::CARDS / 52 {
            return self.too_many(node.span);
        }
        let ranks = self.defs.ranks;
        for (suit, rank) in Suit::ALL
            .into_iter()
            .filter(|_| decks > 0)
            .flat_map(|suit| (2..=13).chain([ranks.ace()]).map(move |rank| (suit, rank)))
        {
            let id = Str::from(format!("{}{}", suit.letter(), ranks.write(rank)));
            let name = Text::plain(&format!("{}{}", suit.symbol(), ranks.write(rank)));
            let kind =
                self.add_kind(&id, Kind { name, groups: vec![id.clone()], plain: true, ..Kind::default() });
            self.defs.cards.extend(std::iter::repeat_n(Face::new(kind, suit, rank), decks));
        }
    }

    fn kind(&mut self, family: Family, id: &Str, node: &Node) -> KindId {
        self.check_id(id, node.key);
        let types = &self.root["type"];
        let known = |name: &Str| types[name.as_str()].exists().then(|| name.clone());
        let type_id = self.look_up(&node["type"], |_, name| {
            known(name).ok_or_else(|| Problem::unknown("type", name, types.entries().map(|entry| entry.0)))
        });
        let own: Vec<Str> = [id]
            .into_iter()
            .chain(node["is"].words().map(|(group, _)| group))
            .chain(&type_id)
            .cloned()
            .collect();
        let kind = Kind {
            name: node["name"].text_or(id),
            text: node["text"].text_or(""),
            family,
            type_id: type_id.unwrap_or_default(),
            groups: self.lineage(&own),
            skills: node["skills"]
                .items()
                .iter()
                .filter_map(|skill| self.look_up(skill, |defs, id| defs.skills.need("skill", id)))
                .collect(),
            public: node["public"].flag(),
            ..Kind::default()
        };
        let kind = self.add_kind(id, kind);
        let usual = if family == Family::Role {
            self.defs.players.most
        } else {
            usize::from(!node["spare"].exists())
        };
        self.add_copies(kind, &node["copies"], usual, node.key);
        kind
    }

    fn add_copies(&mut self, kind: KindId, copies: &Node, usual: usize, span: Span) {
        let count = if copies.exists() { copies.count().unwrap_or(0) } else { usual };
        if self.defs.cards.len() + count + copies.items().len() > limits::CARDS {
            return self.too_many(span);
        }
        self.defs.cards.extend(std::iter::repeat_n(Face::new(kind, Suit::None, 0), count));
        for (index, span) in copies.words() {
            let problem = || Problem::new(words::not_suit_and_rank(index)).help(words::help_suit_and_rank());
            let face = self.note(self.defs.ranks.index(index).ok_or_else(problem), span);
            self.defs.cards.extend(
                face.map(|(suit, rank)| Face::new(kind, suit.unwrap_or_default(), rank.unwrap_or(0))),
            );
        }
    }

    fn edit(&mut self, edit: &CardEdit) {
        match edit {
            CardEdit::Add(id, copies) => {
                if let Some(kind) = self.note(self.defs.kinds.need("card", id), copies.key) {
                    self.add_copies(kind, copies, 0, copies.key);
                }
            }
            CardEdit::RemoveHero(id, span) => {
                let hero = self.note(self.defs.kind(Family::Hero, id), *span);
                self.defs.cards.retain(|face| Some(face.kind) != hero);
            }
            CardEdit::Remove(card, span) => match CardSpec::parse(&self.defs, card) {
                Some(spec) if self.defs.cards.iter().any(|&face| spec.fits(face)) => {
                    self.defs.cards.retain(|&face| !spec.fits(face))
                }
                Some(_) => {
                    self.problems.push(Problem::new(words::nothing_to_remove(card)).at(*span).warning())
                }
                None if let Ok(pattern) = Pattern::read(card, &self.defs)
                    && self.defs.cards.iter().any(|&face| pattern.matches(face, None)) =>
                {
                    // It cannot mean the cards of packs that its author has never seen.
                    let (kinds, unit) = (&self.defs.kinds, super::unit_of(self.units, span.file));
                    let is_earlier = |kind: KindId| {
                        let node = &self.root["card"][kinds.name(kind).as_str()];
                        kinds[kind].plain || node.exists() && super::unit_of(self.units, node.key.file) < unit
                    };
                    self.defs.cards.retain(|&face| !is_earlier(face.kind) || !pattern.matches(face, None));
                }
                None => self.problems.push(Problem::unknown("card", card, self.defs.kinds.names()).at(*span)),
            },
        }
    }

    fn attributes_by_pattern(&mut self) {
        for (index, (id, node)) in self.root["attribute"].entries().enumerate() {
            for (pattern, value) in node["by"].entries() {
                let span = value.key;
                let pattern = self.note(Pattern::parse(pattern, &self.defs), span);
                let value = self.note(self.defs.attributes[index].ty.admit(id, value.scalar()), value.span);
                let (Some(pattern), Some(value), defs) = (pattern, value, &mut self.defs) else { continue };
                let mut fitting = vec![false; defs.kinds.len()];
                for face in defs.cards.iter().filter(|face| pattern.matches(**face, None)) {
                    defs.kinds[face.kind].attributes[index] = value.clone();
                    fitting[face.kind.index()] = true;
                }
                if let Some(face) = defs
                    .cards
                    .iter()
                    .find(|face| fitting[face.kind.index()] && !pattern.matches(**face, None))
                {
                    let card = defs.kinds.name(face.kind);
                    let message = words::attribute_splits_copies(card, id);
                    self.object(message, span);
                }
            }
        }
    }

    fn own_attributes(&mut self, kind: KindId, node: &Node) {
        let keys = [schema::CARD, schema::HERO, schema::ROLE][self.defs.kinds[kind].family as usize];
        for (key, value) in node.entries().filter(|(key, _)| keys.iter().all(|known| known.name != *key)) {
            let Some(index) = self.defs.attributes.find(key) else {
                let known =
                    keys.iter().map(|known| known.name).chain(self.defs.attributes.names().map(Str::as_str));
                self.problems.push(Problem::unknown("key", key, known).at(value.key));
                continue;
            };
            let ty = &self.defs.attributes[index].ty;
            let least = self.root["attribute"][key.as_str()]["least"].int();
            let admitted = match (value.int(), least) {
                (Some(number), Some(least)) if *ty == Type::Int && number < least => {
                    Err(Problem::new(words::at_least(key, least)))
                }
                _ if let (Type::Pattern, Some(pattern)) = (ty, value.str()) => {
                    Pattern::parse(pattern, &self.defs).and_then(|_| ty.admit(key, value.scalar()))
                }
                _ => ty.admit(key, value.scalar()),
            };
            if let Some(value) = self.note(admitted, value.span) {
                self.defs.kinds[kind].attributes[index] = value;
            }
        }
    }
}
