-- Drives `paiju lsp` with Neovim's own client, in a folder that `paiju new hero mine` has made:
--   nvim --headless --clean -c 'luafile session.lua' mine/hero.toml

local function session()
  local paiju = { os.getenv("PAIJU") or "paiju", "lsp", "--lang", "en" }
  local client = vim.lsp.start_client({ name = "paiju", cmd = paiju, root_dir = vim.fn.getcwd() })

  local function open(file, lines)
    vim.cmd("edit! " .. file)
    vim.lsp.buf_attach_client(0, client)
    vim.api.nvim_buf_set_lines(0, 0, -1, false, lines)
  end

  local function mistakes(count)
    assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
    return vim.diagnostic.get(0)
  end

  -- The cursor goes to the last letter of some text.
  local function ask(method, text)
    assert(vim.fn.search("\\V" .. text, "e") > 0, text)
    return vim.lsp.buf_request_sync(0, "textDocument/" .. method, vim.lsp.util.make_position_params(), 30000)[client].result
  end

  local function offers(text, label)
    return vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion", text).items), label)
  end

  local toml = {
    'hero.mine = { name = "🀄茶师", skills = ["mine_skill", "mine_gift", "mashu"] }',
    'skill.mine_skill = { name = "🀄品茗", on = "damagd", effects = [{ type = "draw_cards", count = 1 }] }',
    'skill.mine_gift.name = "赠药"',
  }
  open("mine/hero.toml", toml)
  local mistake = mistakes(1)[1]
  assert(toml[2]:sub(mistake.col + 1, mistake.end_col) == '"damagd"', vim.inspect(mistake))
  assert(mistake.message:find("did you mean `damaged`"))
  assert(offers('on = "dam', "damaged") and offers('"draw_cards", co', "count") and not offers('on = "dam', "damage_reduction"))
  assert(ask("hover", '"mash').contents.value:find("distance"))
  assert(ask("definition", '"mine_gi').range.start.line == 2)
  vim.api.nvim_buf_set_lines(0, 1, 2, false, { (toml[2]:gsub("damagd", "damaged")) })
  mistakes(0)
  vim.cmd("write")

  open("mine/hero.rhai", { 'skill("mine_gift").on("damaged").when(|me, hurt| me.wounded() && hurt.amount > 1).run(|me| me.drw(1));' })
  assert(mistakes(1)[1].message:find("`draw`"))
  assert(offers("hurt.a", "amount") and not offers("hurt.a", "ask") and offers("me.dr", "draw") and offers('on("da', "damaged"))
  assert(ask("hover", "hurt.amo").contents.value:find("event.amount"))
  local found = ask("definition", "me.woun")
  assert(vim.fn.readfile(vim.uri_to_fname(found.uri))[found.range.start.line + 1]:find("^fn wounded"))
end

local passed, fault = pcall(session)
print(passed and "the editor's session passed" or fault)
vim.cmd(passed and "qall!" or "cquit!")
