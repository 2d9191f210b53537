skill("beige").on_any("damaged").with_card("slash")
    .when(|me, hit| hit.target.alive)
    .discards(1)
    .run(|me, hit| switch hit.target.judgment("red", "beige", #{ logged_as: "nothing" }).suit {
        "heart" => hit.target.gain_hp(1, me),
        "diamond" => hit.target.draw(2),
        "club" => hit.source.discard_cards(2, "hand | equip", #{ cause: text("demanded_by", me) }),
        "spade" => hit.source.turn_over(),
    })
    .hint(|me, picked| {
        me.attitude(picked.event.target) - me.attitude(picked.event.source) - me.cost_of(picked.cards)
    });

// What equipment and roles give stays, and so do markers, which are effects and not abilities.
skill("duanchang").on("died").even_dead().when(|me, death| death.killer.alive).run(|me, death| {
    let killer = death.killer;
    let kept = [];
    for card in killer.equip + killer.zone("role") { kept += card.skills; }
    for id in killer.skills {
        if !(id in kept || has_tag(id, "marker")) { killer.revoke(id); }
    }
    say("duanchang_lost", killer);
});
