fn moves(me, hand) {
    me.advice = basic_strategy(me, hand);
    original(me, hand)
}
