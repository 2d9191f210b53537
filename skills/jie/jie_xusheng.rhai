skill("jie_pojun").on("targeting").with_card("slash")
    .when(|me, aim| aim.target.hp > 0 && !aim.target.cards().is_empty())
    .asks(|me, aim| pick().cards(1, aim.target.hp, aim.target.cards()))
    .run(|me, aim, picked| picked.cards.move_to(aim.target.set_aside, "set_aside"))
    .hint(|me, picked| picked.cards.len() * (1 - me.attitude(picked.event.target)));

skill("jie_pojun").on("dealing_damage").forced()
    .when(|me, hit| hit.by_slash() && hit.target.hand.len() <= me.hand.len())
    .when(|me, hit| hit.target.equip.len() <= me.equip.len())
    .run(|me, hit| hit.amount += 1);

// A rule, so that the cards come back even if he has died or lost the skill.
rule("pojun_return").on_any("turn_end")
    .when(|me| !me.set_aside.is_empty())
    .run(|me| me.gain(me.set_aside));
