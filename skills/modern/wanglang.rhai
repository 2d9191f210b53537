skill("gushe").action().once_per("phase").others(1, 3, |me, other| me.can_compare(other))
    .run(|me, picked| for contest in me.pindian_each(picked.seats) {
        if contest.winner != me && me.alive { me.gushe_babble += 1; }
        if me.gushe_babble >= 7 { me.die(); }
        for seat in [me, contest.rival] { if seat != contest.winner && me.alive { gushe_forfeit(me, seat); } }
    })
    .hint(|me, picked| {
        let safe = me.gushe_babble + picked.seats.len() < 7 && me.hand.any("9-13");
        if safe { picked.seats.sum(|s| -me.attitude(s)) } else { -1 }
    });

fn gushe_forfeit(me, loser) {
    let form = loser.discard_form(1, "hand | equip").hint(|seat, picked| -seat.attitude(me) - me.cost_of(picked.cards));
    let paid = loser.may(text("gushe_pay", me), form);
    if paid.passed { me.draw(1); } else { loser.discard(paid.cards); }
}

skill("jici").on_any("ranks_shown")
    .when(|me, contest| contest.shown_rank(me) in 1..=me.gushe_babble)
    .run(|me, contest| {
        contest.raise_rank(me, me.gushe_babble);
        me.restore("gushe");
    })
    .hint(10);
