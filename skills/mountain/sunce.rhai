// His own card counts as it is used, so that several targets still draw only one.
skill("jiang").on(["card_used", "targeted"]).with_card("duel | slash & red")
    .run(|me| me.draw(1))
    .hint(10);

skill("hunzi").on("start_phase").when(|me| me.hp == 1).run(|me| {
    me.change_max_hp(-1);
    me.grant("yingzi");
    me.grant("yinghun");
});

skill("zhiba").action().lent().once_per("phase")
    .when(|me| me.kingdom == "wu" && me.can_compare(overlord(me)))
    .run(|me| {
        let lord = overlord(me);
        let refusal = pick().options(["refuse"]).hint(|lord| -lord.attitude(me));
        if lord.used("hunzi") > 0 && !lord.may(text("zhiba_refuse", me), refusal).passed {
            return say("zhiba_refused", lord);
        }
        let contest = me.pindian(lord);
        let cards = table.discard & (contest.card.cards + contest.rival_card);
        if contest.winner == me || cards.is_empty() { return; }
        if !lord.may(text("zhiba_take", cards), verb("zhiba").hint(10)).passed {
            lord.gain(cards);
        }
    })
    .hint(|me| if me.hand.len() > me.hand_limit && !me.hand.any("11-13") { 2 } else { -1 });

fn overlord(vassal) { (holders("zhiba") - vassal).first }
