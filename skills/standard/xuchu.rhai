skill("luoyi").on("drawing")
    .when(|me, draw| draw.count > 0)
    .run(|me, draw| {
        draw.count -= 1;
        me.bare_chested = true;
        me.grant("luoyi_bonus", "turn");
    })
    .hint(|me| {
        let in_range = me.others.any(|s| me.attitude(s) < 0 && me.reaches(s));
        if me.hand.any("duel") || in_range && me.hand.any("slash") { 10 } else { -1 }
    });

lasting("luoyi_bonus").on("dealing_damage").priority(1)
    .when(|me, hit| me.bare_chested && hit.direct && hit.card == "slash | duel")
    .when(|me| current("use_card").user == me)
    .always(|me, hit| hit.amount += 1);

// For when something else has set `bare_chested`.
skill("luoyi").borrows("luoyi_bonus").when(|me| me.granted("luoyi_bonus").is_empty());
