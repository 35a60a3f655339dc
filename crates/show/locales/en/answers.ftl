unnamed-piece = { $form ->
    [0] { $name }
   *[other] { $name } pieces
    }
piece-name = { $tongue ->
    [ru] Russian
    [it] Italian
   *[en] English
    }: { $name } ({ $meaning })

setting = { $pieces } on the { $rows }×{ $columns } { $wrap ->
    [cylinder] cylinder
    [torus] torus
   *[flat] board
    }
setting-walls = walls: { $count }
setting-reserved = reserved squares: { $count }
setting-given = given pieces: { $count }
setting-regions = regions: { $count }
setting-quota = { $count } in each line
setting-rule = { $rule ->
    [dominating] every square is occupied or attacked
    [independent-dominating] no piece attacks another, and every square is occupied or attacked
    [total-dominating] every square is attacked
   *[independent] no piece attacks another
    }
number-exactly = { $count } { $count ->
    [one] piece
   *[other] pieces
    }
number-open = { $which ->
    [max] as many pieces as possible
    [min] as few pieces as possible
    [each] each number of pieces
   *[any] any number of pieces
    }
up-to = up to { $symmetry ->
    [rotation] turns
   *[symmetry] turns and reflections
    }

rests-on = This rests on { $basis ->
    [partition] a partition.
    [weights] weights.
    [empty-lines] counting lines.
    [refutation] a refutation.
   *[search] search alone.
    }
proof-singles = The number of free squares is { $count }, and each holds at most one piece.
proof-lines = The free squares fall into { $count } { $count ->
    [one] group
   *[other] groups
    }, each on one { $shape }. Two pieces in a group would attack each other, so no more than { $count } can be placed.
proof-pairs = The free squares form { $pairs } { $pairs ->
    [one] pair
   *[other] pairs
    }, each a move apart{ $singles ->
    [0] {""}
    [one] , and one square is left over
   *[other] , and { $singles } squares are left over
    }. A pair holds at most one piece, so no more than { $count } can be placed.
proof-groups = The free squares fall into { $count } { $count ->
    [one] group
   *[other] groups
    }. Of any two pieces in a group, one would attack the other, so no more than { $count } can be placed.
proof-group-weights = There are { $groups } weighted groups of squares, each of which holds at most one piece. Their
    weights add up to { $total }, and every free square lies in groups that weigh at least { $unit }. So each piece
    uses up at least { $unit }, and no more than { $count } can be placed.
proof-nothing-needed = No piece needs to be added.
proof-apart = No piece dominates two of the squares marked 1, and each of them must be dominated. Their number is
    { $count }, so at least that many pieces are needed.
proof-square-weights = The numbers on the squares add up to { $total }. Wherever a piece stands, the squares that it
    dominates add up to at most { $unit }. So at least { $total } / { $unit } pieces are needed, which means { $count }.
proof-empty-lines = Fewer than { $count } would leave a row and a column both empty, and nothing would attack the
    square where they cross.
proof-refutation = A placement with { $goal ->
    [max] more
   *[min] fewer
    } than { $count } would satisfy a logical formula, and the certificate refutes that formula in { $steps } steps.
proof-search = An exhaustive search found no placement with { $goal ->
    [max] more
   *[min] fewer
    } than { $count }. No short proof was found.
proof-given = The given pieces add { $given }, which makes { $count }.

no-placement = { $rule ->
    [independent] The given pieces attack each other.
   *[other] No placement dominates this board under the rule.
    }
unique = This is the only placement.
not-unique = There is more than one placement. These two differ on { $squares }.

claim-optimal = Proved, by { $basis ->
    [partition] a partition
    [weights] weights
    [empty-lines] counting lines
   *[refutation] a refutation
    }: the { $goal ->
    [max] greatest
   *[min] least
    } number of pieces is { $count }. The problem: { $setting }.
claim-reached = Proved: there is a placement of { $count }. Not proved: that this is the { $goal ->
    [max] greatest
   *[min] least
    } number, which rests on search alone. The problem: { $setting }.

fault-attack = { $from } attacks { $to }
fault-undominated = not dominated: { $squares }
fault-count = { $what ->
    [row] rank { $name } has { $held }
    [column] file { $name } has { $held }
    [region] the region of { $name } has { $held }
    [kind] the number of { $name } is { $held }
   *[board] the number of pieces is { $held }
    }, not { $wanted }

capture-remove = { $count ->
    [0] Nothing needs to be removed.
   *[other] Remove { $squares }.
    }
capture-move = { $side ->
    [black] Black
   *[white] White
    } then plays { $notation }
capture-none = No capture can be arranged.
