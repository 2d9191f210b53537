// Judgment, pindian and councils.

fn resolve_judgment(judgment) {
    let seat = judgment.seat;
    judgment.card = seat.judging.draw(1).first;
    let reason = if judgment.reason == "" { "judge" } else { judgment.reason };
    say("flips", seat, reason, judgment.card);
    judgment.fire("judging");
    say_judgment_outcome(judgment);
    judgment.fire("judged");
    (seat.judging & judgment.card).move_to(table.discard, "");
    judgment.card
}

private fn say_judgment_outcome(judgment) {
    if judgment.logged_as == "nothing" || judgment.pattern in ["", "any"] { return; }
    let lucky = judgment.card.matches(judgment.pattern) == judgment.good;
    let line = if judgment.good && judgment.logged_as == "success" {
        if lucky { "judgment_succeeds" } else { "judgment_fails" }
    } else {
        if lucky { "judgment_misses" } else { "judgment_hits" }
    };
    say(line, judgment.seat, if judgment.reason == "" { "unnamed_judgment" } else { judgment.reason });
}

/// For a judgment: a seat plays a card in place of the one that lies there, which is the result.
/// 用于判定：一个座位打出一张牌代替原判定牌。结果是被换下的牌。
fn retry(seat, card) {
    let old = this.card;
    card.move_to(this.seat.judging, "respond");
    this.card = (this.seat.judging & card).first;
    say("retried", this.seat, this.card);
    event("play_card", #{ user: seat, card: card }).fire("card_played");
    old.cards.filter("judging")
}

fn judge_and_branch(branch) {
    let card = branch.seat.judgment(branch.pattern, branch.reason);
    if card.matches(branch.pattern) { branch.then.run(); } else { branch.otherwise.run(); }
}

fn place_from_deck(placing) {
    if placing.seat.judge.any(placing.card) || placing.seat.is_sealed("judge") { return; }
    let card = table.processing.draw(1).first;
    card.treat_as(placing.card);
    card.move_to(placing.seat.judge);
}

/// For a seat: whether it can start a pindian with another.
/// 用于座位：它能否与另一个座位拼点。
fn can_compare(rival) {
    (!this.hand.is_empty() || refuse("has_no_hand", this))
        && (!rival.hand.is_empty() || refuse("has_no_hand", rival))
        && this.may_compare(rival)
}

private fn ask_pindian_cards(seats) {
    let choice = pick().cards(1, "hand").hint(|me, picked| picked.card.rank);
    seats.ask_all(text("pindian_card", seats.first, seats - seats.first), choice).map(|answer| answer.card)
}

// One of several pairs comes with its cards.
fn resolve_pindian(contest) {
    if contest.pair_number == 0 {
        if !contest.seat.can_compare(contest.rival) { return contest; }
        let cards = ask_pindian_cards([contest.seat, contest.rival].to_seats());
        contest.card = cards[0];
        contest.rival_card = cards[1];
    }
    let cards = contest.card.cards + contest.rival_card;
    cards.reveal();
    say("compares", contest.seat, contest.card, contest.rival, contest.rival_card);
    if contest.pair_number == 0 { cards.move_to(table.processing, "use"); }
    if contest.pair_number <= 1 { contest.own_rank = contest.card.rank; }
    contest.rival_rank = contest.rival_card.rank;
    contest.fire("ranks_shown");
    if contest.own_rank > contest.rival_rank { contest.winner = contest.seat; }
    if contest.own_rank < contest.rival_rank { contest.winner = contest.rival; }
    if contest.winner.exists {
        say("pindian_won_by", contest.winner, if contest.winner == contest.seat { contest.rival } else { contest.seat });
    } else {
        say("pindian_is_tied", contest.seat, contest.rival);
    }
    contest.fire("compared");
    if contest.pair_number == 0 { cards.filter("processing").move_to(table.discard, ""); }
    contest
}

/// For a pindian: the rank of a seat's card, if it has just been shown. Otherwise it is 0.
/// 用于拼点：某个座位刚亮出的牌的点数；不是刚亮出的则为0。
fn shown_rank(seat) {
    if seat == this.rival { return this.rival_rank; }
    if seat == this.seat && this.pair_number <= 1 { this.own_rank } else { 0 }
}

/// For a pindian, at `ranks_shown`: adds to the rank of a seat's card, which stays within 1 to 13.
/// 用于拼点，在 `ranks_shown` 时：增加某个座位的拼点牌的点数，结果限于1至13。
fn raise_rank(seat, amount) {
    let rank = (this.shown_rank(seat) + amount).max(1).min(13);
    if seat == this.rival { this.rival_rank = rank; } else { this.own_rank = rank; }
    say("rank_becomes", seat, rank);
}

/// For a seat: one card of its own meets one of each rival's. Gives an array of those pindians, in turn order.
/// 用于座位：用自己的一张牌与每个对手各拼一次点。结果是这些拼点的数组，按行动顺序排列。
fn pindian_each(rivals) {
    let me = this;
    let rivals = rivals.in_turn_order().filter(|s| me.can_compare(s));
    if rivals.is_empty() { return []; }
    let cards = ask_pindian_cards([me].to_seats() + rivals);
    let all = cards.to_cards();
    all.move_to(table.processing, "use");
    let contests = [];
    let rank = 0;
    for (rival, index) in rivals {
        let pair = #{ own_rank: rank, pair_number: index + 1 };
        let contest = me.pindian(rival, cards[0], cards[index + 1], pair);
        if !contest.exists { break; }
        rank = contest.own_rank;
        contests.push(contest);
    }
    all.filter("processing").move_to(table.discard, "");
    contests
}

/// The same, but gives the one seat with the highest rank of all, or `nobody` for a tie at the top.
/// 同上，但结果是点数唯一最大的座位；并列最大则为 `nobody`。
fn pindian_jointly(rivals) {
    let contests = this.pindian_each(rivals);
    if contests.is_empty() { return nobody; }
    let winner = this;
    let top = contests[0].own_rank;
    for contest in contests {
        if contest.rival_rank == top { winner = nobody; }
        if contest.rival_rank > top {
            winner = contest.rival;
            top = contest.rival_rank;
        }
    }
    if winner.exists && contests.len() > 1 { say("pindian_topped_by", winner); }
    winner
}

fn resolve_council(council) {
    council.members = council.members.in_turn_order().filter(|s| !s.hand.is_empty());
    let opinion = pick().cards(1, "hand").hint(1);
    for answer in council.members.ask_all(text("council_card", council.seat, council.members), opinion) {
        answer.seat.show(answer.cards);
        if answer.card == "red" { council.for_red += answer.seat; }
        if answer.card == "black" { council.for_black += answer.seat; }
    }
    let lead = council.for_red.len() - council.for_black.len();
    if lead != 0 { council.carried = if lead > 0 { "red" } else { "black" }; }
    say(if lead > 0 { "council_red" } else if lead < 0 { "council_black" } else { "council_tied" });
    council.fire("council_held");
    council
}
