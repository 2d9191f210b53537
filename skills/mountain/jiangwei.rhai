skill("tiaoxin").action().once_per("phase")
    .others(1, |me, other| other.reaches(me) || refuse("out_of_their_range", other, me))
    .run(|me, picked| if !picked.target.may_slash(me, true, text("tiaoxin_threat", me)) {
        me.discard_from(picked.target, "hand | equip");
    })
    .hint(|me, picked| {
        let safe = me.hp > 2 || me.hand.any("jink");
        if safe && !picked.target.cards().is_empty() { -3 * me.attitude(picked.target) } else { -1 }
    });

skill("zhiji").on("start_phase").when(|me| me.hand.is_empty()).run(|me| {
    let choice = pick().options(if me.wounded() { ["heal", "draw"] } else { ["draw"] })
        .hint(|me, picked| if picked.option == "heal" { 12 - me.hp } else { 10 });
    let option = me.declare_option(me.ask("zhiji_choose", choice));
    if option == "heal" { me.gain_hp(1, me); } else { me.draw(2); }
    me.change_max_hp(-1);
    me.grant("guanxing");
});
