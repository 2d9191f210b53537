skill("xianzhen").action().once_per("phase").others(1, |me, other| me.can_compare(other))
    .run(|me, picked| {
        if me.pindian(picked.target).winner != me { return me.forbid("may_use", "turn", "slash"); }
        me.grant("xianzhen_won", "turn", picked.target);
        for query in ["ignores_distance", "beyond_limit"] { me.allow(query, "turn", picked.target); }
    })
    .hint(|me, picked| {
        let best = me.hand.sorted_by("rank").last;
        if best.rank >= 10 && (me.hand - best).any("slash") { -4 * me.attitude(picked.target) } else { -1 }
    });

lasting("xianzhen_won").on("targeting").when(|me, aim| aim.target in me.granted("xianzhen_won"))
    .run(|me, aim| aim.pierces = true);

// For damage that no card aims at that seat, such as along a chain.
lasting("xianzhen_won").on("dealing_damage").when(|me, hit| hit.target in me.granted("xianzhen_won"))
    .run(|me, hit| hit.target.disable("armor", hit));
