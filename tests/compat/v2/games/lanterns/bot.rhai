// The `rule` bot hangs what it is sure of, tells others of what they could hang, and otherwise drops what is least use.
fn bot_answer(me, question) {
    let wanted = "";
    let spent = "";
    for colour in colours() {
        let hung = string_of(colour).len();
        wanted += `| ${colour} ${hung + 1} `;
        spent += `| ${colour} !${hung + 1}-9 `;
    }
    wanted.crop(1);
    spent.crop(1);
    let surest = likeliest(me.hand, wanted);
    let needed = if table.matches > 1 && table.deck.is_empty() { 30 } else if table.matches > 1 { 75 } else { 100 };
    if me.hand.odds(surest, wanted) >= needed { return question.answer(`hang #${surest + 1}`); }
    let best = question.best(|answer| {
        if answer.verb != "clue" { return 0; }
        let news = answer.target.hand.filter(|card| card.matches(answer.option) && answer.option !in card.told);
        news.filter(wanted).sum(|card| if card.told == "" { 2 } else { 5 })
    });
    if best.verb == "clue" { return best; }
    question.answer(`drop #${likeliest(me.hand, spent) + 1}`)
}

/// The place of the card that is likeliest to fit, by all that its holder has been told.
fn likeliest(hand, pattern) {
    let best = 0;
    for place in 1..hand.len() {
        if hand.odds(place, pattern) > hand.odds(best, pattern) { best = place; }
    }
    best
}
