//! Each variant of `Effect`, applied to a small table.

use std::sync::Arc;

use super::rules_from;
use crate::engine::{Flow, Stop};
use crate::model::defs::{
    Burden, CardId, CardIds, Effect, Holder, Lifetime, Mask, Message, Place, Seat, Shift, SkillId, Value,
    VarId, core,
};

const TOML: &str = r#"
api = 1
players = 3
deck.standard = 1
zone.deck.refill = "discard"
zone.kept.keeps_faces = true
var.coins = 0
skill.thrift = { tags = ["locked"], on = "paid", effects = [{ type = "adjust", var = "coins", amount = 100 }] }
verb.pay = { fields = { seat = "seat", amount = 1 }, timings = { paid = "seat" }, run = "carry_out" }
stage.play = {}
phase.first = { stage = "play", run = "wait" }
phase.second = { stage = "play", run = "wait" }
"#;
const SCRIPT: &str = r#"
fn carry_out(payment) { payment.seat.coins -= payment.amount; "done" }
fn wait(me) { me.ask("Well?", "go_on"); }
"#;

const COINS: VarId = VarId(2);
const THRIFT: SkillId = SkillId(0);
const DECK: Place = Place { zone: core::DECK, seat: Seat::NOBODY };

fn seat(letter: &str) -> Seat {
    Seat::parse(letter).unwrap()
}

fn hand(letter: &str) -> Place {
    Place { zone: core::HAND, seat: seat(letter) }
}

fn ids(numbers: &[u16]) -> CardIds {
    numbers.iter().copied().map(CardId).collect()
}

fn shift(numbers: &[u16], to: Place) -> Effect {
    Effect::Move {
        batch: [Shift { cards: ids(numbers), to, on_top: false }].into(),
        reason: "".into(),
        by: Seat::NOBODY,
    }
}

fn after(effects: impl IntoIterator<Item = Effect>) -> Flow {
    let mut flow = Flow::new(rules_from(TOML, SCRIPT).program, 3, 1);
    flow.observers.keep_log();
    effects.into_iter().for_each(|effect| drop(flow.apply(effect).unwrap()));
    flow
}

fn coins(flow: &Flow) -> i64 {
    flow.table.get(Holder::Seat(seat("a")), COINS).int()
}

fn grant() -> Effect {
    Effect::Grant { seat: seat("a"), skill: THRIFT, until: Lifetime::Turn.into(), value: Value::None }
}

fn payment(flow: &mut Flow) -> crate::model::defs::FrameId {
    flow.new_event(flow.defs().events.find("pay").unwrap(), vec![seat("a").into(), Value::Int(1)]).unwrap()
}

/// Who is asked in which phase, for the first few questions, if `effect` comes during the first.
fn turns(effect: Effect) -> String {
    let mut flow = after([]);
    flow.keep_checkpoints();
    let (mut effect, mut order) = (Some(effect), Vec::new());
    while order.len() < 5 && matches!(flow.play(), Stop::Paused) {
        let question = flow.tape.pending()[0].clone();
        let phase = flow.table.cursor.phase.unwrap();
        order.push(format!("{}{}", question.seat, phase.0 + 1));
        flow.rewind();
        flow.tape.answer(question.number, crate::model::defs::Answer::new("go_on"));
        flow.run(|_| true).unwrap();
        effect.take().map(|effect| flow.apply(effect).unwrap());
        flow.mark();
    }
    order.join(" ")
}

#[test]
fn move_takes_cards_along_and_blurs_a_hand_for_onlookers() {
    let flow = after([
        shift(&[0, 1], Place::shared(core::DISCARD)),
        shift(&[0, 1], hand("a")),
        shift(&[1], hand("b")),
    ]);
    assert_eq!((flow.table.pile(hand("a")), flow.table.pile(hand("b"))), (&ids(&[0]), &ids(&[1])));
    let knows = |letter| [0, 1].map(|card| flow.table.knows(seat(letter), CardId(card)));
    assert_eq!([knows("a"), knows("b"), knows("c")], [[true; 2], [true; 2], [false; 2]]);
}

#[test]
fn draw_takes_the_old_top_first_and_then_the_refill() {
    let rest: Vec<u16> = (1..52).collect();
    let flow = after([
        shift(&rest, Place::shared(core::DISCARD)),
        Effect::Draw { from: DECK, to: hand("a"), count: 2 },
    ]);
    assert_eq!(
        (flow.table.pile(hand("a"))[0], flow.table.pile(hand("a")).len(), flow.table.pile(DECK).len()),
        (CardId(0), 2, 50)
    );
}

#[test]
fn discard_goes_to_the_discard_pile() {
    let flow = after([Effect::Discard { cards: ids(&[7]), by: seat("a") }]);
    assert_eq!(flow.table.pile(Place::shared(core::DISCARD)), &ids(&[7]));
}

#[test]
fn shuffle_reorders_and_makes_everyone_forget() {
    let flow = after([Effect::Reveal { cards: ids(&[0]), to: Mask::ALL }, Effect::Shuffle { place: DECK }]);
    assert!(!flow.table.pile(DECK).is_sorted() && !flow.table.knows(seat("a"), CardId(0)));
}

#[test]
fn reveal_tells_only_its_audience() {
    let flow = after([Effect::Reveal { cards: ids(&[0]), to: Mask::of(seat("b")) }]);
    assert_eq!(flow.table.state(CardId(0)).known, Mask::of(seat("b")));
}

#[test]
fn conceal_leaves_only_those_who_see_the_zone() {
    let flow = after([
        shift(&[0], hand("a")),
        Effect::Reveal { cards: ids(&[0]), to: Mask::ALL },
        Effect::Conceal { cards: ids(&[0]) },
    ]);
    assert_eq!(flow.table.state(CardId(0)).known, Mask::of(seat("a")));
}

#[test]
fn treat_lasts_while_the_card_is_in_zones_that_keep_faces() {
    let mut flow = after([Effect::Treat { card: CardId(0), kind: crate::model::defs::KindId(9) }]);
    let kept = Place { zone: flow.defs().zones.find("kept").unwrap(), seat: seat("a") };
    let kinds = [kept, hand("a")]
        .map(|to| flow.apply(shift(&[0], to)).map(|_| flow.table.face(CardId(0)).kind.0).unwrap());
    assert_eq!(kinds, [9, 0]);
}

#[test]
fn lack_holds_until_the_hand_gains_a_card() {
    let mut flow = after([Effect::Lack {
        seat: seat("a"),
        pattern: Arc::new(crate::model::defs::Pattern::Ranks(2, 2)),
    }]);
    assert_eq!(flow.table.lacks.len(), 1);
    flow.apply(shift(&[0], hand("a"))).unwrap();
    assert!(flow.table.lacks.is_empty());
}

#[test]
fn set_checks_the_type() {
    let set = |value| Effect::Set { holder: Holder::Seat(seat("a")), var: COINS, value };
    let mut flow = after([set(Value::Int(5))]);
    assert!(flow.apply(set("five".into())).is_err());
    assert_eq!(coins(&flow), 5);
}

#[test]
fn adjust_adds_and_does_not_overflow() {
    let adjust = |by| Effect::Adjust { holder: Holder::Seat(seat("a")), var: COINS, by };
    let mut flow = after([adjust(5), adjust(-2)]);
    assert!(flow.apply(adjust(i64::MAX)).is_err());
    assert_eq!(coins(&flow), 3);
}

#[test]
fn amend_changes_a_field() {
    let mut flow = after([]);
    let event = payment(&mut flow);
    flow.apply(Effect::Amend { event, field: 1, value: Value::Int(4) }).unwrap();
    assert_eq!(flow.frame(event).unwrap().fields[1], Value::Int(4));
}

#[test]
fn cancel_stops_only_its_own_event() {
    let mut flow = after([]);
    let [event, other] = [(); 2].map(|()| payment(&mut flow));
    flow.apply(Effect::Cancel { event }).unwrap();
    assert_eq!([event, other].map(|event| flow.frame(event).unwrap().cancelled), [true, false]);
}

/// What a's coins come to when a payment is announced after these effects.
fn earned(effects: impl IntoIterator<Item = Effect>) -> i64 {
    let mut flow = after(effects);
    let fire = Effect::Fire { event: payment(&mut flow), timing: flow.defs().timings.find("paid").unwrap() };
    flow.apply(fire).unwrap();
    coins(&flow)
}

#[test]
fn fire_is_heard_by_a_skill_that_has_been_granted() {
    assert_eq!((earned([]), earned([grant()])), (0, 100));
}

#[test]
fn grant_ends_with_its_period() {
    let mut flow = after([grant()]);
    assert_eq!(
        (flow.table.book.expire(Lifetime::Phase), flow.table.book.expire(Lifetime::Turn)),
        (Mask::NONE, Mask::of(seat("a")))
    );
}

#[test]
fn revoke_takes_a_skill_away() {
    assert_eq!(earned([grant(), Effect::Revoke { seat: seat("a"), skill: THRIFT, from: None }]), 0);
}

#[test]
fn switch_counts_each_time_that_a_tag_is_switched_off() {
    let switch =
        |on| Effect::Switch { seat: seat("a"), what: "locked".into(), on, until: Lifetime::Game.into() };
    assert_eq!(earned([grant(), switch(false), switch(false), switch(true)]), 0);
    assert_eq!(earned([grant(), switch(false), switch(true)]), 100);
}

#[test]
fn spend_is_forgotten_when_its_period_ends() {
    let mut flow =
        after([Effect::Spend { seat: seat("a"), skill: THRIFT, key: 0, part: 0, until: Lifetime::Phase }]);
    let before = flow.table.book.uses.len();
    flow.table.book.expire(Lifetime::Phase);
    assert_eq!((before, flow.table.book.uses.len()), (1, 0));
}

#[test]
fn skip_passes_over_a_phase_of_this_turn_only() {
    assert_eq!(turns(Effect::Skip { phase: crate::model::defs::PhaseId(1) }), "a1 b1 b2 c1 c2");
}

#[test]
fn next_turn_moves_the_order_on_unless_it_is_extra() {
    assert_eq!(turns(Effect::NextTurn { seat: seat("c"), extra: false }), "a1 a2 c1 c2 a1");
    assert_eq!(turns(Effect::NextTurn { seat: seat("c"), extra: true }), "a1 a2 c1 c2 b1");
}

#[test]
fn reverse_turns_the_order_round() {
    assert_eq!(turns(Effect::Reverse), "a1 a2 c1 c2 b1");
}

#[test]
fn end_stops_the_turn_or_the_stage() {
    assert_eq!(turns(Effect::End { what: Lifetime::Turn, next: None }), "a1 b1 b2 c1 c2");
    assert_eq!(turns(Effect::End { what: Lifetime::Stage, next: None }), "a1");
}

#[test]
fn say_is_read_only_by_its_audience() {
    let flow = after([Effect::Say {
        message: Message::new("Hello, {0}.", [seat("b").into()]),
        to: Mask::of(seat("b")),
    }]);
    let line = |letter| {
        flow.observers.log()[0].line(&flow.table, Some(seat(letter)), crate::Lang::En).map(|line| line.text)
    };
    assert_eq!((line("a"), line("b")), (None, Some("Hello, Seat b.".into())));
}

#[test]
fn finish_ends_the_game_at_once() {
    let mut flow = after([]);
    assert!(matches!(flow.apply(Effect::Finish { winners: Mask::of(seat("c")) }), Err(Stop::Over)));
    assert_eq!(flow.table.outcome, Some(Mask::of(seat("c"))));
}

#[test]
fn perform_runs_the_verb_unless_its_seat_is_out() {
    let mut flow = after([]);
    let pay = Effect::Perform {
        verb: flow.defs().events.find("pay").unwrap(),
        fields: vec![seat("a").into(), Value::Int(3)],
    };
    assert_eq!(flow.apply(pay.clone()).unwrap(), "done".into());
    flow.set(Holder::Seat(seat("a")), core::ALIVE, false.into()).unwrap();
    assert_eq!((flow.apply(pay).unwrap(), coins(&flow)), (Value::None, -3));
}

#[test]
fn impose_holds_until_its_period_ends() {
    let open = Effect::Impose { seat: seat("a"), condition: Burden::OpenHand, until: Lifetime::Phase.into() };
    let mut flow = after([shift(&[0], hand("a")), open, shift(&[1], hand("a"))]);
    flow.table.book.expire(Lifetime::Phase);
    let seen = [0, 1].map(|card| flow.table.knows(seat("b"), CardId(card)));
    assert_eq!((seen, flow.table.book.imposed.len()), ([true; 2], 0));
}

#[test]
fn restore_forgets_the_uses_of_one_seat() {
    let spend =
        |letter| Effect::Spend { seat: seat(letter), skill: THRIFT, key: 0, part: 0, until: Lifetime::Game };
    let flow = after([spend("a"), spend("b"), Effect::Restore { seat: seat("a"), skill: THRIFT }]);
    assert_eq!(flow.table.book.uses.iter().map(|used| used.seat).collect::<Vec<_>>(), [seat("b")]);
}

#[test]
fn reword_and_flip_last_as_long_as_the_skill() {
    let (seat, skill) = (seat("a"), THRIFT);
    let mut flow =
        after([grant(), Effect::Reword { seat, skill, text: "Other.".into() }, Effect::Flip { seat, skill }]);
    let state = flow.table.book.state(seat, skill).unwrap();
    assert_eq!((state.text.as_deref(), state.flipped), (Some("Other."), true));
    flow.apply(Effect::Revoke { seat, skill, from: None }).unwrap();
    assert!(flow.table.book.state(seat, skill).is_none());
}

#[test]
fn expose_keeps_a_card_in_sight_while_the_hand_changes() {
    let flow =
        after([shift(&[0, 1, 2], hand("a")), Effect::Expose { cards: ids(&[0]) }, shift(&[1], hand("b"))]);
    assert_eq!([0, 2].map(|card| flow.table.knows(seat("c"), CardId(card))), [true, false]);
}

#[test]
fn reposition_keeps_the_order_of_the_rest() {
    let before = after([]).table.pile(DECK).clone();
    let flow = after([Effect::Reposition { card: before[0], place: 2 }]);
    assert_eq!(flow.table.pile(DECK)[..4], [before[1], before[2], before[0], before[3]]);
}

#[test]
fn extra_phase_comes_next_and_the_turn_then_goes_on() {
    assert_eq!(turns(Effect::ExtraPhase { phase: crate::model::defs::PhaseId(0) }), "a1 a1 a2 b1 b2");
}

#[test]
fn swap_places_changes_who_comes_next() {
    assert_eq!(turns(Effect::SwapPlaces { seat: seat("b"), other: seat("c") }), "a1 a2 c1 c2 b1");
}

fn written(flow: &Flow, text: &str) -> crate::model::defs::Written {
    crate::model::defs::Written { text: text.into(), pattern: flow.pattern(text).unwrap() }
}

#[test]
fn order_lifts_cards_until_it_is_reset() {
    use crate::model::defs::OrderChange::{Promote, Reset};
    let mut flow = after([]);
    let two_beats_king = |flow: &Flow| {
        let [two, king] = [0, 11].map(|card| flow.table.level(flow.table.face(CardId(card))));
        two > king
    };
    flow.apply(Effect::Order { change: Promote { pattern: written(&flow, "2") } }).unwrap();
    assert!(two_beats_king(&flow));
    flow.apply(Effect::Order { change: Reset }).unwrap();
    assert!(!two_beats_king(&flow));
}

#[test]
fn disclose_rules_cards_out_for_its_audience_until_a_shuffle() {
    let mut flow = after([]);
    let pattern = written(&flow, "spade");
    flow.apply(Effect::Disclose { cards: ids(&[0]), pattern, to: Mask::of(seat("b")) }).unwrap();
    let may_be_a_heart = |flow: &Flow, letter| flow.table.could_be(seat(letter), CardId(0), CardId(13));
    assert_eq!(["a", "b"].map(|letter| may_be_a_heart(&flow, letter)), [true, false]);
    flow.apply(Effect::Shuffle { place: DECK }).unwrap();
    assert!(may_be_a_heart(&flow, "b"));
}

#[test]
fn join_makes_partners() {
    let join = |letter| Effect::Join { seat: seat(letter), team: Some(crate::model::defs::TeamId(0)) };
    let flow = after([join("a"), join("c")]);
    assert_eq!(flow.table.side(seat("a")), [seat("a"), seat("c")].into_iter().collect());
}
