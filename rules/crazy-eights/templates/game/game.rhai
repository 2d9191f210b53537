fn set_up() { deal(options.hand_size); }

fn take_turn(me) {
    // A form says what a legal answer is. `prefer` is waived if no card fits. ‖ 表单说明什么是合法回答。没有牌符合时，`prefer` 不生效。
    let height = table.ladder.last.rank;
    let higher = me.hand.filter(|card| card.rank > height);
    let card = me.act("your_move", verb("play").cards(1).prefer(higher, "must_climb")).card;

    if card.rank <= height {
        say("falls");
        table.ladder.move_to(table.discard, "");
    }
    card.move_to(table.ladder, "play");
    me.score += table.ladder.len();
    say("scores", me, table.ladder.len(), me.score);

    // After the last stage, the highest score wins. ‖ 最后一个阶段结束后，得分最高者获胜。
    if me.next.hand.is_empty() { end_stage(); }
}
