// The `rule` bot. Test cases do not run bots, so `sim` is what checks this file.

fn bot_answer(me, question) {
    check_sight(me);
    switch question.prompt {
        "your_move" => bot_move(me, question),
        "your_bid" if question.main => bot_bid(me, question),
        "your_bid" => bot_follow_up(me, question),
        "may_use_skill" => bot_trigger(me, question),
        "choose" => bot_count_pairs(question),
        _ => (),
    }
}

fn bot_evaluate(me) { 10 * me.score + me.bid }

fn check_sight(me) {
    let other = me.next;
    sure(me.role_known && me.hand.known.len() == me.hand.len());
    same(other.hand.known.len(), 0);
    if other.role_known { same(other.role, "guide"); }
    sure(table.seats.count(|seat| seat.role_known) <= 2);
    same(table.unseen("spade") + table.find("spade").len(), 13 * options.decks);
    if table.stage == "bidding" { same(table.find("any").len(), me.hand.len()); }
}

fn bot_bid(me, question) {
    same(question.about, [2]);
    sure(question.pass == () && question.event == () && question.skill == "");
    same(question.answers("bid").map(|answer| answer.number), [0, 1, 2]);
    same(question.answer("bid 3"), ());
    let two = question.answer("bid 2");
    same(two.hinted(), 7);
    let tried = two.trial();
    if tried != () { same(tried, 2); }
    same(question.best(|answer| -answer.number).number, 0);
    two
}

fn bot_move(me, question) {
    sure(question.main && question.pass.passed);
    sure(question.answers().all(|answer| !answer.passed && answer.verb != "resign"));
    sure(question.best(|answer| 0).passed);
    question.best(|answer| answer.cards.len())
}

fn bot_trigger(me, question) {
    let answer = question.answers()[0];
    same([answer.skill, answer.hinted()], ["second_wind", 3 + me.number]);
    same([answer.event.phase, question.event.phase], ["supply", "supply"]);
    answer
}

fn bot_follow_up(me, question) {
    same(question.skill, "second_wind");
    sure(question.choices.len() == me.hand.len() && me.hand.contains(question.choices));
    let answer = question.answer("pick", question.choices.first, me.next);
    same([answer.target, answer.hinted()], [me.next, ()]);
    answer
}

fn bot_count_pairs(question) {
    same(question.answers("line").len(), 2 * question.answers("team").len());
    question.pass
}
