-- The folder of the build under test, in full.
local build = os.getenv "FARM_BUILD" or "build/" .. (rawget(_G, "jit") and "jit" or _VERSION:match "[0-9.]+")
return build:find "^/" and build or require("lfs").currentdir() .. "/" .. build
