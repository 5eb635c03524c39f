"""Everywhere that one box can go while the others stay put, found for all cells at once.

To turn a box, the player must get from one side of it to another. That fails just where the box closes a loop
of walls and boxes: where one island touches it on both of the ways round. So the islands give, for each pair
of sides, the mask of cells at which the two are joined, and no walk is ever searched.
"""

from puzzle.solver.bitboard.grid import Grid, Mask, Sides


class BoxReach:
    """Where one box can go among the free cells. Its own cell counts as free."""

    __slots__ = ("_grid", "_joined", "_open", "bridges", "free")

    def __init__(self, grid: Grid, free: Mask) -> None:
        grid.budget.spend(3)
        self._grid, self.free, width = grid, free, grid.width
        ne = es = sw = wn = ns = ew = touched = self.bridges = 0
        for island in grid.islands(free):
            n, e, s, w = island << width, island >> 1, island >> width, island << 1
            n_e, s_e, s_w, n_w = n >> 1, s >> 1, s << 1, n << 1
            top, bottom, left, right = n_w | n | n_e, s_w | s | s_e, n_w | w | s_w, n_e | e | s_e
            ne |= n_e & (bottom | left)
            es |= s_e & (top | left)
            sw |= s_w & (top | right)
            wn |= n_w & (bottom | right)
            ns |= left & right
            ew |= top & bottom
            if island & grid.floor != island:
                halo = top | bottom | e | w
                self.bridges |= touched & halo  # a box there joins two walls, and so blocks a way round
                touched |= halo
        n, e, s, w = self._open = (
            free << width & free,
            free >> 1 & free,
            free >> width & free,
            free << 1 & free,
        )
        self._joined = n & e & ~ne, e & s & ~es, s & w & ~sw, w & n & ~wn, n & s & ~ns, e & w & ~ew

    def _sides(self, boxes: Mask, region: Mask) -> Sides:
        width = self._grid.width
        return region << width & boxes, region >> 1 & boxes, region >> width & boxes, region << 1 & boxes

    def _spread(self, start: Sides, allowed: Mask, pulls: bool) -> Sides:
        """All that any number of pushes, or of pulls, on to allowed cells can lead to."""
        self._grid.budget.spend(2)
        ne, es, sw, wn, ns, ew = self._joined
        width = self._grid.width
        n, e, s, w = start
        ends = [allowed & side for side in self._open]
        if self._grid.barred:
            ends = [each & ~barred for each, barred in zip(ends, self._grid.barred_ends[pulls], strict=True)]
        to_n, to_e, to_s, to_w = ends
        while True:
            n, e, s, w = before = (
                n | e & ne | s & ns | w & wn,
                e | n & ne | s & es | w & ew,
                s | n & ns | e & es | w & sw,
                w | n & wn | e & ew | s & sw,
            )
            if pulls:
                n, e, s, w = (
                    n | n >> width & to_n,
                    e | e << 1 & to_e,
                    s | s << width & to_s,
                    w | w >> 1 & to_w,
                )
            else:
                n, e, s, w = (
                    n | n << width & to_n,
                    e | e >> 1 & to_e,
                    s | s >> width & to_s,
                    w | w << 1 & to_w,
                )
            if (n, e, s, w) == before:
                return before

    def reach_from(self, boxes: Mask, region: Mask, pulls: bool) -> Mask:
        n, e, s, w = self.sides_from(boxes, region, pulls)
        return n | e | s | w | boxes

    def sides_from(self, boxes: Mask, region: Mask, pulls: bool) -> Sides:
        return self._spread(self._sides(boxes, region & self.free), self.free, pulls)

    def destinations(self, box: Mask, region: Mask, allowed: Mask, pulls: bool) -> Sides:
        """Every other position that moving this box can make."""
        start = self._sides(box, region)
        n, e, s, w = self._distinct(self._spread(start, allowed, pulls))
        return n & ~start[0], e & ~start[1], s & ~start[2], w & ~start[3]

    def _distinct(self, sides: Sides) -> Sides:
        """Keeps only the first of the sides that are joined, so that each stands for another position."""
        n, e, s, w = sides
        ne, es, sw, wn, ns, ew = self._joined
        return n, e & ~ne, s & ~(ns | es), w & ~(wn | ew | sw)

    def cuts(self) -> tuple[Mask, Mask]:
        """The cells where a box parts its region into at least two, and at least three."""
        n, e, s, w = self._distinct(self._open)
        return n & e | s & w | (n | e) & (s | w), n & e & (s | w) | (n | e) & s & w
