//! Asking, the answers that come back, and the question as a bot sees it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Args, Native, card_of};
use crate::engine::{Ask, Flow, Reach, Res};
use crate::model::defs::{Answer, CardIds, Cards, Form, Id, PASS, Picked, Seat, Value, copy_of};

fn ask(flow: &mut Flow, args: Args, may_pass: bool, main: bool) -> Res<Value> {
    let mut ask =
        Ask { seat: args.seat(0)?, prompt: args.prompt(1)?, forms: SmallVec::new(), may_pass, main };
    match args.get(2) {
        // A plain yes is the name of the skill that asks.
        Value::None => {
            ask.forms.push(Arc::new(Form::new(flow.running_part().map_or("yes", |part| &part.form.verb))))
        }
        Value::Form(form) => ask.forms.push(form.clone()),
        Value::List(both)
            if let [Value::Form(form), Value::Text(word)] = &both[..]
                && word == PASS =>
        {
            ask.forms.push(form.clone());
            ask.may_pass = true;
        }
        _ => ask.forms = args.forms(2)?,
    }
    Ok(flow.ask(&ask)?.into())
}

pub(super) const ASKING: &[Native] = &[
    (
        sig!(acts ask(prompt: Message, forms: Forms) -> Answer),
        "Asks for an answer in one of the forms. A seat that has none is not asked, and has passed.",
        |f, a| ask(f, a, false, false),
    ),
    (
        sig!(acts may(prompt: Message, forms?: Forms) -> Answer),
        "Like `ask`, but the seat may pass. With no form, yes is the id of the running skill.",
        |f, a| ask(f, a, true, false),
    ),
    (
        sig!(acts act(prompt: Message, forms: Forms) -> Answer),
        "Asks for the main action, offering the seat's action skills too. After one of those, the phase's function starts again.",
        |f, a| ask(f, a, false, true),
    ),
];

fn asks(flow: &mut Flow, args: Args, may_pass: bool) -> Res<Vec<Ask>> {
    let prompt = args.prompt(1)?;
    let shared = if let Value::Handler(_) = args.get(2) { None } else { Some(args.forms(2)?) };
    let mut one = |seat: Seat| {
        let forms = match &shared {
            Some(forms) => forms.clone(),
            None => {
                let forms = flow.purely(|flow| flow.call(args.function(2)?, &[seat.into()]))?;
                args.with(&[&Value::None, &Value::None, &forms]).forms(2)?
            }
        };
        Ok(Ask { seat, prompt: prompt.clone(), forms, may_pass, main: false })
    };
    args.seats(0)?.into_iter().map(&mut one).collect()
}

pub(super) const ASKING_MANY: &[Native] = &[
    (
        sig!(acts ask_all(prompt: Message, forms: Forms) -> Array),
        "Asks them all at once, in secret, and gives an array of answers. `forms` may be a closure of the seat.",
        |f, a| {
            let asks = asks(f, a, false)?;
            Ok(f.ask_all(&asks)?.into_iter().map(Value::from).collect::<Vec<_>>().into())
        },
    ),
    (
        sig!(acts ask_first(prompt: Message, forms: Forms) -> Answer),
        "Lets them all respond or pass, and gives the answer of the first in order that responds.",
        |f, a| {
            let asks = asks(f, a, true)?;
            Ok(f.ask_first(&asks)?.into())
        },
    ),
];

pub(super) const ANSWER: &[Native] = &[
    (sig!(passed: Bool), "Whether the seat passed. Everything else is then empty.", |_, a| {
        Ok(a.picked(0)?.answer.is_pass().into())
    }),
    (sig!(seat: Seat), "Who answered.", |_, a| Ok(a.picked(0)?.seat.into())),
    (sig!(verb: Text), "Its first word.", |_, a| Ok((&a.picked(0)?.answer.verb).into())),
    (sig!(cards: Cards), "The physical cards that were picked.", |_, a| {
        Ok(Cards { ids: CardIds::from_slice(&a.picked(0)?.answer.cards), place: None }.into())
    }),
    (
        sig!(card: Card),
        "The card that is played, converted or not; otherwise the first one picked.",
        |f, a| {
            let picked = a.picked(0)?;
            Ok(picked
                .card
                .clone()
                .or_else(|| picked.answer.cards.first().map(|&card| card_of(f, card)))
                .into())
        },
    ),
    (sig!(group(name: Text) -> Cards), "After `arrange`: the cards of one group, in order.", |_, a| {
        let (picked, name) = (a.picked(0)?, a.text(1)?);
        let groups = picked.form.iter().flat_map(|form| &form.cards).flat_map(|slot| &slot.groups);
        let group = groups.clone().position(|group| group == name);
        if group.is_none() && !picked.answer.is_pass() {
            return Err(crate::model::diag::Problem::unknown("group", name, groups).into());
        }
        let cards = picked
            .answer
            .cards
            .iter()
            .zip(&picked.answer.groups)
            .filter(|(_, at)| Some(**at as usize) == group);
        Ok(Value::Cards(cards.map(|(card, _)| *card).collect()))
    }),
    (sig!(combination: Any), "The combination that the cards make, or `()`.", |_, a| {
        Ok(a.picked(0)?.play.clone().map_or(Value::None, Value::Play))
    }),
    (sig!(seats: Seats), "The seats that were picked, in order.", |_, a| {
        Ok(copy_of(&a.picked(0)?.answer.seats).into())
    }),
    (sig!(target: Seat), "The first of them, or `nobody`.", |_, a| {
        Ok(a.picked(0)?.answer.seats.first().copied().unwrap_or(Seat::NOBODY).into())
    }),
    (sig!(option: Text), "The word that was picked, or `\"\"`.", |_, a| {
        Ok(a.picked(0)?.answer.option.as_deref().unwrap_or("").into())
    }),
    (sig!(number: Int), "The number that was picked, or 0.", |_, a| {
        Ok(a.picked(0)?.answer.number.unwrap_or(0).into())
    }),
    (sig!(skill: Text), "The id of the skill that it uses, or `\"\"`.", |f, a| {
        Ok(a.picked(0)?
            .part
            .map_or("".into(), |part| f.defs().skills.name(f.program.logic.parts[part.index()].skill).into()))
    }),
    (sig!(event: Any), "The event that the question is about, or `()`.", |_, a| {
        Ok(a.picked(0)?.event.map_or(Value::None, Value::Event))
    }),
    (sig!(hinted() -> Any), "For a bot: the score from the `hint` of its skill or form, or `()`.", |f, a| {
        f.hint(&*f.thought()?, a.picked(0)?)
    }),
    (
        sig!(trial() -> Any),
        "For a bot: the game's evaluation after giving it, averaged over a few forks, or `()` inside a fork.",
        |f, a| Ok(f.trial(a.picked(0)?, Reach::default())?.map_or(Value::None, Value::Int)),
    ),
];

/// The answers worth weighing, apart from passing, with one verb or with any.
fn shortlist(flow: &mut Flow, verb: &Value) -> Res<Vec<Arc<Picked>>> {
    let (question, mut list) = (flow.thought()?, Vec::new());
    for (index, _) in question
        .for_bots()
        .filter(|(_, offer)| !matches!(verb, Value::Text(verb) if *verb != offer.form.verb))
    {
        list.extend(flow.shortlist(&question, index)?);
    }
    Ok(list)
}

fn pass(flow: &Flow) -> Res<Option<Arc<Picked>>> {
    let question = flow.thought()?;
    Ok(question.may_pass.then(|| question.pass()))
}

fn best(flow: &mut Flow, args: Args) -> Res<Value> {
    let score = args.function(1)?;
    let mut best = pass(flow)?.map(|pass| (0, pass));
    for picked in shortlist(flow, &Value::None)? {
        let points = super::game::measure(flow, score, Value::Picked(picked.clone()))?;
        if flow.observers.is_tracing() {
            let text = flow.write_answer(&picked.answer);
            flow.trace(None, |_| crate::model::diag::words::trace_weighs(picked.seat, text, points));
        }
        best = best.filter(|best| best.0 >= points).or(Some((points, picked)));
    }
    Ok(best.map_or(Value::None, |best| Value::Picked(best.1)))
}

pub(super) const LATER_ANSWER: &[Native] = &[
    (
        sig!(trial_over(turns: Int) -> Any),
        "Like `trial`, but each fork plays on until so many turns have ended. 1 is the rest of this turn.",
        |f, a| far_trial(f, a.picked(0)?, a.int(1)?, false),
    ),
    (
        sig!(quiet_trial_over(turns: Int) -> Any),
        "Like `trial_over`, but the other seats take no main actions, which leaves far less to chance.",
        |f, a| far_trial(f, a.picked(0)?, a.int(1)?, true),
    ),
    (
        sig!(times_chosen() -> Int),
        "How often its seat has already chosen this part of this skill in this step, as in a loop.",
        |f, a| {
            let picked = a.picked(0)?;
            Ok((picked.part.map_or(0, |part| f.tape.times_chosen(picked.seat, part)) as i64).into())
        },
    ),
];

fn far_trial(flow: &mut Flow, picked: &Picked, turns: i64, is_quiet: bool) -> Res<Value> {
    let reach = Reach { turns: turns.try_into().unwrap_or(0), is_quiet };
    Ok(flow.trial(picked, reach)?.map_or(Value::None, Value::Int))
}

pub(super) const LATER_QUESTION: &[Native] = &[(
    sig!(roll(least: Int, most: Int) -> Int),
    "A random number for the bot. It gets the same ones whenever it is at this question.",
    |f, a| {
        let (least, most) = (a.int(1)?, a.int(2)?);
        if most < least {
            return crate::engine::fault(crate::model::diag::words::empty_range(least, most));
        }
        Ok(f.roll(least, most)?.into())
    },
)];

pub(super) const QUESTION: &[Native] = &[
    (sig!(prompt: Text), "The key of its text.", |f, _| Ok((&f.thought()?.prompt.key).into())),
    (sig!(about: Array), "An array of the things in its text.", |f, _| {
        Ok(f.read_value(&f.thought()?.prompt.args.clone().into()))
    }),
    (sig!(main: Bool), "Whether it is a main action.", |f, _| Ok(f.thought()?.main.into())),
    (sig!(event: Any), "The event that it is about, or `()`.", |f, _| {
        Ok(f.thought()?.event.map_or(Value::None, Value::Event))
    }),
    (sig!(skill: Text), "The id of the skill that asks it, or `\"\"`.", |f, _| {
        Ok(f.thought()?.asker.map_or("".into(), |skill| f.defs().skills.name(skill).into()))
    }),
    (sig!(pass: Any), "The answer `pass`, or `()` if that is not legal.", |f, _| {
        Ok(pass(f)?.map_or(Value::None, Value::from))
    }),
    (sig!(choices: Cards), "The cards that may be picked by name.", |f, _| {
        let question = f.thought()?;
        let mut cards: Vec<_> = question.viable().flat_map(|(_, offer)| offer.open.clone()).collect();
        cards.sort_unstable();
        cards.dedup();
        Ok(Value::Cards(cards.into_iter().collect()))
    }),
    (
        sig!(answers(verb?: Text) -> Array),
        "An array of its answers apart from passing: all of a few, or a shortlist of very many.",
        |f, a| Ok(shortlist(f, a.get(1))?.into_iter().map(Value::from).collect::<Vec<_>>().into()),
    ),
    (
        sig!(best(measure: Function) -> Any),
        "The one of `answers()` that a closure scores highest. Passing scores 0 and wins ties.",
        best,
    ),
    (
        sig!(answer(line: Text, cards?: Cards, seats?: Seats) -> Any),
        "The answer that a line such as `\"bid 2\"` means, or a verb with these cards and seats; `()` if it is not legal.",
        |f, a| {
            let (question, line) = (f.thought()?, a.text(1)?);
            let picked = if a.values.len() == 2 {
                f.read_answer(&question, line)?.ok()
            } else {
                let seats = if a.has(3) { a.seats(3)? } else { Default::default() };
                f.validate(
                    &question,
                    &Answer { cards: a.cards(2)?.ids.into_iter().collect(), seats, ..Answer::new(line) },
                )?
                .ok()
            };
            Ok(picked.map_or(Value::None, Value::from))
        },
    ),
];
