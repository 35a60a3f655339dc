### Errors and notes about pieces, boards and the question as a whole.

## Notes

fers-is-no-queen = `{ $name }` is the fers, which takes one diagonal step; write `queen` for the chess queen (ферзь),
    or `fers` to be sure
queens-are-no-stars = these queens attack along whole diagonals; in the Queens game and Star Battle pieces only may not
    touch, so for those ask for `stars`
nothing-to-check = the board holds no piece to check
unlikely-stars = the file was read as asking for { $stars } stars in each row, column and region; { OPTION("quota") }
    sets another number
region-in-pieces = a region is in pieces: { $first } and { $other } have the same name and are not joined, and were read
    as one region
quota-overrides-stars = the file's number of stars is { $stated }, but { OPTION("quota", $asked) } was taken
overlay-left-out = the file's grid of pieces was left out; `check` tests it
overlay-taken-as-given = the file's grid of pieces was taken as given

## A file of many boards

in-one-of-many-boards = { $cause } (board { $number } of the file)
note-on-board = board { $board }: { $note }
note-on-boards = board { $board } and { $more } more: { $note }
further-notes = further notes on later boards: { $count }
