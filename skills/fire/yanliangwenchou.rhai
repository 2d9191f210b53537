skill("shuangxiong").on("drawing")
    .run(|me, draw| {
        draw.cancel();
        me.shuangxiong_color = me.judgment("any", "shuangxiong").color;
        me.grant("shuangxiong_duel", "turn");
    })
    .hint(|me| {
        let spare = me.hand.filter("!peach & !slash");
        let has_foe = me.others.any(|s| me.attitude(s) < -3 && s.hand.len() <= 3);
        if has_foe && me.hp > 1 { spare.count("red").min(spare.count("black")) * 4 + me.hand.len() - 11 } else { -1 }
    });

skill("shuangxiong").on("judged")
    .when(|me, judgment| judgment.reason == "shuangxiong" && judgment.card.cards.on_table())
    .always(|me, judgment| me.gain(judgment.card));

skill("shuangxiong").converts("hand & red", "duel").when(|me| me.shuangxiong_color == "black");

skill("shuangxiong").converts("hand & black", "duel").when(|me| me.shuangxiong_color == "red");

// The Duels outlast the skill.
lasting("shuangxiong_duel").converts("hand & (red | black)", "duel")
    .when(|me| me.shuangxiong_color != "" && !me.has_skill("shuangxiong"))
    .check(|me, picked| picked.cards.first.color != me.shuangxiong_color);
