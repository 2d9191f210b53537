skill("wooden_ox").action().once_per("phase").cards(1, "hand")
    .run(|me, picked| {
        picked.cards.move_to(me.wooden_ox_cargo, "wooden_ox_load");
        let ox = me.equip.filter("wooden_ox").first;
        if !ox.exists { return; }
        let heir = pick().others(1, |me, other| other.has_slot_for(ox))
            .hint(|me, picked| if picked.target.hp < me.hp { me.attitude(picked.target) - 3 } else { 0 });
        let other = me.may("wooden_ox_send", heir).target;
        if other.exists { ox.move_to(other.equip, "wooden_ox_send"); }
    })
    .hint(|me, picked| if me.hand.len() <= me.hand_limit { 0 } else if picked.card == "jink" { 2 } else { 1 });

// Each wearing has a limit of its own.
skill("wooden_ox").on("gained_cards")
    .when(|me, gain| gain.zone == "equip" && gain.cards.any("wooden_ox"))
    .always(|me| me.restore("wooden_ox"));
