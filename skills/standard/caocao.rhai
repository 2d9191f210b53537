skill("jianxiong").on("damaged")
    .when(|me, hit| hit.cards.on_table())
    .run(|me, hit| me.gain(hit.cards))
    .hint(10);

skill("hujia").on("card_needed")
    .when(|me, need| need.wanted == "jink" && me.others.any(|s| s.kingdom == "wei"))
    .run(|me, need| for ally in me.others.filter(|s| s.kingdom == "wei") {
        if ally.respond("jink", text("hujia_help", me), false, me).exists {
            need.card = new_card("jink");
            return need.cancel();
        }
    })
    .hint(10);
