//! The order of the cards, and the combinations and melds that they make.

use std::sync::Arc;

use super::cards::{measure_each, physical};
use super::{Args, Native};
use crate::engine::{Flow, Res, fault};
use crate::model::combo::{self, BEST_OF, HAND, Move, Subset};
use crate::model::defs::{CardId, CardIds, Cards, Effect, OrderChange, Pattern, Play, Suit, Value, Written};
use crate::model::diag::{Problem, words};

fn written(flow: &Flow, args: Args) -> Res<Written> {
    let pattern = args.pattern(flow, 0)?;
    if pattern.reads().0 {
        return fault(words::order_by_zone(&args.binding.name));
    }
    Ok(Written { text: args.text(0)?.clone(), pattern })
}

fn count_as(flow: &mut Flow, args: Args) -> Res<Value> {
    let word = args.text(1)?;
    let suit = if word == Suit::Trump.id() { Some(Suit::Trump) } else { Suit::named(word) };
    let rank = flow.defs().ranks.parse(word);
    if suit.is_none() && rank.is_none() {
        let suits = Suit::ALL.into_iter().chain([Suit::Trump]).map(Suit::id);
        return Err(Problem::unknown("suit or rank", word, suits).into());
    }
    let change = OrderChange::CountAs { pattern: written(flow, args)?, word: word.clone(), suit, rank };
    flow.apply(Effect::Order { change })
}

pub(super) const ORDER: &[Native] = &[
    (
        sig!(acts promote(pattern: Pattern)),
        "Lifts the cards that fit above all the others. They keep their order among themselves.",
        |f, a| f.apply(Effect::Order { change: OrderChange::Promote { pattern: written(f, a)? } }),
    ),
    (
        sig!(acts count_as(pattern: Pattern, word: Text)),
        "Makes the cards that fit count as a suit, as `\"trump\"` or as a rank, wherever they are.",
        count_as,
    ),
    (
        sig!(acts make_wild(pattern: Pattern)),
        "Makes the cards that fit the wild ones, and marks them so. With `\"\"`, there are none.",
        |f, a| f.apply(Effect::Order { change: OrderChange::Wild { pattern: written(f, a)? } }),
    ),
    (sig!(acts reset_order()), "Undoes every `promote`, `count_as` and `make_wild`.", |f, _| {
        f.apply(Effect::Order { change: OrderChange::Reset })
    }),
];

pub(super) const LATER_CARD: &[Native] =
    &[(sig!(is_wild: Bool), "Whether `make_wild` has made it wild.", |f, a| {
        let Some(card) = physical(a)? else { return Ok(false.into()) };
        f.read_face(card)?;
        Ok(f.table.is_wild(card, None).into())
    })];

/// Makes sure that the reader may see the cards, and that the matcher can take them.
fn check_combinable(flow: &Flow, cards: &[CardId]) -> Res<()> {
    cards.iter().try_for_each(|&card| flow.read_face(card).map(drop))?;
    if cards.len() > HAND { fault(words::too_many_to_combine(HAND)) } else { Ok(()) }
}

/// The cards, and the pattern of the wild ones.
fn combinable(flow: &Flow, args: Args, wild: usize) -> Res<(Cards, Option<Arc<Pattern>>)> {
    let cards = args.cards(0)?;
    check_combinable(flow, &cards.ids)?;
    Ok((cards, super::forms::wild(flow, args, wild)?))
}

fn plays(flow: &Flow, cards: &[CardId], moves: &[Move]) -> Value {
    let play = |found| Value::Play(Arc::new(flow.table.play_among(cards, found)));
    moves.iter().map(play).collect::<Vec<_>>().into()
}

pub(super) const CARDS: &[Native] = &[
    (
        sig!(combination(wild?: Pattern) -> Any),
        "The strongest combination that they make all together, or `()`.",
        |f, a| {
            let ((cards, wild), shapes) = (combinable(f, a, 1)?, f.table.shapes());
            let readings = f.table.combo_hand(&cards.ids, wild.as_deref()).readings();
            let strongest = readings.into_iter().max_by_key(|&reading| shapes.strength(reading));
            Ok(strongest
                .map_or(Value::None, |reading| Value::Play(Arc::new(shapes.play(reading, cards.ids)))))
        },
    ),
    (
        sig!(combinations(to_beat?: Combination, wild?: Pattern) -> Array),
        "An array of every distinct combination among them, or of those that beat one.",
        |f, a| {
            let (cards, wild) = combinable(f, a, 2)?;
            let to_beat = if a.has(1) { Some(a.play(1)?.reading) } else { None };
            let moves = f.table.combo_hand(&cards.ids, wild.as_deref()).moves(to_beat);
            f.charge_size(4 * moves.len());
            Ok(plays(f, &cards.ids, &moves))
        },
    ),
    (
        sig!(plan(wild?: Pattern) -> Array),
        "An array of as few combinations as can be found that use up these cards.",
        |f, a| {
            let (cards, wild) = combinable(f, a, 1)?;
            f.charge_size(cards.ids.len().pow(2));
            Ok(plays(f, &cards.ids, &f.table.combo_hand(&cards.ids, wild.as_deref()).plan()))
        },
    ),
];

fn need_shapes(flow: &Flow) -> Res<()> {
    if flow.defs().shapes.shapes.len() == 0 { fault(words::no_shapes()) } else { Ok(()) }
}

fn best_of(flow: &mut Flow, args: Args) -> Res<Value> {
    let (cards, count) = (args.card_set(0)?, args.count(1)?);
    need_shapes(flow)?;
    check_combinable(flow, cards)?;
    if !(1..=BEST_OF).contains(&count) {
        return fault(words::best_of_too_many(BEST_OF));
    }
    flow.charge_size(cards.len().pow(2));
    let table = &flow.table;
    let Some((found, tie_break)) = table.combo_hand(cards, None).best_of(count) else {
        return Ok(Value::None);
    };
    let mut play = Play { tie_break, ..table.play_among(cards, &found) };
    let level = |card: CardId| table.level(table.face(card));
    let all = play.cards.clone();
    let equals = |card: CardId| all.iter().filter(|&&other| level(other) == level(card)).count();
    play.cards.sort_by_cached_key(|&card| std::cmp::Reverse((equals(card), level(card))));
    Ok(Value::Play(Arc::new(play)))
}

/// The cards together with those of the melds that they may be added to, and the best melds of those.
fn meld(flow: &mut Flow, args: Args) -> Res<(CardIds, Vec<Move>)> {
    need_shapes(flow)?;
    let (mut cards, mut costs) = (CardIds::new(), Vec::new());
    measure_each(flow, args, |cost, card| {
        cards.push(card);
        costs.push(cost);
    })?;
    let mut ends = vec![cards.len()];
    for meld in if args.has(2) { args.list(2)? } else { &[] } {
        cards.extend(args.with(&[meld]).cards(0).or_else(|_| args.wrong(2, "an array of melds"))?.ids);
        ends.push(cards.len());
    }
    check_combinable(flow, &cards)?;
    let laid: Vec<Subset> =
        ends.windows(2).map(|ends| (ends[0]..ends[1]).map(|index| 1 << index).sum()).collect();
    let Some((melds, steps)) = flow.table.combo_hand(&cards, None).melds(&costs, &laid) else {
        return fault(words::too_many_melds());
    };
    flow.charge_size(cards.len() + steps);
    Ok((cards, melds))
}

pub(super) const LATER_CARDS: &[Native] = &[
    (
        sig!(best_of(count: Int) -> Any),
        "The best combination of at most so many of them, made up to that number with the highest of the rest; or `()`.",
        best_of,
    ),
    (
        sig!(best_melds(attribute: Measure, onto?: Array) -> Array),
        "An array of the combinations that leave the least, measured as for `sum`. They may add to the melds of `onto`.",
        |f, a| meld(f, a).map(|(cards, melds)| plays(f, &cards, &melds)),
    ),
    (
        sig!(unmelded(attribute: Measure, onto?: Array) -> Cards),
        "The cards that `best_melds` leaves.",
        |f, a| {
            let (cards, melds) = meld(f, a)?;
            let used: Subset = melds.iter().map(|meld| meld.cards).sum();
            let own = cards.into_iter().take(a.card_set(0)?.len()).enumerate();
            Ok(Value::Cards(own.filter(|(index, _)| used >> index & 1 == 0).map(|(_, card)| card).collect()))
        },
    ),
];

pub(super) const COMBINATION: &[Native] = &[
    (sig!(exists: Bool), "True. On `()` it is false.", |_, _| Ok(true.into())),
    (sig!(shape: Text), "The id of its shape.", |f, a| {
        Ok(f.defs().shapes.shapes.name(a.play(0)?.reading.shape.into()).into())
    }),
    (sig!(tier: Int), "The tier of its shape.", |f, a| {
        Ok(f.defs().shapes.shapes[a.play(0)?.reading.shape as usize].tier.into())
    }),
    (sig!(level: Int), "The highest level in its body.", |_, a| {
        Ok(i64::from(a.play(0)?.reading.level).into())
    }),
    (sig!(length: Int), "How many levels its body has.", |_, a| {
        Ok(i64::from(a.play(0)?.reading.length).into())
    }),
    (sig!(cards: Cards), "Its cards.", |_, a| Ok(a.cards(0)?.into())),
];

pub(super) const LATER_COMBINATION: &[Native] = &[(
    sig!(strength: Int),
    "A number that is greater for the better one: by tier, by the order of the shapes, and then by its levels.",
    |f, a| Ok(combo::strength(&f.defs().shapes, a.play(0)?).into()),
)];
