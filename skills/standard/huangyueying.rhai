skill("jizhi").on("card_used").with_card("trick")
    .run(|me| me.draw(1))
    .hint(10);

skill("qicai").adds("reach", any_number).with_card("any_trick");
