skill("zhenting").on_any("being_targeted").with_card("slash | delayed_trick").once_per("turn")
    .when(|me, aim| aim.source != me && (aim.target == me || me.reaches(aim.target)))
    .asks(|me, aim| pick().options(zhenting_options(me, aim)))
    .run(|me, aim, picked| {
        me.declare_option(picked);
        if picked.option != "zhenting_draw" { me.discard_from(aim.source, "hand"); }
        if picked.option != "zhenting_strip" { me.draw(1); }
        if picked.option == "zhenting_all_in" { zhenting_stand_in(me, aim); }
    })
    .hint(|me, picked| {
        let aim = picked.event;
        if picked.option == "zhenting_draw" { return 10; }
        if picked.option == "zhenting_strip" { return 3 - me.attitude(aim.source); }
        let safe = aim.target == me || aim.card == "slash" && me.hand.any("jink") && me.attitude(aim.target) > 0;
        if safe { 10 - me.attitude(aim.source) } else { -1 }
    });

fn zhenting_options(me, aim) {
    let choices = ["zhenting_draw"];
    if !me.discardable(aim.source.hand).is_empty() { choices.push("zhenting_strip"); }
    let user = aim.source;
    let fits = if aim.card == "slash" { user.may_target(me, aim.card) } else { user.may_delay(me, aim.card) };
    if !me.zhenting_cautious && (fits || zhenting_is_target(me, aim)) { choices.push("zhenting_all_in"); }
    choices
}

fn zhenting_is_target(me, aim) { aim.target == me || me in current("use_card").targets }

fn zhenting_stand_in(me, aim) {
    if !me.alive || zhenting_is_target(me, aim) { return; }
    say("zhenting_stands_in", me, aim.target);
    aim.target = me;
}

skill("jincui").action().others(1)
    .run(|me, picked| {
        me.swap_places(picked.target);
        if jincui_price(me) > 0 { return me.lose_hp(jincui_price(me)); }
        me.change_max_hp(1);
        me.zhenting_cautious = true;
        me.reword("zhenting", "zhenting_reworded");
    })
    .hint(|me| if jincui_price(me) <= 0 && me.max_hp == 1 { 2 } else { -1 });

fn jincui_price(me) {
    me.hp - me.history("skill_activated", "game").filter(|news| news.skill == "zhenting").len()
}
