-- skitter.love: the playground, and with arguments the whole command.
love.load = require("skitter.cli.love_launcher").start
