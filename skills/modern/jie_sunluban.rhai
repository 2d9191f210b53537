skill("zenhui").on("choosing_targets").with_card("slash | trick & !collateral")
    .once_per("phase").for_each_of(|me, picked| picked.event.card.type)
    .when(|me| me.has_turn && table.phase == "play")
    .others(1, |me, other, picked| other in picked.event.further_targets())
    .run(|me, usage, picked| {
        let other = picked.target;
        let bribe = pick().cards(1, other.cards() - usage.card.cards)
            .hint(|other, picked| 4 * usage.card.harm - me.cost_of(picked.cards));
        let gift = other.may(text("zenhui_give", me, usage.card), bribe).cards;
        if gift.is_empty() { return usage.add_target(other); }
        me.gain(gift);
        usage.change_user(other);
    })
    .hint(|me, picked| -picked.event.card.harm * me.attitude(picked.target));

skill("jiaojin").on("taking_damage").discards(1, "equipment | any_trick & !damage_card")
    .run(|me, hit| {
        hit.cancel();
        if hit.cards.on_table() { me.gain(hit.cards); }
    })
    .hint(|me, picked| 12 - me.cost_of(picked.cards));
