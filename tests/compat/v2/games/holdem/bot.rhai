// The `rule` bot. It rates its cards out of 100, bets the good ones, and calls when the price is fair. It never bluffs.

fn bot_answer(me, question) {
    if !question.main { return question.best(|answer| answer.hinted() ?? 0); }
    let rating = if table.board.is_empty() { rate_two(me.hand) } else { rate_with_board(me) };
    let owed = (table.to_match - me.bet).min(me.chips);
    // A large bet is taken to mean good cards.
    let needed = 25 + 70 * owed / (table.pot + owed) + 25 * owed / (me.chips + me.staked);
    if rating >= 85 || rating >= needed + 25 && me.bet <= 2 * options.small_blind {
        let size = (table.to_match + table.least_raise.max(table.pot * 2 / 3)).min(me.bet + me.chips);
        let raise = question.answer(`raise ${size}`) ?? question.answer(`bet ${size}`);
        if raise != () { return raise; }
    }
    question.answer(if owed == 0 { "check" } else if rating >= needed { "call" } else { "fold" })
}

private fn rate_two(hand) {
    let high = hand.highest().rank;
    let low = hand.lowest().rank;
    if high == low { return 50 + 3 * high; }
    let suited = if hand.first.suit == hand.last.suit { 5 } else { 0 };
    3 * high + 2 * low - 2 * (high - low - 1).min(4) + suited + 6
}

private fn rate_with_board(me) {
    let own = best_hand(me);
    let on_board = table.board.best_of(5);
    let ratings = #{
        high_card: 15, pair: 48, two_pairs: 74, three: 84, straight: 88, flush: 92, full_house: 96, four: 99, straight_flush: 100,
    };
    let rating = ratings[own.shape];
    if own.shape == on_board.shape {
        rating = if own.length == 5 && own.level > on_board.level { 80 } else { 12 + me.hand.highest().rank };
    } else if own.shape == "pair" && own.level >= table.board.highest().level {
        rating = 70;
    } else if own.shape == "two_pairs" && on_board.shape == "pair" {
        rating = 58;
    }
    let cards = me.hand + table.board;
    let draws_to_flush = table.board.len() < 5 && me.hand.any(|card| cards.count(card.suit) == 4);
    if draws_to_flush { rating.max(55) } else { rating }
}

fn bot_standing(me) { me.chips + me.staked }
