skill("jiuchi").converts("hand & spade", "analeptic");

skill("roulin").on("targeting").with_card("slash")
    .when(|me, aim| aim.target.gender == "female")
    .run(|me, aim| aim.needed = aim.needed.max(2));

skill("roulin").on("targeted").with_card("slash")
    .when(|me, aim| aim.source.gender == "female")
    .run(|me, aim| aim.needed = aim.needed.max(2));

skill("benghuai").on("finish_phase")
    .when(|me| me.others.any(|s| s.hp < me.hp))
    .options(["hp", "max_hp"])
    .run(|me, phase, picked| {
        me.declare_option(picked);
        if picked.option == "hp" { me.lose_hp(1); } else { me.change_max_hp(-1); }
    })
    .hint(|me, picked| if (picked.option == "max_hp") == me.wounded() { 10 } else { 1 });

// The choice is the other seat's, so the owner is not asked.
skill("baonue").on_any("dealt_damage")
    .when(|me, hit| hit.source != me && hit.source.alive && hit.source.kingdom == "qun")
    .always(|lord, hit| {
        let tribute = verb("baonue")
            .hint(|me| if lord.wounded() { me.attitude(lord) } else { -1 });
        if hit.source.may(text("baonue_offer", lord), tribute).passed { return; }
        lord.announce("baonue");
        if hit.source.judgment("spade", "baonue") == "spade" { lord.gain_hp(1, hit.source); }
    });
