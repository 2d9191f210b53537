skill("kurou").action()
    .run(|me| {
        me.lose_hp(1);
        me.draw(2);
    })
    .hint(|me| {
        let has_prey = me.slashes_used < me.slash_limit(new_card("slash")) && !me.hand.any("slash")
            && me.others.any(|s| s.hp <= 2 && me.attitude(s) < -3 && me.reaches(s));
        if me.hp > 2 && (has_prey || me.hand.len() <= me.hp - 3) { 8 } else { -1 }
    });
