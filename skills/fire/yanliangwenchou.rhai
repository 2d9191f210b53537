skill("shuangxiong").on("drawing")
    .run(|me, draw| {
        draw.cancel();
        me.shuangxiong_color = me.judgement("any", "shuangxiong").color;
    })
    .hint(|me| me.hand.count("red").min(me.hand.count("black")) * 4 + me.hand.len() - 6);

skill("shuangxiong").on("judged")
    .when(|me, judgement| judgement.reason == "shuangxiong" && judgement.card.cards.on_table())
    .always(|me, judgement| me.gain(judgement.card));

skill("shuangxiong").converts("hand & red", "duel").when(|me| me.shuangxiong_color == "black");

skill("shuangxiong").converts("hand & black", "duel").when(|me| me.shuangxiong_color == "red");
