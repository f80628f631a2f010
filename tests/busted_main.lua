-- Runs busted on the VM that runs this file; the busted command picks a VM of its own.
require("busted.runner")({ standalone = false })
