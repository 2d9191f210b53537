skill("tuxi").on("drawing").others(1, 2, |me, other| !other.hand.is_empty())
    .run(|me, draw, picked| {
        draw.cancel();
        for victim in picked.seats.in_turn_order() { me.gain(victim.hand.random(1)); }
    })
    .hint(|me, picked| picked.seats.sum(|s| 5 - me.attitude(s)) - 12);
