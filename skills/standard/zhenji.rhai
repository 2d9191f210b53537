skill("luoshen").on("start_phase")
    .run(|me| {
        let again = verb("luoshen").hint(10);
        while me.judgment("black", "luoshen") == "black" {
            if me.may("luoshen_again", again).passed { break; }
        }
    })
    .hint(10);

skill("luoshen").on("judged")
    .when(|me, judgment| judgment.reason == "luoshen" && judgment.card == "black")
    .always(|me, judgment| me.gain(me.judging & judgment.card));

skill("qingguo").converts("black & hand", "jink");
