//! The game's settings, zones, variables, events and turns.

use super::Builder;
use super::node::Node;
use crate::model::defs::{
    Base, BotHooks, Event, EventId, HandOrder, Id, Lifetime, Named, Nature, Phase, Query, Scope, Shown, Slot,
    Stage, StageId, Str, Text, Timing, TimingId, Type, Value, Var, Visibility, Zone, core,
};
use crate::model::diag::{Problem, Span, words};

/// The value that goes with a word, or the first if the word is missing.
fn one_of<T: Copy>(node: &Node, values: &[(&str, T)]) -> T {
    values.iter().find(|value| node.str().is_some_and(|word| word == value.0)).unwrap_or(&values[0]).1
}

fn visibility(node: &Node) -> Visibility {
    one_of(
        &node["visible"],
        &[
            ("all", Visibility::All),
            ("owner", Visibility::Owner),
            ("team", Visibility::Team),
            ("others", Visibility::Others),
            ("nobody", Visibility::Nobody),
        ],
    )
}

fn shown(node: &Node) -> Shown {
    let words = [
        ("if_any", Shown::IfAny),
        ("always", Shown::Always),
        ("count", Shown::Count),
        ("last", Shown::Last),
        ("never", Shown::Never),
    ];
    one_of(&node["shown"], &words)
}

pub(super) fn period(node: &Node) -> Option<Lifetime> {
    Lifetime::parse(node.str()?).ok()
}

impl<'a> Builder<'a> {
    fn start_of_game(&self) -> Span {
        self.units
            .first()
            .and_then(|unit| unit.files.first())
            .map_or_else(Span::default, |file| Span::new(file.id, 0..0))
    }

    pub(super) fn manifest(&mut self) {
        let (root, players) = (self.root, &self.root["players"]);
        let count = |key| players.count().or(players[key].count());
        match (count("least"), count("most")) {
            (Some(least), Some(most)) if (least..=most).contains(&count("usual").unwrap_or(least)) => {
                self.defs.players =
                    crate::model::defs::SeatCounts { least, usual: count("usual").unwrap_or(least), most };
            }
            _ => {
                let problem = Problem::new(words::players_missing()).help(words::help_players());
                self.problems.push(problem.at(if players.exists() {
                    players.span
                } else {
                    self.start_of_game()
                }));
            }
        }
        if root["seat"].count().is_some_and(|seat| seat > self.defs.players.most.max(1)) {
            self.object(words::no_such_usual_seat(), root["seat"].span);
        }
        let defs = &mut self.defs;
        defs.id = defs.units.first().cloned().unwrap_or_default();
        defs.name = root["name"].text_or(&defs.id);
        defs.text = root["about"].text_or("");
        defs.seat = root["seat"].count().map_or(0, |seat| seat - 1);
        defs.hand_order = one_of(
            &root["hand_order"],
            &[("dealt", HandOrder::Dealt), ("suit", HandOrder::Suit), ("rank", HandOrder::Rank)],
        );
        defs.ranks.ace_high = root["deck"]["ace_high"].flag();
        defs.ranks.numbered = root["deck"]["numbered"].flag();
        for (key, text) in root["text"].entries() {
            defs.texts.add(key.clone(), text.text_or(""));
        }
        for (id, params) in root["card_rule"].entries() {
            defs.card_rules.add(id.clone(), params.words().map(|(param, _)| param.clone()).collect());
        }
    }

    pub(super) fn zones_and_vars(&mut self) {
        let root = self.root;
        let mut slots = [0; 2];
        for (id, node) in root["zone"].entries() {
            self.check_id(id, node.key);
            self.defs.declared_at.insert(id.clone(), node.key);
            let shared = node["shared"].flag();
            let zone = Zone {
                name: node["name"].text_or(id),
                shared,
                slot: slots[usize::from(shared)],
                visible: visibility(node),
                ordered: node["ordered"].flag(),
                refill: None,
                grants: node["grants"].flag(),
                hides_skills: node["hides_skills"].flag(),
                keeps_faces: node["keeps_faces"].flag(),
                shown: shown(node),
                series: node[super::series::SERIES].str().cloned(),
                ..Zone::default()
            };
            if shared && matches!(zone.visible, Visibility::Team | Visibility::Others) {
                self.complain(words::visible_needs_owner(), node["visible"].span);
            }
            for key in ["held", "grants"].into_iter().filter(|key| shared && node[key].flag()) {
                self.object(words::idle_in_shared_zone(key), node[key].key);
            }
            if zone.hides_skills && (!zone.grants || zone.visible == Visibility::All) {
                self.complain(words::cannot_hide_skills(), node["hides_skills"].key);
            }
            slots[usize::from(shared)] += 1;
            let zone = self.defs.zones.add(id.clone(), zone);
            if let Some(series) = node[super::series::SERIES].str() {
                let all = &mut self.defs.series;
                let index = all.find(series).unwrap_or_else(|| all.add(series.clone(), Vec::new()));
                all[index].push(zone);
                self.defs.declared_at.insert(series.clone(), node.key);
            }
            if node["held"].flag() && zone != core::HAND {
                self.defs.held.push(zone);
            }
            if zone <= core::ROLE && shared == [core::HAND, core::HERO, core::ROLE].contains(&zone) {
                let mut problem = Problem::new(words::sharing_fixed(id)).at(node["shared"].span);
                if [core::DECK, core::DISCARD].contains(&zone) {
                    problem = problem.help(words::help_stands_for(id));
                }
                self.problems.push(problem);
            }
        }
        for (index, (_, node)) in root["zone"].entries().enumerate() {
            self.defs.zones[Id::new(index)].refill =
                self.look_up(&node["refill"], |defs, id| defs.zones.need("zone", id));
        }
        let mut counts = [0; 3];
        for (id, node) in root["var"].entries() {
            let scope =
                one_of(&node["of"], &[("seat", Scope::Seat), ("table", Scope::Table), ("card", Scope::Card)]);
            if scope == Scope::Table && matches!(visibility(node), Visibility::Team | Visibility::Others) {
                self.complain(words::visible_needs_owner(), node["visible"].span);
            }
            if self.defs.zones.find(id).is_some() || self.defs.series.find(id).is_some() {
                self.complain(words::variable_is_zone(id), node.key);
            }
            let slot = self.slot(id, node, false);
            let lasts = period(&node["lasts"]).unwrap_or_default();
            let index = counts[scope as usize];
            counts[scope as usize] += 1;
            let var = self.defs.vars.add(
                id.clone(),
                Var {
                    slot,
                    scope,
                    index,
                    visible: visibility(node),
                    shown: shown(node),
                    out_of: None,
                    skill: None,
                    until_moved: false,
                    by_team: node["of"].str().is_some_and(|of| of == "team"),
                },
            );
            self.defs.expiring[lasts as usize].push(var);
        }
        for (index, (_, node)) in root["var"].entries().enumerate() {
            let scope = self.defs.vars[Id::new(index)].scope;
            let most = self.look_up(&node["out_of"], |defs, id| defs.vars.need("variable", id));
            if most.is_some_and(|most| self.defs.vars[most].scope != scope) {
                self.object(words::maximum_of_other(), node["out_of"].span);
            }
            self.defs.vars[Id::new(index)].out_of = most.filter(|&most| self.defs.vars[most].scope == scope);
        }
        for (var, ty) in [(core::ALIVE, Type::Bool), (core::SCORE, Type::Int)] {
            let (id, def) = (self.defs.vars.name(var), &self.defs.vars[var]);
            if (def.scope, &def.slot.ty) != (Scope::Seat, &ty) {
                self.complain(words::engine_variable(id), root["var"][id.as_str()].span);
                self.defs.vars[var].scope = Scope::Seat;
            } else if def.slot.value == false.into() {
                self.object(words::seats_start_alive(), root["var"][id.as_str()].span);
            }
        }
    }

    fn timing(&mut self, name: Str, event: EventId, about: Option<usize>, span: Span) -> TimingId {
        if let Some(other) = self.defs.timings.get(&name) {
            self.complain(words::timing_taken(&name, self.defs.events.name(other.event)), span);
        }
        self.defs.timings.add(name, Timing { event, about, is_after_death: false })
    }

    pub(super) fn events(&mut self) {
        let root = self.root;
        for (section, id, node) in ["event", "verb", "query"]
            .into_iter()
            .flat_map(|section| root[section].entries().map(move |(id, node)| (section, id, node)))
        {
            self.check_id(id, node.key);
            self.defs.declared_at.insert(id.clone(), node.key);
            if self.defs.events.find(id).is_some() {
                self.complain(words::event_taken(id), node.key);
                continue;
            }
            let mut fields = Named::default();
            for (name, field) in node["fields"].entries() {
                fields.add(name.clone(), self.slot(name, field, false));
            }
            let returns = self.read_type(&node["returns"]).map_or(Value::None, |ty| ty.empty());
            let has_summary = self.summary(id, &node["summary"], &fields);
            let event = self.defs.events.add(
                id.clone(),
                Event { text: node["text"].text_or(""), fields, returns, has_summary, nature: Nature::Event },
            );
            let mut timings = Vec::new();
            for (name, about) in node["timings"].entries() {
                let field = if about.str().is_some_and(|about| about.is_empty()) {
                    None
                } else {
                    self.look_up(about, |defs, name| seat_field(&defs.events[event], name))
                };
                timings.push(self.timing(name.clone(), event, field, about.key));
            }
            for word in node["dead_at"].items() {
                let own = |defs: &crate::model::defs::Defs, name: &Str| {
                    let timing = defs.timings.find(name).filter(|timing| timings.contains(timing));
                    timing.ok_or_else(|| {
                        Problem::unknown("timing", name, timings.iter().map(|&own| defs.timings.name(own)))
                    })
                };
                if let Some(timing) = self.look_up(word, own) {
                    self.defs.timings[timing].is_after_death = true;
                }
            }
            self.defs.events[event].nature = match section {
                "verb" => self.verb(id, node),
                "query" => Nature::Query(self.query(event, node, timings)),
                _ => Nature::Event,
            };
        }
        self.defs.skill_works = self.defs.events.find("skill_works").unwrap_or_default();
        let find = |name| self.defs.events.find(self.defs.engine_name(name)).unwrap_or_default();
        let [may_discard, may_expose, use_limit] = ["may_discard", "may_expose", "use_limit"].map(find);
        self.defs.may_discard = may_discard;
        self.defs.may_expose = may_expose;
        self.defs.use_limit = use_limit;
        let sizes = [
            (core::NEW_ROUND, 1),
            (core::SKILL_NEWS, 2),
            (core::DEPARTURE, 6),
            (core::CARD_DRAW, 3),
            (core::RESHUFFLE, 1),
            (core::EXPOSURE, 2),
            (self.defs.may_discard, 3),
            (self.defs.may_expose, 3),
            (self.defs.use_limit, 3),
            (core::GAME, 1),
            (core::TURN, 1),
            (core::PHASE, 2),
            (core::MOVE, 6),
            (core::SHORTAGE, 1),
            (self.defs.skill_works, 3),
        ];
        let moved = self.defs.timings.find("out_of_cards") != Some(core::OUT_OF_CARDS)
            || self.defs.timings.find(self.defs.engine_name("reshuffled")) != Some(core::RESHUFFLED);
        if let Some((event, _)) =
            sizes.into_iter().find(|&(event, size)| moved || self.defs.events[event].fields.len() != size)
        {
            self.complain(words::engine_event(self.defs.events.name(event)), self.start_of_game());
        }
    }

    /// Keeps an event's summary as a text, with each field's place in place of its name.
    fn summary(&mut self, id: &Str, node: &Node, fields: &Named<usize, Slot>) -> bool {
        if !node.exists() {
            return false;
        }
        let Text { en, zh } = node.text_or("");
        let [en, zh] = [en, zh].map(|text| {
            let mut pieces = text.split('{');
            let mut numbered = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
                let place = self.note(fields.need("field", name), node.span).unwrap_or(0);
                numbered.push_str(&format!("{{{place}}}{rest}"));
            }
            Str::from(numbered)
        });
        self.defs.texts.add(crate::model::defs::summary_key(id), Text { en, zh });
        true
    }

    fn verb(&mut self, id: &Str, node: &Node) -> Nature {
        let Some(run) = self.function(&node["run"], 1) else {
            self.complain(words::verb_needs_run(id), node.key);
            return Nature::Event;
        };
        Nature::Verb { run, cleanup: self.function(&node["cleanup"], 1), even_dead: node["even_dead"].flag() }
    }

    fn query(&mut self, event: EventId, node: &Node, mut timings: Vec<TimingId>) -> Query {
        let id = self.defs.events.name(event).clone();
        let fields = &self.defs.events[event].fields;
        let count = fields.len();
        let seats = fields.iter().take_while(|(_, _, field)| field.ty == Type::Seat).count();
        if timings.is_empty() {
            timings.push(self.timing(id.clone(), event, (seats > 0).then_some(0), node.key));
        }
        let base = match node["base"].str().map(Str::as_str) {
            Some("seats_apart") if seats >= 2 => Base::SeatsApart,
            _ => self.function(&node["base"], count).map_or(Base::Fixed, Base::Script),
        };
        if node["fields"]["value"].exists() {
            self.complain(words::query_value_field(), node["fields"]["value"].key);
        }
        let (ty, value) = node["value"]
            .bool()
            .map_or((Type::Int, node["value"].int().unwrap_or(0).into()), |flag| (Type::Bool, flag.into()));
        self.defs.events[event]
            .fields
            .add("value", Slot { name: Text::default(), text: Text::default(), ty, value });
        let shown = node["shown"].flag() && (1..=2).contains(&seats);
        if node["shown"].flag() && !shown {
            self.object(words::query_not_showable(), node["shown"].key);
        }
        Query { name: node["name"].text_or(&id), base, least: node["least"].int(), timings, shown }
    }

    /// The entries of a section, each that has `after` moved to follow the one that it names.
    fn in_order(&mut self, section: &str) -> Vec<(&'a Str, &'a Node)> {
        let (mut entries, later): (Vec<_>, Vec<_>) =
            self.root[section].entries().partition(|(_, node)| !node["after"].exists());
        for (id, node) in later {
            let found = entries.iter().position(|entry| Some(entry.0) == node["after"].str());
            if found.is_none() {
                let known = entries.iter().map(|entry| entry.0);
                self.problems.push(
                    Problem::unknown(section, node["after"].str().unwrap_or(id), known)
                        .at(node["after"].span),
                );
            }
            entries.insert(found.map_or(entries.len(), |at| at + 1), (id, node));
        }
        entries
    }

    pub(super) fn turns(&mut self) {
        let (root, stages) = (self.root, self.in_order("stage"));
        if stages.is_empty() {
            let problem = Problem::new(words::no_stages()).help(words::help_add_stage());
            self.problems.push(problem.at(self.start_of_game()));
        }
        for &(id, node) in &stages {
            let (name, run) = (node["name"].text_or(id), self.function(&node["run"], 0));
            let stage = Stage {
                name,
                run,
                one_round: node["one_round"].flag(),
                latest_extra_first: node["latest_extra_first"].flag(),
                announced: node["announce"].flag(),
                span: node.key,
                ..Stage::default()
            };
            self.needs(node, "repeats", "turn");
            let stage = self.defs.stages.add(id.clone(), stage);
            if node["turn"].exists() {
                self.phase(id, node, stage, &node["turn"]);
            }
        }
        for (id, node) in self.in_order("phase") {
            match self.look_up(&node["stage"], |defs, id| defs.stages.need("stage", id)) {
                Some(stage) => {
                    self.phase(id, node, stage, &node["run"]);
                    self.defs.stages[stage].announced =
                        stages[stage.index()].1["announce"].bool().unwrap_or(true);
                }
                None if node["stage"].exists() => {}
                None => self.complain(words::phase_needs_stage(id), node.key),
            }
        }
        for (index, (_, node)) in stages.iter().enumerate() {
            self.defs.stages[StageId::new(index)].next =
                self.look_up(&node["next"], |defs, id| defs.stages.need("stage", id));
        }
        let (bot, test) = (&root["bot"], &root["test"]);
        self.defs.bot = BotHooks {
            answer: self.function(&bot["answer"], 2),
            evaluate: self.function(&bot["evaluate"], 1),
            shortlist: self.function(&bot["shortlist"], 2),
            worth: self.look_up(&bot["worth"], |defs, id| defs.attributes.need("attribute", id)),
            horizon: bot["horizon"].count(),
            playouts: bot["playouts"].count(),
        };
        self.defs.test_setup = self.function(&test["setup"], 0);
        self.defs.test_start = self.look_up(&test["start"], |defs, id| defs.start(id).map(|_| id.clone()));
    }

    fn phase(&mut self, id: &Str, node: &Node, stage: StageId, run: &Node) {
        self.check_id(id, node.key);
        let names = [format!("before_{id}_phase"), format!("{id}_phase"), format!("after_{id}_phase")];
        let timings = names.map(|name| self.timing(name.into(), core::PHASE, Some(0), node.key));
        let phase = Phase {
            name: node["name"].text_or(id),
            stage,
            run: self.function(run, 1),
            repeats: node["repeats"].flag(),
            timings,
        };
        let phase = self.defs.phases.add(id.clone(), phase);
        self.defs.stages[stage].phases.push(phase);
    }
}

pub(super) fn seat_field(event: &Event, name: &str) -> Result<usize, Problem> {
    let seats = || event.fields.iter().filter(|(_, _, field)| field.ty == Type::Seat);
    seats()
        .find(|field| field.1 == name)
        .map(|field| field.0)
        .ok_or_else(|| Problem::unknown("seat field", name, seats().map(|field| field.1)))
}
