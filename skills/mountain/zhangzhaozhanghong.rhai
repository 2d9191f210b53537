skill("zhijian").action().cards(1, "hand & equipment")
    .others(1, |me, other, picked| {
        !other.equip.any(picked.card.type) || refuse("zhijian_no_room", other)
    })
    .run(|me, picked| {
        picked.cards.move_to(picked.target.equip);
        me.draw(1);
    })
    .hint(|me, picked| 4 * me.attitude(picked.target));

skill("guzheng").on_any("cards_moved")
    .when(|me, loss| table.phase == "discard" && !me.has_turn && loss.reason == "discard")
    .always(|me, loss| {
        me.guzheng_all += loss.cards;
        if loss.from.has_turn { me.guzheng_theirs += loss.out_of("hand"); }
    });

skill("guzheng").on_any("after_discard_phase")
    .when(|me, phase| phase.seat.alive && !(table.discard & me.guzheng_theirs).is_empty())
    .asks(|me| pick().cards(1, table.discard & me.guzheng_theirs))
    .run(|me, phase, picked| {
        phase.seat.gain(picked.cards);
        let rest = table.discard & me.guzheng_all;
        if rest.is_empty() { return; }
        if !me.may(text("guzheng_take", rest), verb("guzheng").hint(10)).passed {
            me.gain(rest);
        }
    })
    .hint(|me, picked| {
        let rest = (table.discard & me.guzheng_all) - picked.cards;
        rest.sum("worth") + picked.card.worth * me.attitude(table.turn) / 10
    });
