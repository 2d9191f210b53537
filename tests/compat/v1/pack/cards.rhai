// Every card rule.

card("v1_dart")
    .usable(|me, card| me.others.any(|seat| seat.wounded()) || refuse("v1_no", me))
    .fixed_targets(|me, card| me.others)
    .resolve(|usage| for aim in take_aim(usage) {
        if aim.card.affects(aim) && !nullified(aim.card, aim.target) { aim.card.effect(aim); }
    })
    .affects(|aim| aim.target.wounded())
    .effect(|aim| if !aim.answered_with("jink", false) { aim.strike(); })
    .appeal(|me, picked| 12);

card("v1_curse")
    .usable(|me, card| pick().others(1, |me, other| me.may_delay(other, card)))
    .verdict(|me, card| if me.judgment("black", "v1_curse", false) == "black" { me.lose_hp(1); })
    .missed(|me, card| me.draw(1))
    .appeal(|me, picked| -me.attitude(picked.target));
