skill("mou_tieqi").on("targeting").with_card("slash")
    .when(|me, aim| aim.target != me && aim.target.alive)
    .run(|me, aim| {
        aim.answerable = false;
        aim.target.disable("!locked", "turn");
        mou_tieqi_outwit(me, aim.target);
    })
    .hint(|me, picked| 1 - me.attitude(picked.event.target));

fn mou_tieqi_outwit(me, foe) {
    // A bot goes by the ranks in its hand, which the other side cannot foresee.
    let plans = pick().options(["mou_tieqi_raid", "mou_tieqi_harass"])
        .hint(|me, picked| if picked.option == "mou_tieqi_raid" { 2 } else { 1 + me.hand.sum("rank") % 2 * 2 });
    let picks = [me, foe].to_seats().ask_all(text("mou_tieqi_choose", me, foe), plans).map(|answer| answer.option);
    say("mou_tieqi_shown", me, picks[0], foe, picks[1]);
    if picks[0] == picks[1] { return; }
    if picks[0] == "mou_tieqi_raid" { me.gain(me.pick_from(foe, "hand | equip", "to_be_taken")); } else { me.draw(2); }
}
