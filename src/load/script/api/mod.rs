//! Every function and property that scripts can use, as data. The same table is registered with
//! Rhai, read by the checker and printed in the reference, so the three cannot drift apart.

#[macro_use]
mod signature;

mod answers;
mod args;
mod cards;
mod combinations;
mod declared;
mod forms;
mod game;
mod lasting;
mod seats;
mod sight;
mod skills;
mod teams;
mod uses;

use std::sync::Arc;

pub(crate) use super::receiver::On;
use crate::engine::{Flow, Res};
use crate::model::defs::{Card, CardId, Defs, Face, Lang, Value, VarId, ZoneId};
use args::Args;
pub(crate) use args::Prepared;
pub(crate) use signature::{Param, ScriptType, Signature, Style};

type Plain = fn(&mut Flow, Args) -> Res<Value>;
type Closure = Arc<dyn Fn(&mut Flow, Args) -> Res<Value> + Send + Sync>;

#[derive(Clone)]
enum Run {
    Plain(Plain),
    Closure(Closure),
}

#[derive(Clone)]
pub(crate) struct Binding {
    pub on: On,
    pub style: Style,
    pub name: String,
    /// Without the receiver.
    pub params: Vec<Param>,
    pub returns: ScriptType,
    pub required: usize,
    /// Empty for a binding that the reference need not list.
    pub doc: String,
    /// The same, for one that the game declares. The engine's own are in the phrasebook.
    chinese_doc: Option<String>,
    /// The game's TOML declares it.
    pub declared: bool,
    /// It changes the table or asks a question, which a condition or a modifier may not.
    pub acts: bool,
    pub source: Source,
    run: Run,
}

/// Where a binding gets what it gives, which may spare a call of it.
#[derive(Clone)]
pub(crate) enum Source {
    Unknown,
    /// It gives the same for the same arguments, and does nothing else.
    Arguments,
    /// A variable that everyone sees, by its place among those of its scope.
    Variable(usize),
    /// It sets this variable.
    Setter(VarId),
    Zone(ZoneId),
    Field(FieldPlaces),
}

/// The place of a field in each of the first kinds of event.
pub(crate) type FieldPlaces = Arc<[Option<u8>; 256]>;

/// A signature, its description and its code.
type Native = (Signature<'static>, &'static str, Plain);

/// How many arguments a parameter that repeats stands for.
const REPEATS: usize = 6;

impl Binding {
    fn new(
        on: On,
        signature: &Signature,
        doc: &str,
        run: impl Fn(&mut Flow, Args) -> Res<Value> + Send + Sync + 'static,
    ) -> Self {
        Self::running(on, signature, doc, Run::Closure(Arc::new(run)))
    }

    fn running(on: On, signature: &Signature, doc: &str, run: Run) -> Self {
        let spread =
            |param: &Param| std::iter::repeat_n(param.clone(), if param.repeats { REPEATS } else { 1 });
        Self {
            on,
            style: signature.style,
            name: signature.name.to_owned(),
            params: signature.params.iter().flat_map(spread).collect(),
            returns: signature.returns.clone(),
            required: signature.params.iter().filter(|param| !param.optional).count(),
            doc: doc.to_owned(),
            chinese_doc: None,
            declared: false,
            acts: signature.acts,
            source: if signature.is_fixed { Source::Arguments } else { Source::Unknown },
            run,
        }
    }

    #[inline(always)]
    pub fn call(&self, flow: &mut Flow, values: &[&Value], prepared: &[Prepared]) -> Res<Value> {
        let args = Args { values, binding: self, prepared };
        match &self.run {
            Run::Plain(run) => run(flow, args),
            Run::Closure(run) => run(flow, args),
        }
    }

    pub fn description(&self, lang: Lang) -> String {
        let own = self.chinese_doc.clone().filter(|_| lang == Lang::Zh);
        own.unwrap_or_else(|| crate::model::diag::words::phrasebook::description(&self.doc, lang).to_owned())
    }

    /// Gives it a description in both languages.
    fn described(self, say: impl Fn(Lang) -> String) -> Self {
        Self { doc: say(Lang::En), chinese_doc: Some(say(Lang::Zh)), ..self }
    }

    fn from(self, source: Source) -> Self {
        Self { source, ..self }
    }
}

/// Those that the first release did not have. Their names give way to an older pack's own.
const LATER: [(On, &[Native]); 22] = [
    (On::Answer, answers::LATER_ANSWER),
    (On::Question, answers::LATER_QUESTION),
    (On::Seat, teams::SEAT),
    (On::Card, sight::CARD),
    (On::Cards, sight::CARDS),
    (On::Answer, sight::ANSWER),
    (On::Free, combinations::ORDER),
    (On::Card, combinations::LATER_CARD),
    (On::Cards, combinations::LATER_CARDS),
    (On::Combination, combinations::LATER_COMBINATION),
    (On::Free, skills::LATER_FREE),
    (On::Skill, skills::LATER_SKILL),
    (On::Seat, lasting::SEAT),
    (On::Event, lasting::EVENT),
    (On::Table, lasting::TABLE),
    (On::Free, lasting::FREE),
    (On::Seat, uses::SEAT),
    (On::Form, uses::FORM),
    (On::Card, uses::CARD),
    (On::Cards, uses::CARDS),
    (On::Card, uses::CARDS),
    (On::Free, uses::FREE),
];

pub(crate) fn later_names() -> impl Iterator<Item = &'static str> {
    let natives = LATER.into_iter().flat_map(|(_, natives)| natives).map(|(signature, ..)| signature.name);
    natives.chain(forms::LATER_EDITS.iter().map(|(signature, ..)| signature.name))
}

/// The engine's own bindings, then those for the game's zones, variables, verbs and the rest.
pub(crate) fn bindings(defs: &Defs) -> Vec<Binding> {
    let tables: [(On, &[Native]); 18] = [
        (On::Free, skills::FREE),
        (On::Skill, skills::SKILL),
        (On::Seat, seats::SEAT),
        (On::Seat, answers::ASKING),
        (On::Seats, seats::SEATS),
        (On::Seats, answers::ASKING_MANY),
        (On::Card, cards::CARD),
        (On::Cards, cards::CARDS),
        (On::Cards, combinations::CARDS),
        (On::Combination, combinations::COMBINATION),
        (On::Table, game::TABLE),
        (On::Event, game::EVENT),
        (On::Effects, game::EFFECTS),
        (On::Free, game::FREE),
        (On::Free, forms::FREE),
        (On::Answer, answers::ANSWER),
        (On::Question, answers::QUESTION),
        (On::Array, game::ARRAY),
    ];
    let natives = tables.into_iter().flat_map(|(on, natives)| {
        natives
            .iter()
            .map(move |(signature, doc, run)| Binding::running(on, signature, doc, Run::Plain(*run)))
    });
    let mut all: Vec<Binding> = natives.collect();
    for &(ref signature, doc, run) in cards::MOVING {
        all.extend([
            Binding::running(On::Cards, signature, doc, Run::Plain(run)),
            Binding::running(On::Card, signature, "", Run::Plain(run)),
        ]);
    }
    all.extend(forms::bindings(defs));
    all.extend(game::universal());
    for (on, natives) in LATER {
        for &(ref signature, doc, run) in natives {
            let is_repeat =
                on == On::Card && uses::CARDS.iter().any(|(other, ..)| other.name == signature.name);
            let signature = Signature {
                name: defs.engine_name(signature.name),
                returns: signature.returns.clone(),
                ..*signature
            };
            all.push(Binding::running(on, &signature, if is_repeat { "" } else { doc }, Run::Plain(run)));
        }
    }
    all.extend(declared::bindings(defs).into_iter().map(|binding| Binding { declared: true, ..binding }));
    all
}

/// The fuel that it costs to pass a value to or from a binding. A text may have to be read as a pattern.
#[inline]
pub(super) fn fuel_cost(value: &Value) -> usize {
    match value {
        Value::Cards(cards) => cards.ids.len() / 2,
        Value::Text(text) => text.len() / 2,
        _ => 0,
    }
}

/// One physical card as a script gets it. A bot's placeholder has a face that cannot be read.
#[inline]
pub(super) fn card_of(flow: &Flow, id: CardId) -> Card {
    if id == CardId::HIDDEN {
        Card { face: Face::default(), real: smallvec::smallvec![id], made: false, skill: None, terms: 0 }
    } else {
        flow.table.card(id)
    }
}
