--- Finds out from Java source what its file must be called and which class to run.

local TYPE_WORDS = { class = true, interface = true, enum = true, record = true }

--- The words and signs of the source, without its comments and literals.
---@param source string
---@return string[]
local function tokens_of(source)
  local tokens, at = {}, 1
  while true do
    local first, _, token = source:find("(%S)", at)
    if not first then return tokens end
    local last
    local opening = source:match('^"""', first) or source:match("^/[/*]", first) or token:match "[\"']"
    if opening == "//" or opening == "/*" then
      last = select(2, source:find(opening == "//" and "[\r\n]" or "%*/", first + 2)) or #source
    elseif opening then
      last = first + #opening
      while last <= #source and source:sub(last, last + #opening - 1) ~= opening do
        last = last + (source:sub(last, last) == "\\" and 2 or 1)
      end
      last = last + #opening - 1
    else
      token = source:match("^[%w_$\128-\255]+", first) or token
      tokens[#tokens + 1], last = token, first + #token - 1
    end
    at = last + 1
  end
end

--- Of several classes with a main method, the public one is taken, or else the first outermost one.
---@param source string
---@return string file_name
---@return string? main_class
return function(source)
  local tokens, prefix, public, main, best = tokens_of(source), "", nil, nil, math.huge
  local open, declared, is_public = {}, nil, false -- for each open brace, the class that it is in
  for i, token in ipairs(tokens) do
    if token == "package" and #open == 0 then
      prefix = table.concat(tokens, "", i + 1, math.min(#tokens, i + 200)):match "^[^;]*" .. "."
    elseif token == "public" then
      is_public = #open == 0
    elseif TYPE_WORDS[token] and tokens[i - 1] ~= "." and (tokens[i + 1] or ""):find "^[%a_$\128-\255]" then
      declared = (open[1] and open[#open] .. "$" or "") .. tokens[i + 1]
      public = public or is_public and #open == 0 and declared or nil
    elseif token == "{" then
      open[#open + 1], declared, is_public = declared or open[#open] or "", nil, false
    elseif token == "}" or token == ";" then
      open[token == "}" and math.max(#open, 1) or #open + 1], declared = nil, nil
    elseif token == "main" and tokens[i - 1] == "void" and tokens[i + 1] == "(" and open[1] then
      local rank = open[#open] == public and 0 or #open
      if rank < best then
        main, best = prefix .. open[#open], rank
      end
    end
  end
  return (public or "Main") .. ".java", main
end
