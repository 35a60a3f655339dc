### What any error or note may need.
###
### No catalogue but command.ftl spells an option or a command. It calls a function, which spells it for the reader:
###
###                                    on the command line    in the library
###     OPTION("skip-lines")           --skip-lines           `skip_lines`
###     OPTION("quota", $asked)        --quota 2              `quota=2`
###     EXAMPLE("marks", "X=piece")    `--marks X=piece`      `marks="X=piece"`
###     COMMAND("job status")          `ferz job status`      `status`
###     INTERFACE()                    command-line           library
###
### The last is a selector, for advice that holds in one place only. A line break in an entry is printed as a space.

text = { $text }
option = { OPTION($name) }

in-origin = { $origin }: { $cause }
in-origin-at-line = { $origin }, line { $line }, column { $column }: { $cause }
at-line = line { $line }, column { $column }: { $cause }

json-fault = { $what }: { $cause }
unknown-word = unknown { $what } { $word }. The choices are { $choices }
misspelt-word = unknown { $what } { $word }; did you mean `{ $meant }`? The choices are { $choices }
