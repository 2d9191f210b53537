skill("quhu").action().once_per("phase")
    .when(|me| !me.hand.is_empty())
    .others(1, |me, other| (other.hp > me.hp || refuse("quhu_too_weak", other)) && me.can_compare(other))
    .run(|me, picked| {
        let tiger = picked.target;
        if me.pindian(tiger).winner != me { return me.damage(1, tiger); }
        let prey = pick().seats(1, tiger.others.filter(|s| tiger.reaches(s)))
            .hint(|me, picked| 11 - me.attitude(picked.target));
        me.ask(text("quhu_prey", tiger), prey).target.damage(1, tiger);
    })
    .hint(|me, picked| {
        let tiger = picked.target;
        let has_prey = tiger.others.any(|s| me.attitude(s) < -3 && tiger.reaches(s));
        if me.hp > 1 && me.hand.any("12-13") && has_prey { -me.attitude(tiger) } else { -1 }
    });

skill("jieming").on("damaged").times(|me, hit| hit.amount).seats(1)
    .run(|me, hit, picked| picked.target.draw(shortfall(picked.target)))
    .hint(|me, picked| me.attitude(picked.target) * shortfall(picked.target));

fn shortfall(seat) { (seat.max_hp.min(5) - seat.hand.len()).max(0) }
