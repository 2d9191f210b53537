skill("tongli").on("targets_named").with_card("basic | trick")
    .when(|me, usage| me.has_turn && table.phase == "play" && !usage.targets.is_empty())
    .when(|me| tongli_suits(me) == me.history("card_used", "phase").len())
    .run(|me, usage| usage.more_times += tongli_suits(me))
    .hint(|me, picked| if picked.event.card == "iron_chain" { -1 } else { 10 });

fn tongli_suits(me) { ["spade", "heart", "club", "diamond"].filter(|suit| me.hand.any(suit)).len() }

skill("shezang").on_any("dying").once_per("round")
    .when(|me, crisis| crisis.seat == me || me.has_turn)
    .run(|me| for suit in ["spade", "heart", "club", "diamond"] { me.fetch_card(suit); })
    .hint(10);
