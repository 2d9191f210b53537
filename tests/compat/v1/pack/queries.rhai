// Every query, and every kind of modifier.

skill("v1_bonus").adds("distance_to", 2);
skill("v1_bonus").adds("range", 3);
skill("v1_bonus").adds("reach", 4).with_card("snatch");
skill("v1_bonus").adds("slash_limit", 5);
skill("v1_bonus").adds("extra_targets", 1);
skill("v1_bonus").adds("duel_responses", 1);
skill("v1_bonus").adds("duel_demands", 2);
skill("v1_bonus").modify("hand_limit", |me, q| q.value *= 2);

skill("v1_ban").denies("may_use").with_card("peach");
skill("v1_ban").denies("may_play").with_card("jink");
skill("v1_ban").modify("may_target", |me, q| if q.target == me.next { q.deny("v1_no", q.target); });
skill("v1_ban").denies("may_be_targeted").when(|me, q| q.card == "duel");

skill("v1_hush").modify_any("skill_works", |me, q| if q.skill == "v1_stride" { q.deny(); });

// Its owner has `v1_bonus`, and the next seat has `v1_ban` and `v1_stride`.
skill("v1_measure").action().run(|me| {
    let other = me.next;
    let slash = new_card("slash");
    v1_same([me.distance(other), other.distance(me), me.range, me.hand_limit], [1, 3, 4, 8]);
    v1_same([me.reach(new_card("snatch")), me.reach(slash)], [4, 0]);
    v1_same([me.slash_limit(slash), me.extra_targets(slash)], [6, 1]);
    v1_same([me.duel_responses(other), other.duel_responses(me)], [2, 3]);
    v1_sure(other.may_use(slash) && !other.may_use(new_card("peach")));
    v1_sure(other.may_play(slash) && !other.may_play(new_card("jink")));
    v1_sure(other.may_target(me, slash) && !other.may_target(other.next, slash));
    v1_sure(me.may_target(other, slash) && !me.may_target(other, new_card("duel")));
    v1_sure(!other.has_skill("v1_stride") && !other.skill_works("v1_stride"));
    v1_note("measured");
});
