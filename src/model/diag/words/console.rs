//! What the commands and the console say.

sentences! {
    label_seats() = "Seats:", "人数：";
    label_options() = "Options (--set)", "选项（--set）";
    label_packs() = "Packs and mods (--pack)", "扩展包与模组（--pack）";
    label_heroes() = "Heroes (--hero)", "武将（--hero）";
    label_cards() = "Cards", "牌";
    label_other_skills() = "Other skills", "其他技能";
    write_key_value() = "write it as KEY=VALUE", "请写成KEY=VALUE（名称=值）的形式";
    name_needs_letter() = "the name must start with a letter", "名称必须以字母开头";
    cannot_make(path, error) = "cannot make {path}: {error}", "无法创建{path}：{error:t}";
    copy_keeps_names() = "The copy still has the original's names and texts.", "副本仍沿用原来的名称和描述。";
    made_next(path) = "Made {path}. Next:", "已创建{path}。接下来：";
    cannot_write(path, error) = "cannot write {path}: {error}", "无法写入{path}：{error:t}";
    no_template(kind) = "no built-in game has a template for a {kind}", "内置游戏里没有{kind:t}的模板";
    torn_entry(path) = "the last entry of {path} was cut short, and is left out", "{path}的最后一条记录不完整，已略去";
    no_seat_among(word, count) = "there is no seat `{word}` among the {count}", "这{count}个座位里没有`{word}`";
    edits_need_game() =
        "to take on edits, name the game and its packs as well as the record",
        "要载入修改后的规则，除了对局记录，还要给出游戏和它的扩展包";
    game_not_over() = " The game is not over.", "对局尚未结束。";
    verified(count) = "Verified: {count} answers.", "已校验{count}次回答。";
    cannot_listen(host, port, error) =
        "cannot listen on {host}, port {port}: {error}",
        "无法在{host}的{port}端口上提供服务：{error:t}";
    rules_reloaded() = "The edited rules are now in force.", "已载入修改后的规则。";
    label_open() = "Open", "请打开";
    label_network() = "On your network:", "局域网地址：";
    label_tables_kept() = "Ctrl-C stops. Tables are kept in", "按Ctrl-C停止。牌桌保存在";
    same_error() = "with the same error as above", "错误与上面相同";
    watch_needs_path() = "--watch needs a path: built-in rules do not change", "--watch需要一个路径：内置的规则不会变化";
    watching() = "Watching for changes. Ctrl-C leaves.", "正在等待文件修改。按Ctrl-C退出。";
    terminal_not_utf8() = "what was typed is not UTF-8; set the terminal to that", "输入的内容不是UTF-8编码，请把终端的编码设为UTF-8";
    case_of_other_game(path) = "{path} tests another game; name another file", "{path}测试的是另一个游戏，请换一个文件";
    case_seed_too_large() = "this game's seed is too large for a test file", "本局的种子太大，无法写入测试文件";
    record_has_setup() =
        "a record has its own set-up, so `--players`, `--seed`, `--hero` and `--set` are not used",
        "记录自带开局设置，`--players`、`--seed`、`--hero`和`--set`不起作用";
    test_file_ending() = "the name of a test file ends in .test.toml", "测试文件的名称必须以.test.toml结尾";
    cannot_encode_case(path) =
        "{path} cannot hold this case in its encoding; save it as UTF-8",
        "{path}的编码存不下这个测试用例；请把它另存为UTF-8编码";
    label_you() = " (you)", "（你）";
    label_out() = "out", "出局";
    label_round(round) = "round {round}", "第{round}轮";
    label_skills() = "Skills", "技能";
    nobody_wins() = "Game over. Nobody wins.", "对局结束，无人获胜。";
    you_win(score) = "Game over. You win, with a score of {score}.", "对局结束，挑战成功，得分{score}。";
    you_lose(score) = "Game over. You lose, with a score of {score}.", "对局结束，挑战失败，得分{score}。";
    winners(names) = "Game over. Winners: {names}.", "对局结束。胜者：{names}。";
    label_seed() = "Seed", "种子";
    unlisted_answers() =
        "There may be legal answers that are not listed. You can type one.",
        "可能还有未列出的合法回答，可以直接输入。";
    label_enter() = "Enter:", "回车：";
    type_a_number(least, most) = "Type a number from {least} to {most}.", "请输入{least}至{most}的数。";
    label_back() = "back", "返回";
    console_greeting() =
        "Type a number or an answer. `help` lists the commands.",
        "输入编号或直接输入回答；输入“帮助”查看命令。";
    console_halted() =
        "The game is halted at its last question. You can `undo`, `save`, `reload` or `quit`.",
        "对局停在上一个问题处。可以“悔棋”“保存”“重载”或“退出”。";
    label_saved() = "Saved. To open it:", "已保存。继续：";
    undone() = "Your last answer is taken back.", "已撤回上一次回答。";
    nothing_to_undo() = "There is nothing to take back.", "没有可撤回的回答。";
    label_case_written() = "The case is written. To run it:", "用例已写入。运行：";
    name_a_test_file() = "Name a file, as in `test my.test.toml`.", "请给出文件名，例如“测试 my.test.toml”。";
    label_hint() = "Hint:", "提示：";
    old_rules_go_on() = "The old rules go on.", "继续使用原来的规则。";
    no_file_changed() = "No rule file has changed.", "规则文件没有变化。";
    label_saved_to() = "Saved to", "已保存到";
    label_refused() = "No:", "不行：";
    answer_grammar() =
        "Answer with a number from the list, or write VERB CARDS -> SEATS.\nA card is its id or name, perhaps with @ and its suit and rank (@S7), or #N for the Nth in your hand.\nA seat is its letter, its number or its hero.",
        "可以输入列表中的编号，也可以写“动词 牌 -> 座位”。\n牌写名称或id，可加@花色点数（如@S7）；#N表示第N张手牌。\n座位写字母、数字或武将名。";
    cannot_save(path, error) = "cannot save to {path}: {error}", "无法保存到{path}：{error:t}";
    save_in_use(path) =
        "{path} is in use by another game; leave that one first, or save to another file",
        "另一局游戏正在使用{path}；请先退出那一局，或保存到别的文件";
    not_a_record_file(path) =
        "{path} exists and is not a record, so it is left as it is",
        "{path}已经存在，而且不是对局记录，所以没有改动它";
    cannot_write_output(why) = "cannot write to standard output: {why}", "无法写入标准输出：{why:t}";
    missing_media(name, limit) =
        "there is no file `{name}` of at most {limit} bytes in this file's folder",
        "本文件所在的文件夹里没有`{name}`，或者它超过了{limit}字节";
    about_help() = "this list", "显示本表";
    about_info() = "info NAME: a card, hero, skill, role, zone or seat; alone, how to play", "说明 名称：查看牌、武将、技能、身份或座位；不带名称则显示玩法";
    about_board() = "the table and the question again", "重新显示牌桌和问题";
    about_hint() = "what a bot would answer", "机器人会怎样回答";
    about_rest() = "pass now, and for the rest of this card", "本张牌结算期间都不再询问这个";
    about_never() = "never [SKILL]: pass now, and whenever this is asked", "从不 [技能]：这次和以后都过";
    about_always() = "always [SKILL]: use it now, and whenever it is offered", "总是 [技能]：这次和以后都发动";
    about_forget() = "forget [N|all]: list your standing answers, or undo them", "撤销 [编号|all]：查看或撤销预设的回答";
    about_auto() = "auto [N]: a bot plays for you until your next turn, or for N turns", "托管 [回合数]：机器人代打到你的下个回合，或N个回合";
    label_or_type() = "Or:", "也可输入：";
    no_such_habit() = "That cannot be said of this question.", "这个问题不能这样预设。";
    no_habits() = "You have no standing answers.", "没有预设的回答。";
    label_standing() = "Standing answers, which `forget N` undoes:", "预设的回答（输入“撤销 编号”取消）：";
    about_undo() = "take back your last answer", "撤回你的上一次回答";
    about_save() = "save [FILE]: write the game, and keep the file up to date", "保存 [文件]：存档，并随对局持续更新";
    about_test() = "test FILE: add the game so far to a test file, as a case", "测试 文件：把目前的对局写成一个测试用例";
    about_reload() = "take on the saved edits of the rules", "载入已保存的规则修改";
    about_quit() = "leave", "离开";
}
