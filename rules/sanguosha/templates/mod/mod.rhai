// Every seat may keep one more card. `original` is the function that this one replaces. ‖ 每个座位的手牌上限加一。`original` 是被替换的那个函数。
fn usual_hand_limit(me) { original(me) + 1 }
