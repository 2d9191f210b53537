fn basic_strategy(me, hand) { if total_of(hand) < 17 { "hit" } else { "stand" } }
