skill("jiangchi").on("drawing")
    .options(["jiangchi_more", "jiangchi_fewer"])
    .check(|me, picked| picked.option == "jiangchi_more" || picked.event.count > 0)
    .run(|me, draw, picked| {
        me.declare_option(picked);
        draw.count += if picked.option == "jiangchi_more" { 1 } else { -1 };
        if picked.option == "jiangchi_fewer" { return me.grant("jiangchi_charging", "turn"); }
        for query in ["may_use", "may_play"] { me.forbid(query, "turn", "slash"); }
    })
    .hint(|me, picked| (me.hand.count("slash") - 1) * if picked.option == "jiangchi_more" { -5 } else { 5 });

lasting("jiangchi_charging").adds("slash_limit", 1);

lasting("jiangchi_charging").modify("ignores_distance", |me, q| q.value = true).with_card("slash")
    .when(|| table.phase == "play");
