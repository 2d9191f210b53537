skill("zhijian").action().cards(1, "hand & equipment")
    .others(1, |me, other, picked| {
        other.can_wear(picked.card) && (other.has_slot_for(picked.card) || refuse("zhijian_no_room", other))
    })
    .run(|me, picked| {
        picked.cards.move_to(picked.target.equip);
        me.draw(1);
    })
    .hint(|me, picked| 4 * me.attitude(picked.target));

fn guzheng_note(me, loss) {
    if loss.reason != "discard" || loss.during_phase != "discard" || me.has_turn { return; }
    me.guzheng_all += loss.cards;
    if loss.from.has_turn { me.guzheng_theirs += loss.out_of("hand"); }
}

skill("guzheng").on_any("cards_moved").even_hidden()
    .when(|| table.phase == "discard")
    .always(|me, loss| guzheng_note(me, loss));

// It may be gained in the middle of the phase.
skill("guzheng").on("skill_gained").when(|me, news| news.skill == "guzheng")
    .always(|me| for loss in table.history("cards_moved", "phase") { guzheng_note(me, loss); });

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
