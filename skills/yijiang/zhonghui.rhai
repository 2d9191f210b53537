skill("quanji").on("damaged").times(|me, hit| hit.amount)
    .run(|me| {
        me.draw(1);
        let choice = pick().cards(1, "hand").hint(|me, picked| 11 - me.cost_of(picked.cards));
        me.ask("quanji_lay", choice).cards.move_to(me.quanji_power, "quanji_power");
    })
    .hint(10);

skill("quanji").modify("hand_limit", |me, q| q.value += me.quanji_power.len());

skill("zili").on("start_phase").when(|me| me.quanji_power.len() >= 3).run(|me| {
    me.change_max_hp(-1);
    let choice = pick().options(if me.wounded() { ["zili_heal", "zili_draw"] } else { ["zili_draw"] })
        .hint(|me, picked| if picked.option == "zili_heal" { 13 - me.hp } else { 10 });
    let option = me.declare_option(me.ask("zili_choose", choice));
    if option == "zili_heal" { me.gain_hp(1, me); } else { me.draw(2); }
    me.grant("paiyi");
});

skill("paiyi").action().once_per("phase").cards(1, "quanji_power").seats(1)
    .run(|me, picked| {
        picked.cards.move_to(table.discard);
        picked.target.draw(2);
        if picked.target.hand.len() > me.hand.len() { picked.target.damage(1, me); }
    })
    .hint(|me, picked| if picked.target == me { 20 } else { -1 });
