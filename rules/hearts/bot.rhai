// The `rule` bot: it leads low, ducks when it can, and sheds its worst card when it is void.

fn bot_answer(me, question) {
    let cards = question.choices;
    switch question.prompt {
        "give_three" => question.answer("give", worst_first(cards).top(3)),
        "lead" => question.answer("play", worst_first(cards).last),
        "follow" => question.answer("play", bot_follow(cards)),
    }
}

fn worst_first(cards) { cards.sorted_by(|card| -card.rank - card.danger) }

fn bot_follow(cards) {
    let led_suit = table.trick.first.suit;
    if !cards.any(led_suit) { return worst_first(cards).first; }
    let to_beat = table.trick.highest(led_suit).rank;
    let under = cards.filter(|card| card.rank < to_beat);
    if under.any("SQ") { return under.filter("SQ"); }
    let safe = if cards.all("SQ") { cards } else { cards.filter("!SQ") };
    let last = table.trick.len() == 3;
    if last && (under.is_empty() || table.trick.sum("points") == 0) { return safe.highest(); }
    if under.is_empty() { safe.lowest() } else { under.highest() }
}

fn bot_standing(me) { 3 * (me.score + me.points) - me.others.sum(|s| s.score + s.points) }
