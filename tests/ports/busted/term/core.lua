-- Under Wine, this stands in for the C module that busted asks whether to use colour.
return {
  isatty = function()
    return false
  end,
}
