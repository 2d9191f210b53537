skill("qiaoshui").on("play_phase").others(1, |me, other| me.can_compare(other))
    .run(|me, phase, picked| {
        let won = me.pindian(picked.target).winner == me;
        if won { me.grant("qiaoshui_won", "turn"); } else { me.forbid("may_use", "turn", "any_trick"); }
    })
    .hint(|me, picked| {
        if me.hand.any("11-13") || !me.hand.any("any_trick") { -me.attitude(picked.target) } else { -1 }
    });

lasting("qiaoshui_won").on("choosing_targets").with_card("basic | trick").run(|me, usage| {
    me.revoke("qiaoshui_won");
    let named = usage.named_targets();
    let choice = pick().seats(1, usage.further_targets("any_distance") + named.filter(|s| named.len() > 1))
        .hint(|me, picked| usage.card.harm * me.attitude(picked.target) * if picked.target in named { 1 } else { -1 });
    let seat = me.may(text("qiaoshui_change", usage.card), choice).target;
    if seat in named { usage.drop_target(seat); } else { usage.add_target(seat); }
});

skill("jianyong_zongshi").on_any("compared")
    .when(|me, contest| me in [contest.seat, contest.rival] && jianyong_zongshi_prize(me, contest).on_table())
    .run(|me, contest| me.gain(jianyong_zongshi_prize(me, contest)))
    .hint(10);

// Win or lose, it is the card of the loser. In a tie it is his own.
fn jianyong_zongshi_prize(me, contest) {
    if (me == contest.seat) == (me == contest.winner) { contest.rival_card.cards } else { contest.card.cards }
}
