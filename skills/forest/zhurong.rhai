skill("juxiang").on("before_effect").with_card("savage_assault")
    .run(|me, aim| aim.cancel());

skill("juxiang").on_any("card_finished").with_card("savage_assault")
    .when(|me, usage| usage.user != me)
    .when(|me, usage| usage.card.cards.on_table())
    .run(|me, usage| me.gain(usage.card.cards));

skill("lieren").on("dealt_damage")
    .when(|me, hit| hit.by_slash() && hit.target != me && me.can_compare(hit.target))
    .run(|me, hit| if me.pindian(hit.target).winner == me {
        me.gain(me.pick_from(hit.target, "hand | equip", "to_be_taken"));
    })
    .hint(|me, picked| if me.hand.any("9-13") { -me.attitude(picked.event.target) } else { -1 });
