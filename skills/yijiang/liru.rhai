skill("juece").on_any("lost_cards")
    .when(|me, loss| me.has_turn && loss.from.alive && !loss.from.dying)
    .when(|me, loss| loss.from.hand.is_empty() && !loss.out_of("hand").is_empty())
    .run(|me, loss| loss.from.damage(1, me))
    .hint(|me, picked| me.urge_to_hurt(picked.event.from));

skill("mieji").on("choosing_targets").with_card("trick & black").when(|me, usage| usage.named_targets().len() == 1)
    .asks(|me, usage| pick().seats(1, usage.further_targets()))
    .run(|me, usage, picked| usage.add_target(picked.target))
    .hint(|me, picked| -picked.event.card.harm * me.attitude(picked.target));

skill("fencheng").action()
    .run(|me| for seat in me.others {
        let count = seat.equip.len().max(1);
        let toll = seat.discard_form(count, "hand | equip")
            .hint(|seat, picked| 8 + 20 / seat.hp.max(1) - me.cost_of(picked.cards));
        let paid = seat.may(text("fencheng_pay", count, me), toll);
        if paid.passed { seat.damage(1, me, "fire"); } else { seat.discard(paid.cards); }
    })
    .hint(|me| me.others.sum(|s| -me.attitude(s) * s.equip.len().max(1)) - 10);
