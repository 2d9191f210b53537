//! The lines of a trace.

sentences! {
    trace_event(timing, seat, fields) = "event {timing} for {seat}: {fields}", "时机 {timing}（{seat}）：{fields}";
    trace_changes(skill, seat, query, fields) =
        "skill {skill} of {seat} changes {query}: {fields}", "{seat} 的技能 {skill} 修改了 {query}：{fields}";
    trace_answer(seat, answer) = "answer {seat}: {answer}", "{seat} 回答：{answer}";
    trace_weighs(seat, answer, points) = "bot {seat} weighs {answer}: {points}", "机器人 {seat} 给 {answer} 打分：{points}";
    trace_tries(seat, answer, gain, other, worlds) =
        "bot {seat} tries {answer}: {gain} against {other} in {worlds} worlds",
        "机器人 {seat} 试算 {answer}：在 {worlds} 种假设下比 {other} {gain}";
    trace_print(text) = "print: {text}", "打印：{text}";
    trace_shift(cards, zone) = "{cards} to {zone}", "{cards} 到 {zone}";
    trace_move(moves) = "move {moves}", "移动 {moves}";
    trace_draw(count, from, to) = "draw {count} from {from} to {to}", "从 {from} 摸 {count} 张到 {to}";
    trace_discard(cards) = "discard {cards}", "弃置 {cards}";
    trace_shuffle(zone) = "shuffle {zone}", "洗混 {zone}";
    trace_reveal(cards) = "reveal {cards}", "展示 {cards}";
    trace_conceal(cards) = "conceal {cards}", "隐藏 {cards}";
    trace_disclose(cards, pattern) = "disclose which of {cards} are {pattern}", "告知 {cards} 中哪些符合 {pattern}";
    trace_join(seat, team) = "{seat} joins {team}", "{seat} 加入 {team}";
    trace_leave(seat) = "{seat} joins no team", "{seat} 不再属于任何队伍";
    trace_treat(card, kind) = "treat {card} as {kind}", "将 {card} 视为 {kind}";
    trace_promote(pattern) = "promote {pattern}", "提升 {pattern}";
    trace_count_as(pattern, word) = "count {pattern} as {word}", "将 {pattern} 算作 {word}";
    trace_wild(pattern) = "make {pattern} wild", "将 {pattern} 设为百搭";
    trace_reset() = "reset the order", "重置牌的大小顺序";
    trace_set(variable, value) = "set {variable} = {value}", "设置 {variable} = {value}";
    trace_adjust(variable, by) = "adjust {variable} by {by}", "调整 {variable} {by}";
    trace_amend(event, field, value) = "amend {event}.{field} = {value}", "修改 {event}.{field} = {value}";
    trace_cancel(event) = "cancel {event}", "取消 {event}";
    trace_grant(skill, seat) = "grant {skill} to {seat}", "{seat} 获得技能 {skill}";
    trace_revoke(skill, seat) = "revoke {skill} from {seat}", "{seat} 失去技能 {skill}";
    trace_switch_on(what, seat) = "switch {what} on for {seat}", "{seat} 的 {what} 恢复生效";
    trace_switch_off(what, seat) = "switch {what} off for {seat}", "{seat} 的 {what} 失效";
    trace_skip(phase) = "skip {phase}", "跳过 {phase}";
    trace_extra_turn(seat) = "extra turn for {seat}", "{seat} 获得额外回合";
    trace_next_turn(seat) = "next turn for {seat}", "下一回合轮到 {seat}";
    trace_boost(query, seat, by) = "boost {query} of {seat} by {by}", "{seat} 的 {query} {by}";
    trace_verdict(query, seat, value) = "make {query} of {seat} {value}", "令 {seat} 的 {query} 为 {value}";
    trace_open_hand(seat) = "open the hand of {seat}", "公开 {seat} 的手牌";
    trace_control(by, seat) = "let {by} answer for {seat}", "由 {by} 替 {seat} 回答";
    trace_keep_turns(seat) = "keep the turns of {seat}", "保留 {seat} 的回合";
    trace_restore(skill, seat) = "restore {skill} of {seat}", "重置 {seat} 的 {skill}";
    trace_reword(skill, seat) = "reword {skill} of {seat}", "修改 {seat} 的 {skill} 的描述";
    trace_flip(skill, seat) = "flip {skill} of {seat}", "转换 {seat} 的 {skill}";
    trace_expose(cards) = "expose {cards}", "明置 {cards}";
    trace_put(card, place) = "put {card} at {place}", "将 {card} 放到第 {place} 位";
    trace_extra_phase(phase) = "extra {phase} phase", "额外的 {phase} 阶段";
    trace_swap(seat, other) = "swap the places of {seat} and {other}", "交换 {seat} 和 {other} 的座次";
    trace_abandon() = "abandon the turn", "终止本回合";
    trace_reverse() = "reverse the order of play", "反转行动顺序";
    trace_end(period) = "end the {period}", "结束 {period}";
    trace_finish() = "finish the game", "结束对局";
    trace_perform(verb, fields) = "{verb}: {fields}", "{verb}：{fields}";
}
