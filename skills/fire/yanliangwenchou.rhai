skill("shuangxiong").on("drawing")
    .run(|me, draw| {
        draw.cancel();
        me.shuangxiong_color = me.judgment("any", "shuangxiong").color;
        me.grant("shuangxiong_duel", "turn");
    })
    .hint(|me| me.hand.count("red").min(me.hand.count("black")) * 4 + me.hand.len() - 6);

skill("shuangxiong").on("judged")
    .when(|me, judgment| judgment.reason == "shuangxiong" && judgment.card.cards.on_table())
    .always(|me, judgment| me.gain(judgment.card));

skill("shuangxiong").converts("hand & red", "duel").when(|me| me.shuangxiong_color == "black");

skill("shuangxiong").converts("hand & black", "duel").when(|me| me.shuangxiong_color == "red");

// The Duels outlast the skill.
lasting("shuangxiong_duel").converts("hand & (red | black)", "duel")
    .when(|me| me.shuangxiong_color != "" && !me.has_skill("shuangxiong"))
    .check(|me, picked| picked.cards.first.color != me.shuangxiong_color);
