// Slash, Jink and Peach.

card("slash")
    .usable(|me, card| {
        let range = me.range;
        if me.slashes_used >= me.slash_limit(card) && !card.has_term("unlimited") {
            let exempt = me.beyond_limit_on(card);
            if exempt.is_empty() { return refuse("no_more_slashes"); }
            return me.slash_form(card, |me, other| {
                (other in exempt || refuse("no_more_slashes")) && me.may_aim(other, card, range)
            });
        }
        me.slash_form(card, |me, other| me.may_aim(other, card, range))
    })
    .effect(|aim| {
        aim.dodged = aim.answered_with("jink", true);
        if aim.dodged { aim.fire("dodged"); }
        if !aim.dodged { aim.strike(); }
    });

// For a seat: a form for the targets of a Slash, among those that a closure allows.
private fn slash_form(card, allows) {
    let form = pick().others(1, 1 + this.extra_targets(card), allows);
    if is_modified("may_target_all") { form.check(|me, picked| me.may_target_all(card, picked.seats)) } else { form }
}

// For a seat: those on which it may use a card when its allowance is gone.
private fn beyond_limit_on(card) {
    let me = this;
    if is_modified("beyond_limit") { me.others.filter(|s| me.beyond_limit(card, s)) } else { [] }
}

card("peach")
    .usable(|me| me.wounded() || refuse("not_wounded", me))
    .fixed_targets(|me| me)
    .affects(|aim| aim.target.wounded())
    .effect(|aim| aim.target.gain_hp(1 + aim.bonus, aim.source, aim.card));
