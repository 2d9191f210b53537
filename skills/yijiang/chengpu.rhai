skill("lihuo").on("using").when(|me, usage| usage.card.id == "slash")
    .run(|me, usage| {
        usage.card = new_card("fire_slash", usage.card);
        usage.lihuo_lit = true;
    })
    .hint(|me, picked| if me.hp > 2 && picked.event.targets.any(|s| s.equip.any("vine")) { 5 } else { -1 });

// The extra target is named last, so that it serves however the Slash came by its fire.
skill("lihuo").on("choosing_targets").with_card("fire_slash")
    .asks(|me, usage| pick().seats(1, usage.further_targets()))
    .run(|me, usage, picked| usage.add_target(picked.target))
    .hint(|me, picked| me.urge_to_hurt(picked.target));

skill("lihuo").on("dealt_damage").with_card("fire_slash").always(|| {
    let usage = current("use_card");
    if usage.exists && usage.lihuo_lit { usage.lihuo_burned = true; }
});

skill("lihuo").on("card_finished").when(|me, usage| usage.lihuo_burned).forced().run(|me| me.lose_hp(1));

skill("chunlao").on("finish_phase").when(|me| me.chunlao_brew.is_empty() && me.hand.any("slash"))
    .asks(|me| pick().cards(1, me.hand.len(), "hand & slash"))
    .run(|me, phase, picked| picked.cards.move_to(me.chunlao_brew, "chunlao_brew"))
    .hint(|me, picked| picked.cards.len());

skill("chunlao").on("rescuing").times(|me| me.chunlao_brew.len())
    .when(|me, crisis| crisis.seat.in_danger() && crisis.seat.may_use(new_card("analeptic")))
    .cards(1, "chunlao_brew")
    .run(|me, crisis, picked| {
        picked.cards.move_to(table.discard);
        crisis.seat.use_card(new_card("analeptic"), crisis.seat);
    })
    .hint(|me, picked| me.attitude(picked.event.seat) - 2);
