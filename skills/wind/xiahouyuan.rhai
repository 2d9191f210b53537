skill("shensu").on("before_judge_phase").others(1, |me, other| may_raid(me, other))
    .run(|me, phase, picked| {
        skip_phase("draw");
        raid(me, phase, picked.target);
    })
    .hint(|me, picked| me.urge_to_hurt(picked.target) - 13 + 8 * me.judge.len());

skill("shensu").on("before_play_phase").discards(1, "equipment")
    .others(1, |me, other| may_raid(me, other))
    .run(|me, phase, picked| raid(me, phase, picked.target))
    .hint(|me, picked| me.urge_to_hurt(picked.target) - me.cost_of(picked.cards) - 3 * me.hand.len());

fn may_raid(me, victim) {
    let slash = new_card("slash");
    me.may_use(slash) && me.may_target(victim, slash)
}

fn raid(me, phase, victim) {
    phase.cancel();
    me.use_card(new_card("slash"), victim);
}
