// The new card is not played, so this does without `retry`.
skill("zhenlie").on("judging")
    .run(|me, judgment| {
        let old = judgment.card;
        judgment.card = me.judging.draw(1).first;
        say("retried", me, judgment.card);
        (me.judging & old).move_to(table.discard, "");
    })
    .hint(|me, picked| if picked.event.card.matches(picked.event.pattern) == picked.event.good { -1 } else { 10 });

skill("miji").on(["start_phase", "finish_phase"]).when(|me| me.wounded())
    .run(|me| if me.judgment("black", "miji") == "black" && me.wounded() {
        let cards = me.peek(me.missing_hp());
        let heir = pick().seats(1).hint(|me, picked| 30 + me.attitude(picked.target) - picked.target.hand.len());
        me.ask(text("miji_give", cards), heir).target.gain(cards);
    })
    .hint(10);
