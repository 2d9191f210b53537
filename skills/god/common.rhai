// What several of these heroes share.

/// For a move: how many hand cards its seat has discarded, if this is that seat's discard phase.
fn shed_in_discard_phase() {
    let counts = table.phase == "discard" && this.from.has_turn && this.reason == "discard";
    if counts { this.out_of("hand").len() } else { 0 }
}
