// Tricks, and delayed tricks.

/// For a seat: whether it has a card in its hand, equipment or judge zone.
/// 用于座位：它的手牌区、装备区或判定区里是否有牌。
fn has_cards() { !this.cards("hand | equip | judge").is_empty() || refuse("has_no_cards", this) }

card("dismantlement")
    .usable(|me, card| pick().others(1, |me, seat| seat.has_cards() && me.may_target(seat, card)))
    .affects(|aim| aim.target.has_cards())
    .effect(|aim| aim.source.discard_from(aim.target, "hand | equip | judge", text("to_be_discarded_with", aim.card)));

card("snatch")
    .usable(|me, card| pick().others(1, |me, seat| seat.has_cards() && me.may_aim(seat, card, 1)))
    .affects(|aim| aim.target.has_cards())
    .effect(|aim| {
        aim.source.gain(aim.source.pick_from(aim.target, "hand | equip | judge", text("to_be_taken_with", aim.card)));
    });

card("duel")
    .usable(|me, card| pick().others(1, |me, other| me.may_target(other, card)))
    .effect(|aim| {
        let theirs = event("aim", #{ target: aim.source, source: aim.target, card: aim.card });
        let usage = current("use_card");
        if usage.exists {
            theirs.answerable = aim.source !in usage.unanswering;
            theirs.bonus = usage.bonus;
        }
        let more = aim.needed - 1;
        loop {
            aim.needed = aim.target.duel_responses(aim.source) + more;
            if !aim.answered_with("slash", false) { return aim.strike(); }
            theirs.needed = aim.source.duel_responses(aim.target);
            if !theirs.answered_with("slash", false) { return theirs.strike(); }
        }
    });

card("savage_assault")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| me.others)
    .effect(|aim| if !aim.answered_with("slash", false) { aim.strike(); });

card("archery_attack")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| me.others)
    .effect(|aim| if !aim.answered_with("jink", false) { aim.strike(); });

card("ex_nihilo")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| me)
    .effect(|aim| aim.target.draw(2));

card("god_salvation")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| me.around)
    .affects(|aim| aim.target.wounded())
    .effect(|aim| aim.target.gain_hp(1 + aim.bonus, aim.source, aim.card));

card("amazing_grace")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| me.around)
    .resolve(|usage| {
        let aims = take_aim(usage);
        table.grain.draw(aims.len());
        for aim in aims { take_effect(aim); }
        table.grain.move_to(table.discard, "");
    })
    .effect(|aim| {
        let prompt = text("take_one", aim.source, aim.card);
        aim.target.gain(aim.target.ask(prompt, pick().cards(1, table.grain)).cards);
    });

// The second seat that Collateral names is the victim, and is not a target of the trick.
card("collateral")
    .usable(|me, card| pick().seats(2, |me, seat, picked| {
        if picked.target.exists { picked.target.may_be_set_on(seat) } else { me.may_borrow_from(seat, card) }
    }).ordered())
    .resolve(|usage| for aim in take_aim(usage, usage.named_targets().in_turn_order()) {
        let added = usage.added_targets.map(|s| s).index_of(aim.target);
        aim.second = if added < 0 { usage.targets[1] } else { usage.added_victims[added] };
        take_effect(aim);
    })
    .effect(|aim| {
        let threat = text("or_lose_weapon", aim.source, aim.card);
        let obeys = aim.answerable && aim.target.may_slash(aim.second, true, threat);
        if !obeys && aim.source.alive { aim.source.gain(aim.target.equip.filter("weapon")); }
    });

// For a seat: whether it may name another as the one who is to slash.
private fn may_borrow_from(armed, card) {
    (armed != this || refuse("not_yourself"))
        && (armed.equip.any("weapon") || refuse("has_no_weapon", armed))
        && this.may_target(armed, card)
}

// For such a seat: whether another may be its victim.
private fn may_be_set_on(victim) {
    (this.reaches(victim) || refuse("out_of_their_range", this, victim))
        && this.may_target(victim, new_card("slash"))
}

/// For a seat: whether it may put a delayed trick in another's judge zone.
/// 用于座位：它能否把某张延时锦囊置入另一个座位的判定区。
fn may_delay(other, card) {
    if other.is_sealed("judge") { return refuse("slot_is_sealed", other); }
    (!other.judge.any(card.id) || refuse("already_waiting", other)) && this.may_target(other, card)
}

card("delayed_trick").resolve(|usage| for aim in take_aim(usage) {
    if aim.target.alive && !aim.cancelled && usage.card.cards.on_table() && !aim.target.is_sealed("judge") {
        usage.card.treat_as(usage.card.id);
        usage.card.cards.top(1).move_to(aim.target.judge, "");
    }
});

card("indulgence")
    .usable(|me, card| pick().others(1, |me, other| me.may_delay(other, card)))
    .verdict(|me| if me.judgment("heart", "indulgence", #{ logged_as: "escape" }) != "heart" {
        skip_phase("play");
    });

card("lightning")
    .usable(|me, card| me.may_delay(me, card))
    .fixed_targets(|me| me)
    .verdict(|me, card| {
        if me.judgment("spade 2-9", "lightning", false) == "spade 2-9" {
            me.damage(3, nobody, "thunder", card);
        } else {
            card.missed(me, card);
        }
    })
    .missed(|me, card| {
        let next = (me.others + me).filter(|s| s.alive && me.may_delay(s, card)).first;
        if next.exists && card.cards.on_table() { card.move_to(next.judge); }
    });
