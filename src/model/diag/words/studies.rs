//! What is said of studies and audits.

sentences! {
    write_shard() = "write it as I/N, with I from 1 to N", "请写成I/N的形式，其中I在1至N之间";
    why_interrupted() = "it was interrupted", "被中断了";
    why_limits() = "so many of the first ran into a limit", "开头的对局里有太多局超出了上限";
    study_stopped(played, wanted, why) =
        "the study stopped after {played} of {wanted} games, since {why}",
        "统计在完成{wanted}局中的{played}局后停止，因为{why}";
    help_replay(path) = "see it with: paiju replay {path}", "查看这一局：paiju replay {path}";
    help_record_lost(error) = "its record could not be saved: {error}", "它的对局记录没能保存：{error:t}";
    that_was_seed(seed) = "that was the game with seed {seed}", "那一局的种子是{seed}";
    shard_missing(part, parts) = "part {part}/{parts} is missing", "缺少第{part}/{parts}份";
    audit_place(question, seat, prompt) =
        "that was at question {question}, to seat {seat}: \"{prompt}\"",
        "发生在第{question}次询问，询问的是座位{seat}：“{prompt}”";
    audit_record_differs() =
        "audit: the game goes another way when its record is opened",
        "核查：打开对局记录重放时，对局的进展不一样";
    audit_pausing_differs() =
        "audit: the same answers give another game when it is paused at each question and keeps a log",
        "核查：在每次询问处暂停并记录日志时，同样的回答得到了不同的对局";
    audit_card_lost() = "audit: some card is not in exactly one zone", "核查：有牌不在任何区域里，或同时在几个区域里";
    audit_no_answer() = "audit: a seat is asked that has no legal answer", "核查：被询问的座位没有任何合法回答";
    audit_misread(line) =
        "audit: `{line}` is listed, but is read as another answer",
        "核查：列出了`{line}`，但输入后被理解成另一个回答";
    audit_refused(line) = "audit: `{line}` is listed, but is refused", "核查：列出了`{line}`，但输入后被拒绝";
    audit_cannot_pick(line) =
        "audit: `{line}` is listed, but cannot be built pick by pick",
        "核查：列出了`{line}`，但无法一步步点选出来";
    audit_view_leaks(viewer) =
        "audit: the view of {viewer} depends on something that is hidden from it",
        "核查：{viewer}看到的内容受到了它不该知道的信息的影响";
    audit_bot_differs(bot) =
        "audit: the `{bot}` bot gives another answer when the game has been paused",
        "核查：对局暂停过之后，`{bot}`机器人给出了不同的回答";
    audit_bot_peeks(bot, ours, other) =
        "audit: the `{bot}` bot answers `{ours}`, and `{other}` in a world that its seat cannot tell from this one",
        "核查：`{bot}`机器人回答`{ours}`，但在它的座位分辨不出的另一种局面里却回答`{other}`";
    help_captured_secret() =
        "look for a hint or a bot that has captured a value which the seat cannot see",
        "请检查是否有评分（hint）或机器人的闭包带入了该座位看不到的值";
    cannot_start_jobs(jobs, error) = "cannot start {jobs} jobs: {error}", "无法启动{jobs}个并行任务：{error:t}";
    column_seat() = "Seat", "座位";
    column_role() = "Role", "身份";
    column_team() = "Team", "队伍";
    column_seat_edge() = "Edge for its seats", "同座位下的优势";
    column_card() = "Card", "牌";
    column_drawn() = "Drawn", "摸到";
    column_played() = "Played", "打出";
    column_bot() = "Bot", "机器人";
    column_hero() = "Hero", "武将";
    study_summary(games, draws, errors, length, each) =
        "{games} games, {draws} with no winner, {errors} failed. A game has {length} decisions and takes {each} ms.",
        "共{games}局，{draws}局无人获胜，{errors}局出错。每局平均{length}次决策，用时{each}毫秒。";
    study_seed(seed, digest) = "Seed {seed}, digest {digest}.", "种子{seed}，摘要{digest}。";
    skill_never_used(id) =
        "The bots never used `{id}`, so these figures leave it out. Give it a hint.",
        "机器人从未发动`{id}`，以上数字没有体现它。请为它写hint。";
    stronger() = "stronger", "强";
    weaker() = "weaker", "弱";
    hero_differs(name, word, value, interval, rank, count) =
        "{name} is {word} than the others in the same roles: {value} points of win rate ({interval}), number {rank} of {count}.",
        "{name}比同身份的其他武将更{word}：胜率{value}个百分点（{interval}），在{count}名武将中排第{rank}。";
    hero_unclear(name, value, interval) =
        "These games cannot tell {name} from the others in the same roles: {value} points of win rate ({interval}). Play more.",
        "这些对局还分不出{name}与同身份其他武将的强弱：胜率{value}个百分点（{interval}）。请多跑几局。";
    so_far(games, verdict) = "After {games} games: {verdict}", "{games}局之后：{verdict}";
    skill_is_worth(skill, value, interval, games) =
        "{skill} is worth {value} points of win rate to the bots ({interval}, {games} games).",
        "{skill}在机器人手里值{value}个百分点的胜率（{interval}，{games}局）。";
    skill_does_harm(skill, value, interval, games) =
        "The bots do worse with {skill} than without it: {value} points ({interval}, {games} games). Unless it is meant as a drawback, they misplay it.",
        "机器人有了{skill}反而更弱：{value}个百分点（{interval}，{games}局）。除非它本就是负面技能，否则是机器人用错了。";
    skill_unclear(skill, value, interval, games) =
        "The bots get nothing clear from {skill}: {value} points ({interval}, {games} games). If people would, the verdict is too low.",
        "看不出机器人从{skill}得到了好处：{value}个百分点（{interval}，{games}局）。如果真人能用好它，上面的结论就偏低了。";
    edge_under_search(hero, value, interval, games) =
        "When `search` plays {hero}, its edge is {value} points ({interval}, {games} games). Better play helps any hero somewhat; a large rise means that the verdict is more about the bot.",
        "改由`search`操作{hero}时，优势为{value}个百分点（{interval}，{games}局）。更好的操作对任何武将都有些帮助；若升幅很大，说明上面的结论更多反映的是机器人的水平。";
    column_score() = "Score", "得分";
    not_a_shard(path) = "{path} is not the output of `sim --shard`", "{path}不是`sim --shard`的输出";
    other_study(path) = "{path} is part of another study", "{path}属于另一次统计";
    shard_repeated(path) = "{path} is a part that has already been given", "{path}这一份已经给过了";
    shard_interrupted(path) = "{path} was interrupted; run that part again", "{path}被中断了；请重新运行这一份";
    column_games() = "Games", "局数";
    column_wins() = "Wins", "胜率";
    column_interval() = "95% interval", "95%区间";
    column_edge() = "Edge for its roles", "同身份下的优势";
    column_skill() = "Skill", "技能";
    column_offered() = "Offered", "可发动";
    column_used() = "Used", "已发动";
    column_change() = "Change with the pack, in points", "加入后胜率变化（百分点）";
    column_clear() = "Clear", "显著";
    report_title(game) = "{game} balance report", "{game} 平衡性报告";
}
