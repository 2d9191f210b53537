// What a card is worth to a bot, in this hand and at this table.

/// For a seat: how much it wants to keep one of its own cards now. A card from the deck is worth about 5.
/// 用于座位：它此刻有多想留下自己的某张牌。从牌堆摸一张牌的价值约为5。
fn worth_of(card) {
    let worth = card.worth;
    if card.owner != this { return worth; }
    if card == "equip" { return worth + if card == "armor | defensive_horse" { 2 } else { 0 }; }
    if card == "slash" {
        let limit = this.slash_limit(card);
        if this.hand.filter("slash").last != card { return if limit > 1 { 5 } else { 2 }; }
        if !this.has_turn || limit > 1 { return worth + 1; }
        return if this.slashes_used > 0 || table.phase == "discard" { 3 } else { 6 };
    }
    if card == "jink" {
        let jinks = this.hand.filter("jink");
        let danger = if this.hp <= 2 { 2 } else { 0 };
        return danger + if jinks[0] == card { 7 } else if jinks.len() > 1 && jinks[1] == card { 4 } else { 2 };
    }
    if card == "equipment" && this.equip.any(card.type) { return if card == "weapon" { 2 } else { 3 }; }
    worth
}

/// For a seat: the same for several cards. Those that it would have to discard this turn anyway count for half.
/// 用于座位：同上，但针对多张牌。本回合反正要弃掉的牌只算一半。
fn cost_of(cards) {
    let me = this;
    let cost = cards.sum(|card| me.worth_of(card));
    let is_spare = me.has_turn && table.phase == "play" && me.hand.len() - cards.len() >= me.hp;
    if is_spare && !cards.any("equip | peach") { cost / 2 } else { cost }
}
