skill("jie_qiaoshui").action().others(1, |me, other| me.can_compare(other))
    .run(|me, picked| {
        if me.pindian(picked.target).winner == me { return me.grant("jie_qiaoshui_won", "turn"); }
        me.forbid("counts_in_hand", "turn", "any_trick");
        end_phase();
    })
    .hint(|me, picked| {
        let enmity = -me.attitude(picked.target);
        let strong = me.hand.any("11-13") && me.granted("jie_qiaoshui_won").is_empty();
        if enmity <= 0 { -1 } else if strong { 36 + enmity } else { 1 }
    });

lasting("jie_qiaoshui_won").on("choosing_targets").with_card("basic | trick").run(|me, usage| {
    me.revoke("jie_qiaoshui_won");
    let seat = me.may(text("jie_qiaoshui_choose", usage.card), jie_qiaoshui_form(usage)).target;
    if seat in usage.targets { usage.drop_target(seat); } else if seat.exists { usage.add_target(seat); }
});

fn jie_qiaoshui_form(usage) {
    let seats = usage.spare_targets(true);
    // The second seat that Collateral names is not a target.
    if usage.targets.len() > 1 && usage.card != "collateral" { seats += usage.targets; }
    pick().seats(1, seats).hint(|me, picked| {
        let gain = -usage.card.harm * me.attitude(picked.target);
        if picked.target in usage.targets { -gain } else { gain }
    })
}

skill("jie_zongshi").on_any("compared")
    .when(|me, contest| me in [contest.seat, contest.rival] && jie_zongshi_prize(me, contest).on_table())
    .run(|me, contest| me.gain(jie_zongshi_prize(me, contest)))
    .hint(10);

fn jie_zongshi_prize(me, contest) {
    let own = if contest.seat == me { contest.card.cards } else { contest.rival_card.cards };
    if contest.winner == me { contest.card.cards + contest.rival_card - own } else { own }
}
