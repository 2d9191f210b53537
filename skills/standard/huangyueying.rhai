skill("jizhi").on("card_used")
    .when(|me, usage| usage.card == "trick")
    .run(|me| me.draw(1))
    .hint(|| 10);

skill("qicai").adds("reach", 1000).when(|me, q| q.card == "any_trick");
