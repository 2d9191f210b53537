skill("mengjin").on("dodged")
    .when(|me, aim| aim.dodged && !me.discardable(aim.target.cards()).is_empty())
    .run(|me, aim| {
        let choice = pick().cards(1, me.discardable(aim.target.cards()));
        me.discard(me.ask(text("pick_theirs", aim.target), choice).cards);
    })
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
