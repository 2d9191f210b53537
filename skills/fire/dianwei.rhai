skill("qiangxi").action().once_per("phase")
    .discards(0, 1, "weapon")
    .others(1, |me, other| me.reaches(other) || refuse("out_of_their_range", me, other))
    .run(|me, picked| {
        if picked.cards.is_empty() { me.lose_hp(1); }
        picked.target.damage(1, me);
    })
    .hint(|me, picked| {
        let cost = if picked.card.exists { 2 } else if me.hp > picked.target.hp { 3 } else { 20 };
        -me.attitude(picked.target) - cost
    });
