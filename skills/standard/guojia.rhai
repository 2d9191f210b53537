skill("tiandu").on("judged")
    .when(|me, judgment| judgment.card.cards.on_table())
    .run(|me, judgment| me.gain(judgment.card))
    .hint(10);

skill("yiji").on("damaged").times(|me, hit| hit.amount)
    .run(|me| {
        let cards = me.peek(2);
        let share = pick().cards(1, 2, "viewing").seats(1)
            .hint(|me, picked| me.attitude(picked.target) - picked.target.hand.len() - 5);
        while !(cards & me.viewing).is_empty() {
            let gift = me.may("yiji_give", share);
            if gift.passed { me.gain(cards & me.viewing); } else { gift.target.gain(gift.cards); }
        }
    })
    .hint(10);
