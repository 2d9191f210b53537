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
    let named = usage.named_targets();
    let choice = pick().seats(1, usage.further_targets("any_distance") + named.filter(|s| named.len() > 1))
        .hint(|me, picked| usage.card.harm * me.attitude(picked.target) * if picked.target in named { 1 } else { -1 });
    let seat = me.may(text("jie_qiaoshui_choose", usage.card), choice).target;
    if seat in named { usage.drop_target(seat); } else { usage.add_target(seat); }
});
