//! Skills as TOML declares them, and the parts of those that need no script.

use std::sync::Arc;

use super::Builder;
use super::context::Context;
use super::declarations::period;
use super::effects::check_picks;
use super::node::Node;
use crate::model::defs::{
    Body, CardSlot, Condition, Family, Form, Hint, Id, Part, PartKind, Pattern, SeatSlot, Selection, Skill,
    SkillId, Str, Test, TimingId, Type,
};
use crate::model::diag::{Problem, words};

impl Builder<'_> {
    pub(super) fn declare_skills(&mut self) {
        let (root, tags) = (self.root, &self.root["tag"]);
        for (tag, node) in tags.entries() {
            self.defs.tags.add(tag.clone(), node["name"].text_or(tag));
        }
        for (id, node) in root["skill"].entries() {
            self.check_id(id, node.key);
            let own: Vec<Str> = node["tags"]
                .items()
                .iter()
                .filter_map(|tag| {
                    self.look_up(tag, |defs, tag| defs.tags.need("tag", tag).map(|_| tag.clone()))
                })
                .collect();
            let says =
                |key| own.iter().map(move |tag| &tags[tag.as_str()][key]).find(|node: &&Node| node.exists());
            let skill = Skill {
                name: node["name"].text_or(id),
                text: node["text"].text_or(""),
                forced: says("forced").is_some_and(Node::flag),
                persistent: says("persistent").is_some_and(Node::flag),
                alternates: says("alternates").is_some_and(Node::flag),
                once_per: says("once_per").and_then(period),
                everyone: own.iter().any(|tag| tag == "everyone"),
                unit: self.unit_of(node.key.file),
                span: node.key,
                tags: own,
                ..Skill::default()
            };
            self.defs.skills.add(id.clone(), skill);
        }
    }

    pub(super) fn skills(&mut self) -> Vec<Part> {
        let (root, mut parts) = (self.root, Vec::new());
        for (index, (id, node)) in root["skill"].entries().enumerate() {
            let skill = SkillId::new(index);
            for tag in self.defs.skills[skill].tags.clone() {
                let role = self
                    .look_up(&root["tag"][tag.as_str()]["role"], |defs, role| defs.kind(Family::Role, role));
                self.defs.skills[skill].role = self.defs.skills[skill].role.or(role);
            }
            let kinds: Vec<&str> = ["on", "action", "converts", "modify", "treats", "borrows"]
                .into_iter()
                .filter(|key| node[key].exists())
                .collect();
            let stray = |allowed: &[&str]| {
                node.entries().find(|(key, _)| {
                    !["name", "text", "tags"].iter().chain(allowed).any(|known| known == key)
                })
            };
            let common = [
                "when",
                "once_per",
                "priority",
                "effects",
                "cards",
                "from",
                "discards",
                "targets",
                "target_when",
                "limit",
                "hint",
            ];
            let (stray, wanted) = match kinds.as_slice() {
                [] => (stray(&[]), "`on`, `action`, `converts` or `modify`"),
                ["on"] => (
                    stray(&[&common[..], &["on", "anyone", "forced", "even_dead"]].concat()),
                    "another kind of skill",
                ),
                ["action"] => (stray(&[&common[..], &["action", "lent"]].concat()), "another kind of skill"),
                ["treats"] => (stray(&["treats", "when"]), "another kind of skill"),
                ["borrows"] => {
                    (stray(&["borrows", "when", "once_per", "limit", "hint"]), "another kind of skill")
                }
                ["converts"] => (
                    stray(&["converts", "when", "once_per", "limit", "hint", "effects"]),
                    "another kind of skill",
                ),
                ["modify"] => (
                    stray(&["modify", "adds", "denies", "when", "anyone", "priority"]),
                    "another kind of skill",
                ),
                [first, second, ..] => {
                    let problem =
                        Problem::new(words::two_kinds_of_skill(first, second)).help(words::help_two_skills());
                    self.problems.push(problem.at(node[second].key));
                    (None, "")
                }
                [_] => (None, ""),
            };
            if let Some((key, value)) = stray {
                self.complain(words::stray_key(key, wanted), value.key);
            }
            for (key, other) in
                [("from", "cards"), ("discards", "cards"), ("target_when", "targets"), ("limit", "once_per")]
            {
                self.needs(node, key, other);
            }
            self.check_range(&node["cards"]);
            self.check_range(&node["targets"]);
            if node["action"].bool() == Some(false) {
                self.object(words::action_false(), node["action"].key);
            }
            if let Some((_, span)) = node["when"].words().find(|(word, _)| *word == "other") {
                self.object(words::other_in_when(), span);
            }
            let first = kinds.first().copied().or(stray.map(|_| "action"));
            parts.extend(first.map_or_else(Vec::new, |key| {
                self.parts(Part::new(skill, id, node[key].key.max(node.key)), key, node, stray.is_some())
            }));
        }
        parts
    }

    fn parts(&mut self, mut part: Part, key: &str, node: &Node, spoilt: bool) -> Vec<Part> {
        let names = if ["on", "modify"].contains(&key) { &node[key] } else { &node["on"] };
        let timings: Vec<TimingId> = names
            .items()
            .iter()
            .filter_map(|name| self.look_up(name, |defs, name| defs.timing(name, key == "modify")))
            .collect();
        // With its event unknown, everything that refers to the event would be blamed too.
        let lost = spoilt || timings.len() < names.words().count();
        let context = Context { defs: &self.defs, root: self.root, timings: &timings };
        let mut problems = Vec::new();
        let mut conditions = |node: &Node, context: &Context| -> Vec<Condition> {
            let words = node.words().filter(|(word, _)| *word != "other");
            words
                .filter_map(|(text, span)| {
                    context.condition(text).map_err(|problem| problems.push(problem.at(span))).ok()
                })
                .collect()
        };
        part.when = conditions(&node["when"], &context).into_iter().map(Test::Declared).collect();
        let mut form = Form::clone(&part.form);
        form.seats = node["targets"].range().map(|(least, most)| SeatSlot {
            least,
            most,
            not_self: node["target_when"].words().any(|(word, _)| word == "other"),
            conditions: conditions(&node["target_when"], &Context { timings: &[], ..context }),
            ..SeatSlot::default()
        });
        check_picks(node, &node["effects"], &mut problems);
        let specs = context.effects(&node["effects"], &mut problems, 0);
        problems.retain(|problem| !lost || problem.message.argument("what") == Some("effect"));
        self.problems.extend(problems);
        form.cards = node["cards"].range().map(|(least, most)| self.card_slot(least, most, &node["from"]));
        form.hint = node["hint"].int().map(Hint::Fixed);
        let anyone = node["anyone"].flag();
        part.forced = node["forced"].flag();
        part.lent = node["lent"].flag();
        part.form = Arc::new(form);
        part.discards = node["discards"].flag();
        part.limit = period(&node["once_per"])
            .map(|period| (node["limit"].count().unwrap_or(1).min(u16::MAX.into()) as u16, period));
        part.priority = node["priority"].int().unwrap_or(0).clamp(-1_000_000, 1_000_000);
        part.body = Body::Effects(specs);
        part.even_dead = node["even_dead"].flag()
            || !anyone && timings.iter().any(|&timing| self.defs.timings[timing].is_after_death);
        part.kind = match (key, timings.first()) {
            ("converts", _) => {
                return node[key]
                    .items()
                    .iter()
                    .map(|conversion| self.conversion(&part, conversion))
                    .collect();
            }
            ("modify", Some(&timing)) => {
                part.body = node["adds"].int().map_or(Body::Deny, Body::Add);
                let is_flag = self.defs.events[self.defs.timings[timing].event]
                    .fields
                    .get("value")
                    .is_some_and(|value| value.ty == Type::Bool);
                if (is_flag, is_flag) != (node["denies"].flag(), !node["adds"].exists()) {
                    self.complain(
                        words::modifier_needs(if is_flag { "`denies = true`" } else { "`adds = NUMBER`" }),
                        node[key].span,
                    );
                }
                PartKind::Modifier { timing, anyone }
            }
            ("action", _) => PartKind::Action,
            ("borrows", _) => {
                let lender = self.look_up(&node[key], |defs, id| defs.skills.need("skill", id));
                return lender
                    .map(|lender| Part { kind: PartKind::Loan(lender), ..part })
                    .into_iter()
                    .collect();
            }
            ("treats", _) => {
                self.needs(&node[key], "cards", "as");
                self.needs(&node[key], "as", "cards");
                let cards = self.look_up(&node[key]["cards"], |defs, pattern| {
                    Pattern::parse(pattern, defs).map(Arc::new)
                });
                let kind = cards.and_then(|cards| {
                    self.look_up(&node[key]["as"], |defs, word| defs.treatment(cards, word))
                });
                return kind.map(|kind| Part { kind, ..part }).into_iter().collect();
            }
            _ => PartKind::Trigger { timings, anyone },
        };
        if key != "modify" && node["effects"].items().is_empty() && !lost {
            self.complain(words::no_effects(), node[key].key);
        }
        vec![part]
    }

    fn card_slot(&mut self, least: usize, most: usize, from: &Node) -> CardSlot {
        let from = self.look_up(from, |defs, pattern| Pattern::parse(pattern, defs));
        CardSlot {
            least,
            most,
            from: from.map(|pattern| Selection::Matching(Arc::new(pattern))),
            ..CardSlot::default()
        }
    }

    fn conversion(&mut self, part: &Part, node: &Node) -> Part {
        if !node["to"].exists() {
            self.complain(words::conversion_needs_to(), node.span);
        }
        let count = node["count"].count().unwrap_or(1);
        let makes = self.look_up(&node["to"], |defs, card| defs.makes(card)).unwrap_or_default();
        let form =
            Form { cards: Some(self.card_slot(count, count, &node["from"])), ..Form::clone(&part.form) };
        let terms = self.defs.term_bits(node["terms"].words().map(|(word, _)| word));
        let terms = self.note(terms, node["terms"].span).unwrap_or(0);
        Part { kind: PartKind::Conversion { makes }, terms, form: Arc::new(form), ..part.clone() }
    }
}
