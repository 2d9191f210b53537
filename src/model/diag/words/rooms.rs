//! What the server and its rooms say.

sentences! {
    write_site() =
        "write a name, or a name and a port, such as cards.example:8443",
        "请写域名，或域名加端口，如cards.example:8443";
    wrong_host() =
        "this server does not go by that name; its host can add it with --allow-host",
        "这台服务器不使用这个域名；开服的人可以用--allow-host添加它";
    wrong_origin() =
        "pages of other sites may not use this server; behind a proxy, give its name and port with --allow-host",
        "其他网站的页面不能使用这台服务器；如果经过代理，请用--allow-host给出代理的域名和端口";
    too_many_requests() = "too many requests; wait a moment", "请求太频繁，请稍候";
    damaged_line(path, line, cause) = "{path}:{line}:1: this line is damaged: {cause}", "{path}:{line}:1: 这一行已损坏：{cause}";
    cannot_serve(error) = "cannot serve: {error}", "服务器无法运行：{error:t}";
    cannot_spool(error) = "cannot write a replay to a temporary file: {error}", "无法把回放写入临时文件：{error:t}";
    body_late() = "the body of the request did not come in time", "等待请求的内容超时";
    no_such_page() = "there is no such page", "没有这个页面";
    message_too_large(limit) = "a message may have at most {limit} bytes", "消息不能超过{limit}字节";
    join_first(error) = "the first message must be a `join`: {error}", "第一条消息必须是`join`：{error}";
    too_many_messages() = "too many messages; wait a moment", "消息太频繁，请稍候";
    not_json(error) = "this is not JSON: {error}", "这不是JSON：{error}";
    cannot_use(path, error) = "cannot use {path}: {error}", "无法使用{path}：{error:t}";
    marker_rewritten(path) = "{path} was damaged, and has been written again", "{path}已损坏，现已重新写入";
    stored_rules_damaged(path) = "{path} has been edited or damaged", "{path}被改动过或已损坏";
    not_private(path, error) = "{path} could not be made private: {error}", "无法把{path}设为仅自己可访问：{error:t}";
    question_gone() = "that question is not waiting for your answer", "这个问题已不需要你回答";
    no_such_table() = "there is no such table or game here", "这里没有这张牌桌或这个游戏";
    server_full() = "the server has no room for another table now", "服务器的牌桌已满，请稍后再试";
    table_crashed() =
        "paiju has met a fault of its own at this table; the server's output has the details",
        "paiju在这张牌桌上发生内部错误，详情见服务器的输出";
    table_unstorable() =
        "the server cannot read or write this table's file; its host has the details",
        "服务器无法读写这张牌桌的文件，详情见服务器的输出";
    too_many_watchers() = "this table has no room for another watcher", "这张牌桌的观众已满";
    text_length(most) = "write from 1 to {most} characters", "请输入1至{most}个字";
    bad_sitter(bots, word) =
        "a seat is `host`, `friend`, `{bots}`, not `{word}`",
        "座位只能是`host`, `friend`, `{bots}`之一，不能是`{word}`";
    one_host() = "exactly one seat must be the host's", "必须正好有一个座位是房主的";
    room_edited(path, line) =
        "{path}:{line}:1: the game does not go as this line says, so the file has been edited",
        "{path}:{line}:1: 对局的进展与这一行不符，说明文件被改动过";
    stored_newer(path) = "{path} is from a newer paiju; update to open it", "{path}来自更新版本的paiju；请升级后再打开";
    unknown_request(other) =
        "after `join`, a message's type is answer, draft, hint, cancel, remember, forget, autoplay, sit, stand, bot, chat, rematch or ping, not `{other}`",
        "`join`之后的消息类型只能是answer、draft、hint、cancel、remember、forget、autoplay、sit、stand、bot、chat、rematch或ping，不能是`{other}`";
    already_started() = "the game has started; you can have a bot play for you", "对局已经开始；可以让机器人代打";
    seat_is_back() = "A bot played for you while you were away. The seat is yours again.", "你不在时由机器人代打，现在座位已还给你。";
    chosen_option(name, value) = "{name}: {value}", "{name}：{value}";
    chosen_timer(seconds) = "{seconds} s for each answer", "每次回答{seconds}秒";
    chosen_window(seconds) = "{seconds} s for every chance to respond", "每次响应固定{seconds}秒";
    bad_option(name, wanted) = "“{name}” {wanted}.", "“{name}”{wanted}。";
    option_least(least) = "must be at least {least}", "不能小于{least}";
    option_most(most) = "must be at most {most}", "不能大于{most}";
    option_whole() = "must be a whole number", "必须是整数";
    not_seated() = "you have no seat at this table", "你没有入座";
    chat_full() = "this table's chat is full", "这张牌桌的聊天记录已满";
    not_over_yet() = "this game is not over", "对局尚未结束";
    already_seated() = "you already have a seat", "你已经入座了";
    seat_taken() = "that seat is not free", "没有这个空位";
    host_only() = "only the host can do that", "只有房主可以这样做";
    no_such_bot(kind) = "there is no bot `{kind}`", "没有名为`{kind}`的机器人";
    data_not_empty(path) =
        "{path} holds other files; name an empty or a new folder with --data",
        "{path}里有别的文件；请用--data指定一个空的或新的文件夹";
    data_in_use(path) =
        "{path} is in use by another server; name another folder with --data",
        "另一个服务器正在使用{path}；请用--data指定别的文件夹";
}
