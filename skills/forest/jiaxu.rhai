skill("wansha").modify_any("may_use", |me, q| {
    if q.card == "peach" && q.seat != me && !q.seat.dying && me.in_own_turn() { q.deny(); }
});

skill("wansha").on_any("dying").while_hidden()
    .when(|me| me.in_own_turn())
    .hint(|me, picked| -me.attitude(picked.event.seat));

/// The targets of a Slash that must include one of the nearest seats.
fn nearest_targets(me, slash) {
    let nearest = me.others.with_least(|s| me.distance(s));
    let most = 1 + me.extra_targets(slash) + me.more_targets(slash);
    pick().others(1, most, |me, other| me.may_aim(other, slash, me.range))
        .check(|me, picked| {
            (picked.seats.any(|s| s in nearest) || refuse("luanwu_nearest", nearest))
                && me.may_target_all(slash, picked.seats)
        })
}

skill("luanwu").action()
    .run(|me| for seat in me.others {
        let slash = verb("use").playing("slash")
            .aim(|me, card| if me.may_use(card) { nearest_targets(me, card) } else { false })
            .hint(|me, picked| 16 - 2 * me.hp.min(4) - me.attitude(picked.target));
        let answer = seat.may(text("luanwu_slash", me), slash);
        if answer.passed { seat.lose_hp(1); } else { seat.use_card(answer.card, answer.seats); }
    })
    .hint(|me| me.others.sum(|s| -me.attitude(s) * if s.hp == 1 { 3 } else { 1 }) - if me.hp == 1 { 40 } else { 16 });

skill("weimu").denies("may_be_targeted").with_card("any_trick & black");
