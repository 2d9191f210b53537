// Combinations as values.

skill("combo_facts").action().run(|me| {
    let run = me.hand.filter("3-5").combination();
    sure(run.exists && !me.hand.combination().exists);
    same([run.shape, run.tier, run.level, run.length, run.cards.len()], ["run", 0, 2, 3, 3]);
    let pair = me.hand.filter("9").combination();
    let jokers = me.sleeve.combination("wild");
    same([jokers.shape, jokers.tier], ["jokers", 1]);
    same(me.hand.combinations().len(), 7);
    same(me.hand.combinations(pair).len(), 0);
    same((me.hand + me.sleeve).combinations(jokers, "wild").len(), 0);
    same(me.hand.plan().len(), 2);
    same((me.hand.filter("3-4") + me.sleeve.first).plan("wild").len(), 1);
    done();
});
