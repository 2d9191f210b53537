skill("anxu").action().once_per("phase")
    .others(2, |me, other, picked| {
        !picked.target.exists || picked.target.hand.len() != other.hand.len() || refuse("anxu_equal")
    })
    .run(|me, picked| {
        let pair = picked.seats.sorted_by(|s| s.hand.len());
        let taken = pair.first.pick_from(pair.last, "hand", "to_be_taken_and_shown");
        pair.first.gain(taken);
        pair.first.show(taken);
        if !taken.any("spade") { me.draw(1); }
    })
    .hint(|me, picked| {
        let pair = picked.seats.sorted_by(|s| s.hand.len());
        5 + me.attitude(pair.first) - me.attitude(pair.last)
    });

skill("zhuiyi").on("died").even_dead()
    .others(1, |me, other, picked| other != picked.event.killer || refuse("zhuiyi_killer", other))
    .run(|me, death, picked| {
        picked.target.draw(3);
        picked.target.gain_hp(1, me);
    })
    .hint(|me, picked| me.attitude(picked.target));
