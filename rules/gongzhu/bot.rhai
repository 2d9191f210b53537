// The `rule` bot: it leads low, ducks under penalty cards, sheds the pig and high hearts when it is
// void, and keeps the sheep until it can take it.

fn bot_answer(me, question) {
    let cards = question.choices;
    switch question.prompt {
        "may_expose" => bot_expose(me, question),
        "lead" => question.answer("play", bot_lead(cards)),
        "follow" => question.answer("play", bot_follow(cards)),
    }
}

/// It exposes a card only with enough of that suit to control where the card goes.
fn bot_expose(me, question) {
    let cards = question.choices.filter(|card| switch card.id {
        "SQ" => me.hand.count("spade") >= 5,
        "DJ" => me.hand.count("diamond") >= 5 && me.hand.count("diamond Q-A") >= 2,
        "HA" => me.hand.count("heart 2-6") >= 3,
        _ => me.hand.count("club 2-6") >= 3,
    });
    if cards.is_empty() { question.pass } else { question.answer("expose", cards) }
}

fn worst_first(cards) { cards.sorted_by(|card| -card.rank - card.danger) }

/// Those that fit the pattern, or all of them if none does.
fn rather(cards, pattern) { if cards.any(pattern) { cards.filter(pattern) } else { cards } }

fn bot_lead(cards) {
    if cards.any("DJ") && table.unseen("diamond Q-A") == 0 { return cards.filter("DJ"); }
    rather(cards, "!(spade Q-A | DJ | C10)").lowest()
}

fn bot_follow(cards) {
    let trick = table.trick;
    let led_suit = trick.first.suit;
    if !cards.any(led_suit) { return worst_first(cards).first; }
    let to_beat = trick.highest(led_suit).rank;
    let under = cards.filter(|card| card.rank < to_beat);
    let over = cards - under;
    let last = trick.len() == 3;
    let stake = trick.sum("points");
    if last && over.any("DJ") && stake > -100 { return over.filter("DJ"); }
    if stake > 0 && !over.is_empty() { return rather(over, "!SQ").highest(); }
    if under.any("SQ | C10") { return under.filter("SQ | C10"); }
    let plain = rather(cards, "!(SQ | DJ | C10)");
    if last && stake == 0 && !trick.any("heart | C10") { return worst_first(plain).first; }
    if !(under & plain).is_empty() { return (under & plain).highest(); }
    if last { plain.highest() } else { plain.lowest() }
}

fn bot_standing(me) { 3 * (me.score + me.points) - me.others.sum(|s| s.score + s.points) }
