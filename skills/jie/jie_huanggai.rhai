skill("jie_kurou").action().once_per("phase").discards(1)
    .run(|me| me.lose_hp(1))
    .hint(|me, picked| if me.hp > 2 { 35 - me.cost_of(picked.cards) } else { -1 });

skill("zhaxiang").on("lost_hp").times(|me, loss| loss.amount).run(|me| {
    me.draw(3);
    if !me.has_turn || table.phase != "play" { return; }
    me.zhaxiang_count += 1;
    me.grant("zhaxiang_blaze", "turn");
});

lasting("zhaxiang_blaze").modify("slash_limit", |me, q| q.value += me.zhaxiang_count);

lasting("zhaxiang_blaze").adds("reach", any_number).when(|me, q| ablaze(me, q.card));

lasting("zhaxiang_blaze").on("targeting").when(|me, aim| ablaze(me, aim.card)).always(|me, aim| {
    me.announce("zhaxiang");
    aim.answerable = false;
});

// For when something else has set `zhaxiang_count`.
skill("zhaxiang").borrows("zhaxiang_blaze").when(|me| me.granted("zhaxiang_blaze").is_empty());

fn ablaze(me, card) { me.zhaxiang_count > 0 && card == "slash & red" }
