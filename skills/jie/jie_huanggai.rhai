skill("jie_kurou").action().once_per("phase").discards(1)
    .run(|me| me.lose_hp(1))
    .hint(|me, picked| if me.hp > 2 { 35 - picked.card.worth } else { -1 });

skill("zhaxiang").on("lost_hp").times(|me, loss| loss.amount).run(|me| {
    me.draw(3);
    if me.has_turn && table.phase == "play" { me.zhaxiang_count += 1; }
});

skill("zhaxiang").modify("slash_limit", |me, q| q.value += me.zhaxiang_count);

skill("zhaxiang").adds("reach", 1000).when(|me, q| ablaze(me, q.card));

skill("zhaxiang").on("targeting")
    .when(|me, aim| ablaze(me, aim.card))
    .run(|me, aim| aim.answerable = false);

fn ablaze(me, card) { me.zhaxiang_count > 0 && card == "slash & red" }
