// The `rule` bot plays its dearest cards, kills what it can kill and outlive, and otherwise attacks its rival.
fn bot_answer(me, question) {
    question.best(|answer| {
        let target = answer.target_card;
        if answer.verb == "play" { return 20 + answer.card.cost + target.power; }
        if !target.exists { return 5; }
        let kills = might(answer.card) + target.wounds >= might(target);
        let lives = might(target) + answer.card.wounds < might(answer.card);
        if kills && (lives || target.cost > answer.card.cost) { 10 + target.power } else { 0 }
    })
}
