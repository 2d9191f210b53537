skill("qingnang").action().once_per("phase")
    .discards(1, "hand")
    .seats(1, |me, seat| seat.wounded() || refuse("not_wounded", seat))
    .run(|me, picked| picked.target.gain_hp(1, me))
    .hint(|me, picked| 2 * me.attitude(picked.target) - me.cost_of(picked.cards));

skill("jijiu").converts("red", "peach").when(|me| !me.in_own_turn());
