// Slash, Jink and Peach.

card("slash")
    .usable(|me, card| {
        if me.slashes_used >= me.slash_limit(card) { return refuse("no_more_slashes"); }
        let range = me.range;
        pick().others(1, 1 + me.extra_targets(card), |me, other| me.may_aim(other, card, range))
    })
    .effect(|aim| {
        aim.dodged = aim.answered_with("jink", true);
        if aim.dodged { aim.fire("dodged"); }
        if !aim.dodged { aim.strike(); }
    });

card("peach")
    .usable(|me| me.wounded() || refuse("not_wounded", me))
    .fixed_targets(|me| me)
    .effect(|aim| aim.target.gain_hp(1, aim.source, aim.card));
