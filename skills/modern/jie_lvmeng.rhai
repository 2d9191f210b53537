skill("qinxue").on(["start_phase", "finish_phase"]).when(|me| me.hand.len() >= me.hp + 2).run(|me| {
    me.change_max_hp(-1);
    let choice = pick().options(if me.wounded() { ["qinxue_heal", "qinxue_draw"] } else { ["qinxue_draw"] })
        .hint(|me, picked| if picked.option == "qinxue_heal" { 2 } else { 1 });
    let option = me.declare_option(me.ask("qinxue_choose", choice));
    if option == "qinxue_heal" { me.gain_hp(1, me); } else { me.draw(2); }
    me.grant("gongxin");
});

skill("botu").on("turn_end").limit(|| table.seats.len().min(3), "round")
    .when(|| {
        let moves = table.history("cards_moved", "turn").filter(|moved| moved.zone == "discard");
        ["spade", "heart", "club", "diamond"].all(|suit| moves.some(|moved| moved.cards.any(suit)))
    })
    .run(|me| me.extra_turn())
    .hint(10);
