skill("quedi").on("targeting").with_card("slash | duel").once_per("turn")
    .when(|me, aim| current("use_card").targets.len() == 1 && !quedi_options(me, aim.target).is_empty())
    .asks(|me, aim| pick().options(quedi_options(me, aim.target)))
    .run(|me, aim, picked| {
        me.declare_option(picked);
        if picked.option != "quedi_harm" { me.gain(me.pick_from(aim.target, "hand", "to_be_taken")); }
        if picked.option != "quedi_take" { aim.bonus += me.discard_cards(1, "hand & basic").len(); }
        if picked.option == "quedi_all_in" { me.change_max_hp(-1); }
    })
    .hint(|me, picked| -me.attitude(picked.event.target) * switch picked.option {
        "quedi_take" => 2,
        "quedi_harm" => if me.hand.any("slash") { 1 } else { 0 },
        _ => if me.missing_hp() > 1 && me.hand.any("slash") { 3 } else { 0 },
    });

fn quedi_options(me, target) {
    let ways = [];
    if !target.hand.is_empty() { ways.push("quedi_take"); }
    if me.discardable(me.hand).any("basic") { ways.push("quedi_harm"); }
    if ways.len() == 2 { ways.push("quedi_all_in"); }
    ways
}

// The kingdom is settled before any skill can ask for it.
skill("zhuifeng").on("game_start").priority(100).always(|me| me.choose_kingdom(["wei", "wu"]));

skill("zhuifeng").conjures("duel").limit(2, "turn").when(|me| me.kingdom == "wei")
    .run(|me| me.lose_hp(1))
    .hint(|me, picked| if me.hp > 2 { me.urge_to_hurt(picked.target) - 3 } else { 0 });

skill("zhuifeng").on("taking_damage").forced()
    .when(|me, hit| hit.card.skill == "zhuifeng" && current("use_card").user == me)
    .run(|me, hit| {
        hit.cancel();
        me.disable("zhuifeng", "phase");
    });

skill("chongjian").converts("equipment", "slash | analeptic").on_terms(["any_distance", "piercing"])
    .when(|me| me.kingdom == "wu");

skill("chongjian").denies("may_play").when(|me, q| q.card.skill == "chongjian");

skill("chongjian").on("dealt_damage").forced()
    .when(|me, hit| hit.by_slash() && hit.card.skill == "chongjian" && !hit.target.equip.is_empty())
    .run(|me, hit| {
        let count = hit.amount.min(hit.target.equip.len());
        let spoils = pick().cards(count, hit.target.equip).hint(|me, picked| picked.cards.sum("worth"));
        me.gain(me.ask(text("chongjian_take", count, hit.target), spoils).cards);
    });

skill("choujue").on_any("buried").when(|me, death| death.killer == me).run(|me| {
    me.change_max_hp(1);
    me.draw(2);
    me.boost("use_limit", 1, "turn", "quedi");
});
