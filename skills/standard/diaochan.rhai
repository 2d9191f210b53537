skill("lijian").action().once_per("phase")
    .discards(1)
    .others(2, |me, man| man.gender == "male").ordered()
    .check(|me, picked| picked.target.may_target(picked.seats[1], new_card("duel")))
    .run(|me, picked| picked.target.use_card(new_card("duel"), picked.seats[1], (), false))
    .hint(|me, picked| {
        4 - me.attitude(picked.target) - 2 * me.attitude(picked.seats[1]) - me.cost_of(picked.cards)
    });

skill("biyue").on("finish_phase")
    .run(|me| me.draw(1))
    .hint(10);
