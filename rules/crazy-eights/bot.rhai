// The `rule` bot: it stays in its longest suit, sheds high cards first, and saves its eights.

fn bot_answer(me, question) {
    let plain = me.hand.filter("!8");
    if question.prompt == "name_suit" { return question.best(|it| plain.count(it.option)); }
    let cards = question.choices;
    if cards.is_empty() { return question.answer("draw"); }
    let appeal = |card| if card.rank == 8 { 0 } else { 20 * plain.count(card.suit) + card.rank };
    question.answer("play", cards.sorted_by(appeal).last)
}
