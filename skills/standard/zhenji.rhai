skill("luoshen").on("start_phase")
    .run(|me| {
        let again = verb("luoshen").hint(|| 10);
        while me.judgement("black", "luoshen") == "black" {
            if me.may("luoshen_again", again).passed { break; }
        }
    })
    .hint(|| 10);

skill("luoshen").on("judged")
    .when(|me, judgement| judgement.reason == "luoshen" && judgement.card == "black")
    .always(|me, judgement| me.gain(me.judging & judgement.card));

skill("qingguo").converts("black & hand", "jink");
