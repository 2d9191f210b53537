skill("guixin").on("damaged").times(|me, hit| hit.amount)
    .when(|me| me.others.any(|s| s.has_cards()))
    .run(|me| {
        for seat in me.others.in_turn_order() {
            me.gain(me.pick_from(seat, "hand | equip | judge", "to_be_taken"));
        }
        me.turn_over();
    })
    .hint(|me| if me.face_down { 10 } else { me.others.count(|s| s.has_cards()) - 2 });

skill("feiying").adds("distance_to", 1);
