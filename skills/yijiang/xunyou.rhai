skill("qice").converts("hand", "trick").once_per("phase")
    .when(|me| me.has_turn && table.phase == "play" && !me.hand.is_empty())
    .asks(|me| pick().cards(me.hand.len(), me.hand).check(|me, picked| {
        picked.card != "iron_chain" || !picked.seats.is_empty() || refuse("no_target", picked.card)
    }));

skill("zhiyu").on("damaged")
    .run(|me, hit| {
        me.draw(1);
        me.show(me.hand);
        if hit.source.alive && me.hand.any("red") != me.hand.any("black") {
            hit.source.discard_cards(1, #{ cause: text("demanded_by", me) });
        }
    })
    .hint(10);
