skill("jie_jingce").on("finish_phase").when(|me| me.history("card_used", "turn").len() >= me.hp)
    .asks(|me| pick().options(if jie_jingce_suits(me) >= me.hp { ["jie_jingce_both"] } else { ["draw", "play"] }))
    .run(|me, phase, picked| {
        me.declare_option(picked);
        if picked.option != "play" { extra_phase("draw"); }
        if picked.option != "draw" { extra_phase("play"); }
    })
    .hint(|me, picked| if picked.option == "play" { 1 } else { 10 });

fn jie_jingce_suits(me) {
    ["spade", "heart", "club", "diamond"].filter(|suit| !me.history("card_used", "turn", suit).is_empty()).len()
}
