skill("chengxiang").on("damaged")
    .run(|me| {
        let shown = table.processing.draw(4);
        let choice = pick().cards(1, 4, shown)
            .check(|me, picked| picked.cards.sum("rank") <= 12 || refuse("chengxiang_heavy"))
            .hint(|me, picked| picked.cards.sum("worth"));
        me.gain(me.may("chengxiang_take", choice).cards);
        shown.filter("processing").move_to(table.discard, "");
    })
    .hint(10);

skill("renxin").on("rescuing")
    .when(|me, crisis| crisis.seat != me && crisis.seat.in_danger() && !me.hand.is_empty())
    .run(|me, crisis| {
        me.turn_over();
        crisis.seat.gain(me.hand);
        crisis.seat.gain_hp(1, me);
    })
    .hint(|me, picked| if me.hand.any("peach") { -1 } else { me.attitude(picked.event.seat) - 3 });
