skill("jizhi").on("card_used").with_card("trick")
    .run(|me| me.draw(1))
    .hint(10);

skill("qicai").adds("reach", 1000).with_card("any_trick");
