skill("guose").converts("diamond", "indulgence");

skill("liuli").on("being_targeted").with_card("slash")
    .discards(1)
    .others(1, |me, other, picked| {
        let aim = picked.event;
        other != aim.source && me.reaches(other) && aim.source.may_target(other, aim.card)
    })
    .run(|me, aim, picked| aim.target = picked.target)
    .hint(|me, picked| 8 - 2 * me.attitude(picked.target) - me.cost_of(picked.cards));
