//! Gathering the names that some TOML declares.

use super::merge::is_choice;
use super::node::Node;
use crate::model::defs::{Name, Names, Str, Text, Topic};

/// The sections whose entries have a `name` of their own.
pub(crate) const SECTIONS: [(&str, Topic); 12] = [
    ("skill", Topic::Skill),
    ("card", Topic::Card),
    ("hero", Topic::Hero),
    ("role", Topic::Role),
    ("tag", Topic::Tag),
    ("type", Topic::Group),
    ("zone", Topic::Zone),
    ("var", Topic::Variable),
    ("options", Topic::Option),
    ("attribute", Topic::Attribute),
    ("stage", Topic::Stage),
    ("phase", Topic::Phase),
];

struct Gathering<'a> {
    files: &'a [&'a Node],
    names: Vec<Name>,
}

pub(super) fn gather(files: &[&Node]) -> Names {
    let mut all = Gathering { files, names: Vec::new() };
    for file in files {
        for (section, topic) in SECTIONS {
            for (id, node) in file[section].entries() {
                let name = Some(&node["name"]).filter(|name| name.exists()).or_else(|| all.word(id));
                all.add(topic, id, name, node);
            }
        }
        all.choices(file);
        all.events(file);
        for (section, topic) in [
            ("effect", Topic::Effect),
            ("field", Topic::Field),
            ("group", Topic::Group),
            ("seats", Topic::Seats),
            ("period", Topic::Period),
        ] {
            for (id, label) in file["label"][section].entries() {
                all.add(topic, id, Some(label), label);
            }
        }
    }
    Names(all.names)
}

impl<'a> Gathering<'a> {
    fn add(&mut self, topic: Topic, id: &str, name: Option<&Node>, at: &Node) {
        let name = name.map_or_else(|| Text { en: id.into(), zh: id.into() }, |name| name.text_or(id));
        self.names.push(Name { topic, id: id.into(), name, span: at.key });
    }

    fn latest(&self, at: impl Fn(&'a Node) -> &'a Node) -> Option<&'a Node> {
        self.files.iter().rev().map(|file| at(file)).find(|node| node.exists())
    }

    /// A text with no holes names whatever has its id.
    fn word(&self, id: &str) -> Option<&'a Node> {
        self.latest(|file| &file["text"][id]).filter(|text| !text.text_or("").has_holes())
    }

    fn label(&self, section: &str, id: &str) -> Option<&'a Node> {
        self.latest(|file| &file["label"][section][id])
    }

    fn choices(&mut self, file: &Node) {
        for (_, attribute) in file["attribute"].entries().filter(|(_, attribute)| is_choice(attribute)) {
            for word in attribute["choices"].items().iter().chain(attribute.items()) {
                word.str().inspect(|id| self.add(Topic::Choice, id, self.word(id), word));
            }
        }
        for (section, words) in file.entries() {
            if self.latest(|file| &file["attribute"][section]).is_some_and(is_choice) {
                words.entries().for_each(|(id, word)| self.add(Topic::Choice, id, Some(&word["name"]), word));
            }
        }
    }

    fn events(&mut self, file: &Node) {
        for (section, topic) in [("event", Topic::Timing), ("verb", Topic::Timing), ("query", Topic::Query)] {
            for (id, event) in file[section].entries() {
                let own_name = Some(&event["name"]).filter(|name| name.exists());
                self.add(Topic::Event, id, self.label("effect", id).or(own_name), event);
                if section == "verb" {
                    self.add(Topic::Effect, id, self.label("effect", id), event);
                } else if section == "query" && !event["timings"].exists() {
                    self.add(topic, id, self.label("timing", id).or(own_name), event);
                }
                for (timing, node) in event["timings"].entries() {
                    self.add(topic, timing, self.label("timing", timing), node);
                }
            }
        }
        for (id, phase) in file["phase"].entries() {
            let name = phase["name"].text_or(id);
            for shape in ["before_X_phase", "X_phase", "after_X_phase"] {
                let timing = shape.replace('X', id);
                let label = self
                    .label("timing", &timing)
                    .or(self.label("timing", shape))
                    .map(|label| label.text_or(""));
                let Text { en, zh } = label.unwrap_or_default();
                let fill = |label: &Str, name: &Str| label.replace("{0}", name).into();
                let name = Text { en: fill(&en, &name.en), zh: fill(&zh, &name.zh) };
                self.names.push(Name { topic: Topic::Timing, id: timing.into(), name, span: phase.key });
            }
        }
    }
}
