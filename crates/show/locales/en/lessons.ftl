
queens-title = { $n } { $n ->
    [one] queen
   *[other] queens
    } on the { $n }×{ $n } board
queens-search-heading = How the search shrinks
queens-choices = A queen attacks along its rank, its file and both diagonals. We want { $n } of them, with none
    attacking another. The laziest plan is to try every way to choose { $n } of the { $squares } squares. The number of
    ways is { $choices }.
queens-rows = Think before you try. Two queens cannot share a rank, so each rank has exactly one, with { $n } to choose
    from: that leaves { $rows }. They cannot share a file either, so each rank has one choice fewer than the rank
    before. Now only { $orders } are left.
queens-backtracking = Better still, stop as soon as something is wrong. Place the queens rank by rank, on safe squares
    only, and when a rank has none, take the last queen back. This is called backtracking. The number of positions that
    it visits, the empty board included, is { $positions }, and the solutions among them number { $solutions }. (Some
    books count going in and coming back separately, except at a solution, and so get
    2 × { $positions } − { $solutions } = { $steps } steps.)
queens-backtracking-large = Better still, stop as soon as something is wrong. Place the queens rank by rank, on safe
    squares only, and when a rank has none, take the last queen back. This is called backtracking. On our board it
    would take too long to count its steps now: already on { $n }×{ $n } it visits { $positions } positions.

queens-hand-heading = A solution by hand
queens-hand-opening = Start in the top left corner. In each new rank, take the first free square to the right of the
    last queen: it is always a knight's move away. That gives { $squares }. Attacked squares are marked, and are red
    where there is colour.
queens-hand-dead-file = Look at the { $file }-file. All of it is attacked and it has no queen, so it is dead. But every
    file needs a queen.
queens-hand-shift = Cut that file off and move it to the left edge. The queens all shift together, so they still do not
    attack each other: { $squares }.
queens-hand-on = Go on, taking the first free square from the left that you have not tried: { $squares }.
queens-hand-stuck = We are stuck: rank { $rank } has no square left to try. Take back the queen on { $square }.
queens-hand-done = { $retreats ->
    [0] That is a solution, and no queen had to be taken back.
   *[other] Carrying on like this gives the solution below. Queens put down: { $moves }; taken back: { $retreats }.
    }
queens-hand-none = Carrying on like this, we take back every queen and run out of squares to try. Nothing was skipped,
    so there is no solution.
queens-hand-too-long = On this board the rule stays stuck for too long: after { $moves } moves it still has no solution.
    Here is one that a computer found by swapping queens until no attack was left.

queens-symmetry-heading = Symmetry
queens-images = Turn a solution, or look at it in a mirror, and it is still a solution. A square has eight such
    symmetries, if we count doing nothing. Here are the eight images of ours; the number of different ones is { $distinct }.
queens-image = { $number ->
    [0] as it is
    [1] turned 90°
    [2] turned 180°
    [3] turned 270°
    [4] left for right
    [5] top for bottom
    [6] in one diagonal
   *[7] in the other
    }
queens-classes = The number of solutions is { $total }. If turns of the board count as the same, it is { $turned }; with
    mirrors too, { $fundamental }. You might expect { $total } / 4 and { $total } / 8, but dividing fails. Some solutions
    look the same after a half turn, so their families have fewer members than the rest.
queens-classes-even = The number of solutions is { $total }. If turns of the board count as the same, it is { $turned };
    with mirrors too, { $fundamental }. Here dividing by 4 and by 8 happens to work, because no solution is its own
    image. On most boards some solution is, and then dividing fails.
queens-own-image = its own image
queens-fundamental = One solution from each family is called fundamental. Here they all are, with the size of each family.
queens-fundamental-some = One solution from each family is called fundamental. Here are the first { $shown }, with the
    size of each family.
queens-family = family of { $count }

queens-small-heading = Boards with no solution
queens-two = On 2×2, a queen anywhere attacks all the other squares.
queens-three = On 3×3, the top queen is in a corner or in the middle of the rank. From a corner it leaves one square in
    the next rank, and a queen there finishes off the last. From the middle it attacks the whole next rank at once.
queens-growth-heading = How the count grows
queens-growth = No formula for the number of solutions is known. In 2021 Michael Simkin proved that for large n it is
    about (0.143 n)ⁿ. Small boards have far more than that. But ask what should stand in place of 0.143 to make the
    formula exact, and you can watch that number drift down towards it.
queens-growth-line = n = { $n }: { $count } solutions; the estimate is { $estimate }; exact with { $constant }

optimum-title = The { $goal ->
    [max] most
   *[min] fewest
    } { $pieces } on the { $rows }×{ $columns } board
optimum-question-heading = The question
optimum-question = The setting: { $setting }. What is the { $goal ->
    [max] greatest
   *[min] least
    } number of pieces? An answer has two halves: a placement that works, and a reason why no better one exists. The
    diagram shows what one piece attacks.
optimum-placement-heading = A placement
optimum-colours-equal = Each move of this piece changes the colour of its square. So pieces on one colour never attack
    each other, and filling either colour gives { $count }.
optimum-colours = Each move of this piece changes the colour of its square. So pieces on one colour never attack each
    other. One colour gives { $smaller }, and the other { $count }.
optimum-placement = Here is a placement with { $count }. Check for yourself that it obeys the rule.
optimum-bound-heading = Why nothing is better
optimum-block = Start small. A { $rows }×{ $columns } block holds at most { $holds }, because squares with the same
    letter have room for only one piece between them.
optimum-block-searched = Start small. Trying every placement shows that a { $rows }×{ $columns } block holds at most { $holds }.
optimum-pigeonhole = The board is tiled by { $blocks } such blocks. If there were { $more } pieces, then by the
    pigeonhole principle some block would have more than { $holds }. So { $count } is the most. The same bound can be
    seen on the whole board at once.
optimum-count-heading = How many ways
optimum-count-all = { $total ->
    [1] Exactly one arrangement reaches { $count }. Here it is.
   *[other] Exactly { $total } arrangements reach { $count }. Here they are.
    }
optimum-count = Exactly { $total } arrangements reach { $count }.{ $shown ->
    [0] {""}
   *[other] {" "}The first ones are below.
    }
