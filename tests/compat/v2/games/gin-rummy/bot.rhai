// The `rule` bot. It takes an upcard that melds, throws the card that helps least, and knocks as soon as it can.

fn bot_answer(me, question) {
    if !question.main { return question.best(|answer| answer.hinted() ?? 0); }
    if table.phase == "draw" {
        let upcard = table.discard.last;
        let melds = upcard !in (me.hand + upcard).unmelded("points");
        let lessens = (me.hand + upcard).unmelded("points").sum("points") < me.deadwood + upcard.points;
        let take = if melds && lessens { question.answer("take") };
        return take ?? question.answer("draw") ?? question.pass;
    }
    question.best(|answer| rate_discard(me, answer))
}

private fn rate_discard(me, answer) {
    let loose = (me.hand - answer.card).unmelded("points");
    if answer.verb == "knock" { 1000 - loose.sum("points") } else { hopes(loose) - loose.sum("points") }
}

/// For `search`: the best few discards, or the best one and the best knock.
fn bot_shortlist(me, question) {
    if !question.main || table.phase == "draw" { return; }
    let rated = question.answers().map(|answer| [rate_discard(me, answer), answer]);
    rated.sort(|one, other| other[0] - one[0]);
    let answers = rated.map(|pair| pair[1]);
    let discards = answers.filter(|answer| answer.verb != "knock");
    if answers[0].verb == "knock" { [answers[0]] + discards.extract(0, 1) } else { discards.extract(0, 3) }
}

/// What the pairs and the neighbours in a suit among some loose cards are worth keeping for.
private fn hopes(loose) {
    if table.deck.len() < 14 { return 0; }
    loose.sum(|card| {
        let is_near = |other| other != card && (other.rank == card.rank || other.suit == card.suit && (other.rank - card.rank).abs() == 1);
        if loose.any(is_near) { card.points / 2 } else { 0 }
    })
}
