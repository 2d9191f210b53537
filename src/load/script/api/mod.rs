//! Every function and property that scripts can use, as data. The same table is registered with
//! Rhai, read by the checker and printed in the reference, so the three cannot drift apart.

mod answers;
mod cards;
mod declared;
mod forms;
mod game;
mod seats;
mod skills;

use std::sync::Arc;

use crate::engine::{Flow, Res};
use crate::model::defs::{
    Card, CardId, CardIds, CardSet, Cards, Defs, Face, Form, FrameId, Handler, Lifetime, Message, Pattern,
    Picked, Place, Play, Seat, Seats, SkillId, Str, Type, Value, core, limits,
};
use crate::model::diag::Problem;

/// What a function is a method of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum On {
    Skill,
    CardRules,
    Seat,
    Seats,
    Card,
    Cards,
    Table,
    Options,
    Event,
    Form,
    Answer,
    Combination,
    Effects,
    Question,
    Free,
    Message,
    Array,
    Nothing,
}

impl On {
    pub const COUNT: usize = Self::Nothing as usize + 1;

    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Skill => ["Skill", "skill(…)"],
            Self::CardRules => ["CardRules", "card(…)"],
            Self::Seat => ["Seat", "seat"],
            Self::Seats => ["Seats", "seats"],
            Self::Card => ["Card", "card"],
            Self::Cards => ["Cards", "cards"],
            Self::Table => ["Table", "table"],
            Self::Options => ["Options", "options"],
            Self::Event => ["Event", "event"],
            Self::Form => ["Form", "form"],
            Self::Answer => ["Answer", "answer"],
            Self::Combination => ["Combination", "combination"],
            Self::Effects => ["Effects", "effects"],
            Self::Question => ["Question", "question"],
            Self::Free => ["", ""],
            Self::Message => ["Message", "message"],
            Self::Array => ["Array", "array"],
            Self::Nothing => ["()", "()"],
        }
    }

    pub fn type_name(self) -> &'static str {
        self.names()[0]
    }

    /// What the reference calls such a value.
    pub fn variable(self) -> &'static str {
        self.names()[1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Call,
    Property,
    Setter,
}

type Run = Arc<dyn Fn(&mut Flow, Args) -> Res<Value> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Binding {
    pub on: On,
    pub style: Style,
    pub name: String,
    /// Without the receiver.
    pub params: Vec<String>,
    pub required: usize,
    /// Empty for a binding that the reference need not list.
    pub doc: String,
    /// The game's TOML declares it.
    pub declared: bool,
    pub run: Run,
}

/// A signature, its description and its code. A signature is `name`, `name = value` or
/// `name(param, optional?)`, and `args…` stands for up to six more.
type Native = (&'static str, &'static str, fn(&mut Flow, Args) -> Res<Value>);

impl Binding {
    fn new(
        on: On,
        signature: &str,
        doc: &str,
        run: impl Fn(&mut Flow, Args) -> Res<Value> + Send + Sync + 'static,
    ) -> Self {
        let (style, name, params) = match (signature.split_once('('), signature.split_once(" = ")) {
            (Some((name, params)), _) => (Style::Call, name, params.trim_end_matches(')')),
            (None, Some((name, value))) => (Style::Setter, name, value),
            (None, None) => (Style::Property, signature, ""),
        };
        let listed = || params.split(", ").filter(|param| !param.is_empty());
        let required = listed().filter(|param| !param.ends_with(['?', '…'])).count();
        let params = listed().flat_map(|param| {
            std::iter::repeat_n(
                param.trim_end_matches('?').to_owned(),
                if param.ends_with('…') { 6 } else { 1 },
            )
        });
        Self {
            on,
            style,
            name: name.to_owned(),
            params: params.collect(),
            required,
            doc: doc.to_owned(),
            declared: false,
            run: Arc::new(run),
        }
    }
}

/// The engine's own bindings, then those for the game's zones, variables, verbs and the rest.
pub(crate) fn bindings(defs: &Defs) -> Vec<Binding> {
    let tables: [(On, &[Native]); 17] = [
        (On::Free, skills::FREE),
        (On::Skill, skills::SKILL),
        (On::Seat, seats::SEAT),
        (On::Seat, answers::ASKING),
        (On::Seats, seats::SEATS),
        (On::Seats, answers::ASKING_MANY),
        (On::Card, cards::CARD),
        (On::Cards, cards::CARDS),
        (On::Combination, cards::COMBINATION),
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
        natives.iter().map(move |native| Binding::new(on, native.0, native.1, native.2))
    });
    let mut all: Vec<Binding> = natives.collect();
    for &(signature, doc, run) in cards::MOVING {
        all.extend([
            Binding::new(On::Cards, signature, doc, run),
            Binding::new(On::Card, signature, "", run),
        ]);
    }
    all.extend(forms::bindings());
    all.extend(game::universal());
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
        Card { face: Face::default(), real: smallvec::smallvec![id], made: false, skill: None }
    } else {
        flow.table.card(id)
    }
}

/// The arguments of a call, the receiver first.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub values: &'a [Value],
    pub binding: &'a Binding,
}

macro_rules! accessors {
    ($($name:ident -> $ty:ty, $wanted:literal, $pattern:pat => $value:expr;)*) => {$(
        fn $name(self, index: usize) -> Res<$ty> {
            match self.get(index) {
                $pattern => Ok($value),
                _ => self.wrong(index, $wanted),
            }
        }
    )*};
}

impl<'a> Args<'a> {
    fn get(self, index: usize) -> &'a Value {
        self.values.get(index).unwrap_or(&Value::None)
    }

    fn has(self, index: usize) -> bool {
        *self.get(index) != Value::None
    }

    fn wrong<T>(self, index: usize, wanted: &str) -> Res<T> {
        let (binding, given) = (self.binding, self.get(index).noun());
        let param = index
            .checked_sub(usize::from(binding.on != On::Free))
            .and_then(|index| binding.params.get(index));
        Err(Problem::new(match param {
            Some(param) if binding.style == Style::Call => {
                format!("`{}` wants {wanted} for `{param}`, not {given}", binding.name)
            }
            _ => format!("`{}` wants {wanted}, not {given}", binding.name),
        })
        .into())
    }

    accessors! {
        int -> i64, "a number", Value::Int(number) => *number;
        count -> usize, "a number", Value::Int(number) => (*number).clamp(0, i32::MAX.into()) as usize;
        text -> &'a Str, "text", Value::Text(text) => text;
        seat -> Seat, "a seat", Value::Seat(seat) => *seat;
        card -> Option<&'a Card>, "a card", Value::Card(card) => card.as_ref();
        event -> FrameId, "an event", Value::Event(event) => *event;
        picked -> &'a Arc<Picked>, "an answer", Value::Picked(picked) => picked;
        play -> &'a Arc<Play>, "a combination", Value::Play(play) => play;
        list -> &'a [Value], "an array", Value::List(items) => items;
        function -> &'a Handler, "a closure such as `|x| …`", Value::Handler(handler) => handler;
        place -> Place, "a zone such as `me.hand` or `table.discard`", Value::Cards(Cards { place: Some(place), .. }) => *place;
    }

    /// A closure that will be given these arguments.
    fn handler(self, index: usize, params: &[&str]) -> Res<Handler> {
        let handler = self.function(index)?;
        super::link::too_many(handler, params, "this closure")
            .map_or_else(|| Ok(handler.clone()), |problem| Err(problem.into()))
    }

    /// Cards, a card, or an array of either.
    fn cards(self, index: usize) -> Res<Cards> {
        fn gather(value: &Value, cards: &mut Cards, seen: &mut CardSet) -> Option<()> {
            let ids: &[CardId] = match value {
                Value::List(items) => return items.iter().try_for_each(|item| gather(item, cards, seen)),
                Value::Card(card) => card.as_ref().map_or(&[], |card| &card.real),
                Value::Cards(more) => &more.ids,
                Value::Play(play) => &play.cards,
                _ => return None,
            };
            cards.ids.extend(ids.iter().copied().filter(|&id| seen.insert(id)));
            Some(())
        }
        if let Value::Cards(cards) = self.get(index) {
            return Ok(cards.clone());
        }
        let mut cards = Cards::default();
        gather(self.get(index), &mut cards, &mut CardSet::new(&[]))
            .map_or_else(|| self.wrong(index, "cards"), |()| Ok(cards))
    }

    /// Cards that are to go somewhere. One that is made of none cannot. That is no mistake for a
    /// card that has been played, and so is in an event or has come from a conversion.
    fn movable(self, flow: &Flow, index: usize, to: Place) -> Res<CardIds> {
        let mut lost = None;
        self.get(index).walk(&mut |value| {
            if let Value::Card(Some(card)) = value
                && card.real.is_empty()
                && !flow.is_played(card)
            {
                lost = Some(card.face.kind);
            }
        });
        match lost.filter(|_| to.zone != core::DISCARD && !flow.defs().semantics.drops_made_cards()) {
            Some(kind) => {
                let id = flow.defs().kinds.name(kind);
                let problem = Problem::new(format!(
                    "this `{id}` is made of no physical card, so it cannot be put in a zone"
                ));
                Err(problem
                    .help(format!(
                        "give `{id}` some `copies`, and move one of those: `table.find(\"{id}\").first`"
                    ))
                    .into())
            }
            None => Ok(self.cards(index)?.ids),
        }
    }

    /// Seats, a seat, or an array of seats.
    fn seats(self, index: usize) -> Res<Seats> {
        match Type::Seats.admit("", self.get(index).clone()) {
            Ok(Value::Seats(seats)) if self.has(index) => Ok(seats),
            _ => self.wrong(index, "seats"),
        }
    }

    /// What is in square brackets. Rhai also tries them for a property that it does not know.
    fn index(self) -> Res<usize> {
        match self.get(1) {
            Value::Text(name) => {
                Err(Problem::new(format!("{} has no property `{name}`", self.binding.on.type_name())).into())
            }
            _ => self.int(1).map(|index| index as usize),
        }
    }

    fn pattern(self, flow: &Flow, index: usize) -> Res<Arc<Pattern>> {
        flow.pattern(self.text(index)?)
    }

    fn skill(self, flow: &Flow, index: usize) -> Res<SkillId> {
        Ok(flow.defs().skills.need("skill", self.text(index)?)?)
    }

    fn period(self, index: usize) -> Res<Lifetime> {
        if self.has(index) { Ok(Lifetime::parse(self.text(index)?)?) } else { Ok(Lifetime::Game) }
    }

    /// One word, or an array of them.
    fn words(self, index: usize) -> Res<Vec<Str>> {
        let word = |value: &Value| if let Value::Text(word) = value { Some(word.clone()) } else { None };
        let words = match self.get(index) {
            Value::List(items) => items.iter().map(word).collect(),
            other => word(other).map(|word| vec![word]),
        };
        words.map_or_else(|| self.wrong(index, "a word or an array of words"), Ok)
    }

    /// A text's key, or `text(…)`.
    fn prompt(self, index: usize) -> Res<Arc<Message>> {
        Args { values: &self.values[..self.values.len().min(index + 1)], ..self }.unweighed(index)
    }

    /// A text's key with the rest of the arguments, or `text(…)`.
    fn message(self, flow: &mut Flow, index: usize) -> Res<Arc<Message>> {
        self.weigh_message(flow, index)?;
        self.unweighed(index)
    }

    fn unweighed(self, index: usize) -> Res<Arc<Message>> {
        match self.get(index) {
            Value::Message(message) => Ok(message.clone()),
            Value::Text(key) => {
                Ok(Arc::new(Message { key: key.clone(), args: self.values[index + 1..].to_vec() }))
            }
            _ => self.wrong(index, "text"),
        }
    }

    /// Checks the arguments of a message and charges for its size, without making it.
    fn weigh_message(self, flow: &mut Flow, index: usize) -> Res<()> {
        let (key, args) = match self.get(index) {
            Value::Message(message) => (&message.key, &message.args[..]),
            Value::Text(key) => (key, &self.values[index + 1..]),
            _ => return self.wrong(index, "text"),
        };
        let mut things = 0;
        args.iter().for_each(|arg| arg.walk(&mut |_| things += 1));
        if things > 1000 {
            return Err(Problem::new("this text has more than 1000 things in it").into());
        }
        let size = flow.defs().size_of_message(key, args);
        if size > limits::MESSAGE_BYTES {
            return Err(Problem::new(format!(
                "this text would be longer than the limit of {} bytes",
                limits::MESSAGE_BYTES
            ))
            .into());
        }
        flow.charge_size(size);
        Ok(())
    }

    /// A form, a bare verb, or an array of either.
    fn forms(self, index: usize) -> Res<smallvec::SmallVec<[Arc<Form>; 2]>> {
        forms::read(self.get(index)).map_or_else(
            || self.wrong(index, "a form such as `pick().cards(1)`, a verb, or an array of them"),
            Ok,
        )
    }
}
