skill("qinyin").on("lost_cards").always(|me, loss| me.qinyin_cards += loss.shed_in_discard_phase());

// It may be gained in the middle of the phase.
skill("qinyin").on("skill_gained").when(|me, news| news.skill == "qinyin").always(|me| {
    me.qinyin_cards = me.history("lost_cards", "phase").reduce(|sum, loss| sum + loss.shed_in_discard_phase(), 0);
});

skill("qinyin").on("after_discard_phase")
    .when(|me| me.qinyin_cards >= 2)
    .options(["soothe", "wound"])
    .run(|me, phase, picked| {
        me.declare_option(picked);
        for seat in me.around {
            if picked.option == "soothe" { seat.gain_hp(1, me); } else { seat.lose_hp(1); }
        }
    })
    .hint(|me, picked| if picked.option == "soothe" {
        table.seats.filter(|s| s.wounded()).sum(|s| me.attitude(s))
    } else {
        table.seats.sum(|s| -me.attitude(s) * if s.hp <= 1 { 4 } else { 1 })
    });

skill("yeyan").action().seats(1, 3)
    .run(|me, picked| burn(me, picked.seats))
    .hint(|me, picked| picked.seats.sum(|s| me.urge_to_hurt(s)) - 18);

skill("yeyan").action()
    .discards(4, "hand").different("suit")
    .seats(2, 3).repeats()
    .check(|me, picked| {
        let seats = picked.seats;
        table.seats.count(|s| s in seats) < seats.len() || refuse("yeyan_is_free")
    })
    .run(|me, picked| {
        me.lose_hp(3);
        burn(me, picked.seats);
    })
    .hint(|me, picked| {
        let target = picked.target;
        let fatal = picked.seats.count(|s| s == target) >= target.hp;
        if fatal && me.hp > 3 { picked.seats.sum(|s| -me.attitude(s)) } else { 0 }
    });

/// Each seat takes one blow, of as many points as the times that it is named.
fn burn(me, named) {
    for seat in table.turn.around.filter(|s| s in named) {
        seat.damage(named.count(|s| s == seat), me, "fire");
    }
}
