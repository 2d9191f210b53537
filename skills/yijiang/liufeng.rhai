skill("xiansi").on("start_phase").seats(1, 2, |me, seat| !seat.cards().is_empty() || refuse("has_no_cards", seat))
    .run(|me, phase, picked| for seat in picked.seats.in_turn_order() {
        me.pick_from(seat, "hand | equip", "xiansi_purpose").move_to(me.xiansi_revolt, "xiansi_revolt");
    })
    .hint(|me, picked| -picked.seats.sum(|s| me.attitude(s)));

skill("xiansi").action().lent()
    .others(1, |me, other| {
        other.has_skill("xiansi") && other.xiansi_revolt.len() >= 2 && other in me.legal_targets(new_card("slash"))
    })
    .run(|me, picked| {
        let revolts = pick().cards(2, picked.target.xiansi_revolt).hint(1);
        me.ask(text("xiansi_spend", picked.target), revolts).cards.move_to(table.discard);
        me.use_as_usual(new_card("slash"), picked.target);
    })
    .hint(|me, picked| me.urge_to_hurt(picked.target));
