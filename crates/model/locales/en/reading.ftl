### Errors and notes from the readers of boards.

## Any text

read-as-windows-1251 = the file is not UTF-8, and was read as Windows-1251
passage-left-out = { $passage }, on line { $line }, was left out as no part of the board
further-passages-left-out = further lines were left out too: { $count }
further-doubts = there are further doubts, too many to list
line-may-be-title = { $cause }; if this line is a title, use { OPTION("skip-lines") }
