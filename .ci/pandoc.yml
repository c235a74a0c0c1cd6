# The globals of Pandoc's and Quarto's Lua, for selene. Its own library is that of Lua 5.1.
base: lua51
# Of the grammars in conda-forge's build, the nearest to 5.4: it lacks `goto`, `<const>` and `&`.
lua_versions: [luau]
globals:
  pandoc: {any: true}
  quarto: {any: true}
  lpeg: {any: true}
  re: {any: true}
  FORMAT: {any: true}
  PANDOC_READER_OPTIONS: {any: true}
  PANDOC_SCRIPT_FILE: {any: true}
  PANDOC_STATE: {any: true}
  PANDOC_WRITER_OPTIONS: {any: true}

  # Entry points.
  Meta: {property: full-write}
  Pandoc: {property: full-write}
  Reader: {property: full-write}
  Writer: {property: full-write}

  # Later versions of Lua.
  utf8: {any: true}
  math.tointeger: {any: true}
  math.type: {any: true}
  table.move: {any: true}
  table.pack: {any: true}
  table.unpack: {any: true}
