skill("mingce").action().once_per("phase").cards(1, "slash | equipment").others(1)
    .run(|me, picked| {
        let agent = picked.target;
        agent.gain(picked.cards);
        let in_range = pick().seats(1, agent.others.filter(|s| agent.reaches(s)))
            .hint(|me, named| 30 + me.urge_to_hurt(named.target));
        let victim = me.ask(text("mingce_name", agent), in_range).target;
        if mingce_obeys(agent, victim) { agent.use_card(new_card("slash"), victim); } else { agent.draw(1); }
    })
    .hint(|me, picked| me.attitude(picked.target) - me.cost_of(picked.cards) / 2 - 5 * picked.cards.count("equip"));

fn mingce_obeys(agent, victim) {
    let slash = new_card("slash");
    victim.alive && agent.may_use(slash) && agent.may_target(victim, slash)
        && !agent.may(text("mingce_slash", victim, table.turn), pick().hint(|me| me.urge_to_hurt(victim))).passed
}

skill("zhichi").on("damaged").when(|me| table.turn.exists && !me.has_turn)
    .run(|me| me.grant("zhichi_wary", "turn"));

lasting("zhichi_wary").on("before_effect").with_card("slash | trick").run(|me, aim| aim.cancel());
