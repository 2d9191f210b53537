//! The `[look]` table.

use std::path::{Component, Path};

use super::{Builder, Node};
use crate::model::defs::{IMAGES, Look, Media, SCENERY, SOUNDS, Str, Type};
use crate::model::diag::{Problem, words};

impl Builder<'_> {
    pub(super) fn looks(&mut self) {
        for (id, node) in self.root["look"].entries() {
            self.check_looked_at(id, node);
            self.check_keys(id, node);
            let color = self.look_up(&node["color"], |_, color| match color.strip_prefix('#') {
                Some(digits)
                    if [3, 6].contains(&digits.len())
                        && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) =>
                {
                    Ok(color.clone())
                }
                _ => Err(Problem::new(words::not_a_colour(color)).help(words::help_colour())),
            });
            let image = self.media(&node["image"], IMAGES);
            let sound = self.media(&node["sound"], SOUNDS);
            let (cue, size) = (node["cue"].str().cloned(), node["size"].str().cloned());
            let (layout, corner) = (node["layout"].str().cloned(), node["corner"].str().cloned());
            let group = |defs: &crate::model::defs::Defs, id: &Str| {
                defs.groups.need("type or group", id).map(|_| id.clone())
            };
            let slots = node["slots"].items().iter().filter_map(|slot| self.look_up(slot, group)).collect();
            let (state, direction) = (node["state"].str().cloned(), node["direction"].str().cloned());
            let score_sheet = node["score_sheet"].flag();
            let look =
                Look { color, image, sound, cue, size, layout, corner, slots, state, direction, score_sheet };
            for &zone in self.defs.series.get(id).into_iter().flatten() {
                let own = self.defs.zones.name(zone);
                if !self.root["look"][own.as_str()].exists() {
                    self.defs.looks.add(own.clone(), look.clone());
                }
            }
            self.defs.looks.add(id.clone(), look);
        }
    }

    fn check_looked_at(&mut self, id: &Str, node: &Node) {
        let defs = &self.defs;
        let choices = defs.attributes.iter().flat_map(|(_, _, attribute)| match &attribute.ty {
            Type::Choice(words) => &words[..],
            _ => &[],
        });
        let things = defs
            .groups
            .names()
            .chain(defs.skills.names())
            .chain(defs.zones.names())
            .chain(defs.series.names());
        let things = things.chain(defs.teams.names()).chain(defs.attributes.names()).chain(defs.vars.names());
        let words = things.chain(defs.texts.names()).chain(choices).map(Str::as_str);
        let known: Vec<&str> =
            if defs.groups.get(id).is_some() { vec![id] } else { words.chain(SCENERY).collect() };
        if !known.contains(&id.as_str()) {
            self.problems.push(Problem::unknown("card, skill, zone or text", id, known).at(node.key));
        }
    }

    fn check_keys(&mut self, id: &Str, node: &Node) {
        let defs = &self.defs;
        let is_thing =
            defs.groups.get(id).is_some() || defs.texts.get(id).is_some() || SCENERY.contains(&id.as_str());
        let is_zone = defs.zones.get(id).is_some() || defs.series.get(id).is_some();
        let is_part = is_zone || defs.skills.get(id).is_some();
        let is_on_cards = defs.attributes.get(id).is_some_and(|attribute| attribute.ty == Type::Int)
            || defs.vars.get(id).is_some_and(|var| var.scope == crate::model::defs::Scope::Card);
        let rules = [
            ("size", is_zone, "a zone"),
            ("layout", is_zone, "a zone"),
            ("slots", defs.zones.get(id).is_some_and(|zone| !zone.shared), "a zone that each seat has"),
            (
                "state",
                defs.vars.get(id).is_some_and(|var| var.scope == crate::model::defs::Scope::Seat),
                "a variable of seats",
            ),
            ("direction", id == "table", "`table`"),
            ("score_sheet", defs.texts.get(id).is_some(), "a text"),
            ("corner", is_on_cards, "an attribute that is a number, or a variable of cards"),
            ("cue", defs.texts.get(id).is_some(), "a text"),
            ("color", is_thing || is_zone || !is_part, "a card, a hero, a role or a word that describes one"),
            ("image", is_thing || !is_part, "a card, a hero, a role or a word that describes one"),
        ];
        for (key, _, wanted) in rules.into_iter().filter(|&(key, fits, _)| !fits && node[key].exists()) {
            self.complain(words::look_key_misplaced(key, wanted, id), node[key].key);
        }
    }

    fn media(&mut self, node: &Node, kinds: &[(&str, &str)]) -> Option<Media> {
        self.look_up(node, |_, path| {
            let ending = path.rsplit('.').next().unwrap_or_default();
            let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            if !Path::new(path.as_str()).components().all(is_inside) || path.contains(['\\', ':']) {
                let problem = Problem::new(words::media_outside_folder());
                Err(problem.help(words::help_media_path()))
            } else if kinds.iter().any(|kind| kind.0.eq_ignore_ascii_case(ending)) {
                Ok(Media { path: path.clone(), span: node.span })
            } else {
                let endings: Vec<&str> = kinds.iter().map(|kind| kind.0).collect();
                Err(Problem::new(words::media_ending(endings.join(", "))))
            }
        })
    }
}
