fn has_first_bot(seat) {
    options.first == "all" || (seat.role in ["lord", "loyalist"]) == (options.first == "lord_and_loyalists")
}

fn bot_answer(me, question) {
    if has_first_bot(me) { first_bot_answer(me, question) } else { original(me, question) }
}

fn attitude(other) {
    if has_first_bot(this) { this.first_attitude(other) } else { this.original(other) }
}
