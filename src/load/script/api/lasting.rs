//! What lasts for a while, the state of skills, and the history.

use super::{Args, Native};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{Among, Burden, Effect, Lifetime, Message, Seat, TimingId, Type, Value};
use crate::model::diag::{Problem, words};

fn impose(flow: &mut Flow, args: Args, condition: Burden, until: usize) -> Res<Value> {
    flow.apply(Effect::Impose { seat: args.seat(0)?, condition, until: args.until(flow, until)? })
}

fn among(flow: &Flow, args: Args, timing: TimingId, index: usize) -> Res<Among> {
    let defs = flow.defs();
    let seats = defs.events[defs.timings[timing].event].fields.items().filter(|slot| slot.ty == Type::Seat);
    match args.get(index) {
        Value::None => Ok(Among::All),
        Value::Seat(seat) if seats.count() > 1 => Ok(Among::Seat(*seat)),
        Value::Seat(_) => fault(words::query_has_no_such_field(defs.timings.name(timing))),
        Value::Text(word) => Ok(defs.among(timing, word)?),
        _ => args.wrong(index, "a pattern, a seat or a word"),
    }
}

fn verdict(flow: &mut Flow, args: Args, value: bool) -> Res<Value> {
    let timing = flow.defs().query_of_kind(args.text(1)?, true)?;
    impose(flow, args, Burden::Verdict { timing, value, among: among(flow, args, timing, 3)? }, 2)
}

fn history(flow: &mut Flow, args: Args, about: Option<Seat>) -> Res<Value> {
    let timing = flow.defs().timing(args.text(1)?, false)?;
    let events = flow.history(timing, Lifetime::parse(args.text(2)?)?, about)?;
    if !args.has(3) {
        return Ok(events.into_iter().map(Value::Event).collect::<Vec<_>>().into());
    }
    let (pattern, defs) = (args.pattern(flow, 3)?, flow.defs());
    let fields = &defs.events[defs.timings[timing].event].fields;
    let Some(field) = fields.find("card").filter(|&field| fields[field].ty == Type::Card) else {
        return fault(words::timing_has_no_card(defs.timings.name(timing)));
    };
    let mut fitting = Vec::new();
    for event in events {
        if let Value::Card(Some(card)) = flow.read_of(event, &flow.frame(event)?.fields[field])
            && pattern.matches(flow.read_card(&card)?, None)
        {
            fitting.push(Value::Event(event));
        }
    }
    Ok(fitting.into())
}

pub(super) const SEAT: &[Native] = &[
    (
        sig!(history(timing: TimingId, period: Period, card?: Pattern) -> Array),
        "An array of the events about it at a timing, in this phase, turn, round, stage or game; perhaps only those whose `card` fits. They are copies, so none equals an event in progress.",
        |f, a| history(f, a, Some(a.seat(0)?)),
    ),
    (
        sig!(next_time(timing: TimingId) -> Array),
        "As an `until` for any seat: until this timing has next been heard about this one, or a turn ends with this one out.",
        |f, a| {
            f.defs().timing(a.text(1)?, false)?;
            Ok(vec![a.get(1).clone(), a.get(0).clone()].into())
        },
    ),
    (
        sig!(acts boost(query: TimingId, amount: Int, until: Until, among?: Any)),
        "Adds to a query about it for a while. `among` narrows that to another seat, to a skill, or to cards that fit a pattern. One that names a zone also takes in what is made of such cards.",
        |f, a| {
            let timing = f.defs().query_of_kind(a.text(1)?, false)?;
            impose(f, a, Burden::Boost { timing, amount: a.int(2)?, among: among(f, a, timing, 4)? }, 3)
        },
    ),
    (
        sig!(acts forbid(query: TimingId, until: Until, among?: Any)),
        "Makes a query about it false, in the same way.",
        |f, a| verdict(f, a, false),
    ),
    (
        sig!(acts allow(query: TimingId, until: Until, among?: Any)),
        "Makes a query about it true, in the same way.",
        |f, a| verdict(f, a, true),
    ),
    (
        sig!(granted(skill: SkillId) -> Array),
        "An array of the value of each grant of a skill or a lasting effect that it has now, the earliest first.",
        |f, a| {
            let (seat, skill) = (a.seat(0)?, a.skill(f, 1)?);
            let grants =
                f.table.book.grants.iter().filter(|grant| (grant.seat, grant.skill) == (seat, skill));
            Ok(grants.map(|grant| f.read_value(&grant.value)).collect::<Vec<_>>().into())
        },
    ),
    (sig!(acts restore(skill: SkillId)), "Counts a skill that has a limit as unused.", |f, a| {
        f.apply(Effect::Restore { seat: a.seat(0)?, skill: a.skill(f, 1)? })
    }),
    (
        sig!(acts reword(skill: SkillId, text: Text)),
        "Shows one of the `[text]`s as what its skill does now, or with `\"\"` the usual one.",
        |f, a| {
            let (text, texts) = (a.text(2)?, &f.defs().texts);
            if !text.is_empty() && texts.find(text).is_none() {
                return Err(Problem::unknown("text", text, texts.names()).into());
            }
            f.apply(Effect::Reword { seat: a.seat(0)?, skill: a.skill(f, 1)?, text: text.clone() })
        },
    ),
    (
        sig!(skill_side(skill: SkillId) -> Int),
        "1 or 2: the side that a skill which `alternates` shows now.",
        |f, a| {
            let state = f.table.book.state(a.seat(0)?, a.skill(f, 1)?);
            Ok((1 + i64::from(state.is_some_and(|state| state.flipped))).into())
        },
    ),
    (sig!(acts open_hand(until: Until)), "Lets everyone see its hand for a while, new cards too.", |f, a| {
        impose(f, a, Burden::OpenHand, 1)
    }),
    (
        sig!(acts hand_control_to(other: Seat, until: Until)),
        "Has another seat answer its questions, and see its cards, for a while.",
        |f, a| {
            let (seat, by) = (a.seat(0)?, a.seat(1)?);
            f.announce(|| Message::new("engine.takes_control", [by.into(), seat.into()]))?;
            impose(f, a, Burden::Controlled { by }, 2)
        },
    ),
    (
        sig!(acts keep_turns(until: Until)),
        "Lets its turns come round while it is not `alive`, so that a rule can bring it back at `before_turn`.",
        |f, a| impose(f, a, Burden::KeepsTurns, 1),
    ),
    (
        sig!(acts swap_places(other: Seat)),
        "Changes places with another seat in the order of play. Each keeps its number and all that it has.",
        |f, a| {
            let (seat, other) = (a.seat(0)?, a.seat(1)?);
            f.apply(Effect::SwapPlaces { seat, other })?;
            f.announce(|| Message::new("engine.swaps_places", [seat.into(), other.into()])).map(Value::from)
        },
    ),
];

pub(super) const EVENT: &[Native] = &[
    (sig!(during_phase: Text), "The id of the phase in which it happened, or `\"\"`.", |f, a| {
        let phase = f.table.history.get(a.event(0)?).map_or(f.table.cursor.phase, |past| past.phase);
        Ok(phase.map_or("".into(), |phase| f.defs().phases.name(phase).into()))
    }),
    (
        sig!(had_mark(var: Text) -> Cards),
        "For a move: those of its cards that had this `until_moved` variable.",
        |f, a| {
            let (event, var) = (a.event(0)?, f.defs().vars.need("variable", a.text(1)?)?);
            let marked = f.frame(event)?.marks.iter().filter(|mark| mark.1 == var).map(|mark| mark.0);
            if f.mode.viewer().is_some() && f.defs().vars[var].visible != crate::model::defs::Visibility::All
            {
                return f.hidden(words::verbatim(format!("`{}`", a.text(1)?)));
            }
            Ok(f.read_of(event, &Value::Cards(marked.collect())))
        },
    ),
];

pub(super) const TABLE: &[Native] = &[(
    sig!(history(timing: TimingId, period: Period, card?: Pattern) -> Array),
    "Like `seat.history`, for the events about any seat.",
    |f, a| history(f, a, None),
)];

pub(super) const FREE: &[Native] = &[
    (
        sig!(is_modified(query: EventId) -> Bool),
        "Whether anything in play may modify a query, to spare asking it about each seat or card.",
        |f, a| {
            let query = f.defs().events.need("event", a.text(0)?)?;
            Ok((f.mode.viewer().is_some() || f.is_modified(query)).into())
        },
    ),
    (
        sig!(acts extra_phase(phase: PhaseId)),
        "Adds a whole phase to this turn, straight after the one in progress, or at `turn_start` before the first.",
        |f, a| {
            let phase = f.defs().phases.need("phase", a.text(0)?)?;
            if f.defs().phases[phase].stage != f.table.cursor.stage {
                return fault(words::phase_of_other_stage(a.text(0)?));
            }
            f.apply(Effect::ExtraPhase { phase })
        },
    ),
    (
        sig!(acts abandon_turn()),
        "Ends the turn at once. All that is in progress is left undone, apart from the `cleanup` of verbs.",
        |f, _| f.apply(Effect::Abandon),
    ),
];
