// Every seat may keep one more card. `original` is the function that this one replaces.
fn usual_hand_limit(me) { original(me) + 1 }
