skill("heg_zhiheng").action().once_per("phase")
    .discards(1, any_number)
    .check(|me, picked| picked.cards.len() <= me.max_hp || refuse("takes_some_cards", 1, me.max_hp))
    .run(|me, picked| me.draw(picked.cards.len()))
    .hint(|me, picked| 6 * picked.cards.len() - picked.cards.sum(|card| me.worth_of(card)));

skill("heg_qianxun").on("being_targeted").with_card("snatch | indulgence")
    .run(|me| current("use_card").drop_target(me))
    .hint(10);

// A card that is used arrives with no reason, and has been dealt with above.
skill("heg_qianxun").on("gained_cards")
    .when(|me, arrival| arrival.reason != "" && (me.judge & arrival.cards).any("indulgence"))
    .run(|me, arrival| (me.judge & arrival.cards).filter("indulgence").move_to(table.discard))
    .hint(10);

skill("duoshi").converts("hand & red", "await_exhausted").limit(4, "phase");

skill("heg_xiaoji").on("lost_cards")
    .when(|me, loss| !loss.out_of("equip").is_empty())
    .run(|me| me.draw(2))
    .hint(10);

skill("duanbing").adds("extra_targets", 1);

skill("duanbing").modify("may_target_all", |me, q| {
    let is_needed = q.targets.len() > me.extra_targets(q.card) + me.more_targets(q.card);
    if is_needed && q.targets.all(|s| me.distance(s) > 1) { q.deny(); }
});

skill("fenxun").action().once_per("phase")
    .discards(1).others(1)
    .run(|me, picked| me.grant("fenxun_near", "turn", picked.target))
    .hint(|me, picked| {
        let ready = (me.hand - picked.cards).any("slash") && me.slashes_used == 0;
        let has_foe_near = me.others.any(|s| me.attitude(s) < 0 && me.reaches(s));
        if ready && !has_foe_near { me.urge_to_hurt(picked.target) - 2 * me.cost_of(picked.cards) } else { -1 }
    });

lasting("fenxun_near").modify_any("distance_to", |me, q| {
    if q.from == me && q.to in me.granted("fenxun_near") { q.value = 1; }
}).priority(-100);
