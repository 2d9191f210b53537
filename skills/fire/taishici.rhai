skill("tianyi").action().once_per("phase")
    .when(|me| !me.hand.is_empty())
    .others(1, |me, other| me.can_compare(other))
    .run(|me, picked| {
        let won = me.pindian(picked.target).winner == me;
        me.grant(if won { "tianyi_won" } else { "tianyi_lost" }, "turn");
    })
    .hint(|me, picked| {
        let best = me.hand.sorted_by("rank").last;
        let ready = best.rank >= 10 && (me.hand - best).any("slash");
        if ready { 25 - me.attitude(picked.target) } else { -1 }
    });

skill("tianyi_won").adds("slash_limit", 1);

skill("tianyi_won").adds("extra_targets", 1);

skill("tianyi_won").adds("reach", any_number).with_card("slash");

skill("tianyi_lost").denies("may_use").with_card("slash");
