### Errors that only the command line gives. These may name flags.

## Arguments

with-argument-meant = { $cause }; did you mean `{ $meant }`?
no-such-board = there is no file `{ $argument }`, and it is not a size such as 8, 4x6 or 1..12, nor FEN
piece-comes-first = the piece comes before the board: write `{ $piece } { $board }`
standard-input-twice = the board and --given cannot both come from standard input
no-such-capture-engine = `capture` has the engines search and sweep, and not { $engine }
lesson-has-no-plan = a lesson uses several engines, so `explain` takes no --plan
certificate-of-many-boards = --certificate takes one board, not { $count }

## Files and ports

cannot-open = cannot open it: { $error }
cannot-write = cannot write it: { $error }
cannot-write-to-folder = cannot write it: it is a folder
cannot-write-without-folder = cannot write it: its folder does not exist
cannot-listen = cannot listen on port { $port }: { $error }; choose another with --port

## Pictures

picture-needs-extension = --picture needs a file name that ends in .svg or .png
picture-of-too-large-a-board = --picture draws boards up to { $side }×{ $side }
picture-of-too-many-squares = --picture draws at most { $most } squares on one sheet
plot-needs-range = here --picture plots the answers against the size, so it needs a range of sizes such as 1..12;
    `list` draws the boards
