skill("kurou").action()
    .run(|me| {
        me.lose_hp(1);
        me.draw(2);
    })
    .hint(|me| if me.hp > 2 && me.hand.len() < me.hp { 8 } else { -1 });
