--- How to build and run a source file of each language. Commands are lists of words, never shell text.
local java_names = require "farm.judge.java"
local strings = require "farm.strings"
local uv = require "luv"

--- What a language needs in order to plan.
---@class farm.Source
---@field path string in full
---@field text string
---@field folder string an empty one for the build
---@field megabytes number the program's memory

---@class farm.Plan
---@field copy? string a name under which the source goes into the build's folder
---@field text? string what goes there, if not the source as it is
---@field build string[]
---@field run string[]
---@field fault? string why it cannot run, even if it builds
---@field out_of_memory? string what its standard error says when its own runtime has refused it memory

---@class farm.Language
---@field seconds number the contest's time limit
---@field plan fun(source: farm.Source): farm.Plan

--- Joins words and lists of words.
---@param ... string|string[]
---@return string[]
local function command(...)
  local words = {}
  for _, part in ipairs { ... } do
    for _, word in ipairs(type(part) == "table" and part or { part }) do
      words[#words + 1] = word
    end
  end
  return words
end

--- The words in an environment variable, as make would take them.
---@param variable string
---@param otherwise? string a program
---@return string[]
local function setting(variable, otherwise)
  local value, words = os.getenv(variable) or "", {}
  for word in value:gmatch(value:find "/" and uv.fs_stat(value) and ".+" or "%S+") do
    words[#words + 1] = word
  end
  -- The program will be started from another folder.
  if otherwise and words[1] and words[1]:find "^[^/].*/" then words[1] = uv.cwd() .. "/" .. words[1] end
  return words[1] and words or { otherwise }
end

---@param name string as the compiler's -x takes it
---@param variable string
---@param compiler string
---@param flags string the variable that holds them
---@return farm.Language
local function compiled(name, variable, compiler, flags)
  return {
    seconds = 2,
    plan = function(source)
      local program = source.folder .. "/program"
      local files = { "-o", program, "-x", name, source.path, "-x", "none" }
      return {
        build = command(
          setting(variable, compiler),
          "-O2",
          setting "CPPFLAGS",
          setting(flags),
          files,
          setting "LDFLAGS",
          "-lm"
        ),
        run = { program },
      }
    end,
  }
end

-- What the JVM itself takes beside its heap, and its space for young objects.
local JVM_MEGABYTES, YOUNG_MEGABYTES, JVM_MOST_STACK = 40, 16, 1024

---@type farm.Language
local JAVA = {
  seconds = 4,
  plan = function(source)
    local text = source.text:gsub("^\239\187\191", "")
    local file, main = java_names(text)
    local encoding = strings.valid(text) == text and "UTF-8" or "ISO-8859-1"
    local heap =
      math.ceil(math.max(source.megabytes - JVM_MEGABYTES, source.megabytes / 2, 2 * YOUNG_MEGABYTES))
    local memory = {
      ("-Xss%dm"):format(math.ceil(math.min(source.megabytes, JVM_MOST_STACK))),
      ("-Xmn%dm"):format(YOUNG_MEGABYTES),
      ("-Xms%dm"):format(2 * YOUNG_MEGABYTES),
      heap < math.huge and ("-Xmx%dm"):format(heap) or nil,
    }
    local quiet = { "-XX:+UseSerialGC", "-XX:-UsePerfData" }
    return {
      copy = file,
      text = text,
      build = command(setting("JAVAC", "javac"), "-encoding", encoding, "-nowarn", "-d", ".", file),
      run = command(setting("JAVA", "java"), quiet, memory, "-cp", source.folder, main or ""),
      fault = not main and "no class has a main method" or nil,
      out_of_memory = "java.lang.OutOfMemoryError",
    }
  end,
}

--- A script runs as a copy, so that its name cannot hide a module and its folder's files are out of reach.
--- Building it only checks its syntax.
---@param copy string
---@param variable string
---@param interpreter string
---@param check string[]
---@return farm.Language
local function script(copy, variable, interpreter, check)
  return {
    seconds = 4,
    plan = function(source)
      local words = setting(variable, interpreter)
      return { copy = copy, build = command(words, check), run = command(words, source.folder .. "/" .. copy) }
    end,
  }
end

local CPP = compiled("c++", "CXX", "c++", "CXXFLAGS")
local LUA_CHECK = 'local _, fault = loadfile "main.lua" if fault then io.stderr:write(fault) os.exit(1) end'

--- By the file's extension, in lower case.
---@type table<string, farm.Language>
return {
  c = compiled("c", "CC", "cc", "CFLAGS"),
  cpp = CPP,
  cc = CPP,
  java = JAVA,
  py = script("main.py", "PYTHON", "python3", { "-m", "py_compile", "main.py" }),
  lua = script("main.lua", "LUA", uv.exepath(), { "-e", LUA_CHECK }),
}
