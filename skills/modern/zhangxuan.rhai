skill("tongli").on("targeting").with_card("basic | trick")
    .when(|me| me.has_turn && table.phase == "play" && !current("use_card").tongli_passed)
    .when(|me| tongli_suits(me) == me.history("card_used", "phase").len())
    .run(|me| {
        let usage = current("use_card");
        usage.more_times += tongli_suits(me);
    })
    .hint(|me, picked| if picked.event.card == "iron_chain" { -1 } else { 10 });

// `targeting` comes once for each target, and only the first counts.
skill("tongli").on("targeting").priority(-1).always(|| {
    let usage = current("use_card");
    usage.tongli_passed = true;
});

fn tongli_suits(me) { ["spade", "heart", "club", "diamond"].filter(|suit| me.hand.any(suit)).len() }

skill("shezang").on_any("dying").once_per("round")
    .when(|me, crisis| crisis.seat == me || me.has_turn)
    .run(|me| for suit in ["spade", "heart", "club", "diamond"] { me.fetch_card(suit); })
    .hint(10);
