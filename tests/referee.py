"""The two rat games written directly in Python, as a second opinion on their rule files.

Each referee is a generator that yields (seat, legal moves), is sent the move, and returns its result.
"""


def totals(cards):
    pips = sum(10 if card[0] in "TJQK" else 1 if card[0] == "A" else int(card[0]) for card in cards)
    return [pips + 10 * high for high in range(1 + sum(card[0] == "A" for card in cards))]


def strength(cards):
    return max((1, t - 21, 1) if t <= 21 else (1, t - 32, 0) if t <= 32 else (0,) for t in totals(cards))


class BlackRat:
    def __init__(self, chips, rat_pot, dealer, deck, options):
        self.chips, self.rat_pot, self.deck, self.options = list(chips), rat_pot, list(deck), options
        self.order = [(dealer + 1 + i) % len(chips) for i in range(len(chips))]
        self.live = [p for p in self.order if chips[p] >= options["large_ante"]]
        self.cards = {p: [] for p in self.order}
        self.staked = dict.fromkeys(self.order, 0)
        self.merged = 0

    def give(self, p):
        self.cards[p].append(self.deck.pop(0))
        self.last = p

    def stake(self, p, amount):
        amount = min(amount, self.chips[p])
        self.chips[p] -= amount
        self.staked[p] += amount
        return amount

    def share(self, amount, players):
        for i, p in enumerate(players):
            self.chips[p] += amount // len(players) + (i < amount % len(players))

    def play(self):
        for p in self.live:
            self.chips[p] -= self.options["large_ante"]
            self.rat_pot += self.options["large_ante"]
        for p in self.live * 2:
            self.give(p)
        yield from self.draw()
        rats = [p for p in self.live if self.options["rat_total"] in totals(self.cards[p])]
        if rats:
            self.share(self.rat_pot, rats)
            self.rat_pot = 0
        elif self.options["unwon_pot"] == "merge":
            self.merged, self.rat_pot = self.rat_pot, 0
        if rats == self.live:
            self.showdown(lambda cards: 0)
        else:
            self.live = [p for p in self.live if p not in rats]
            yield from self.bet()
            self.showdown(strength)
        return self.chips, self.rat_pot

    def draw(self):
        stood = set()
        while True:
            hitters = []
            for p in self.live[:]:
                if len(self.deck) <= len(hitters) or (self.options["stand_is_final"] and p in stood):
                    continue
                move = yield p, {"hit", "stand", "fold"}
                {"hit": hitters.append, "stand": stood.add, "fold": self.live.remove}[move](p)
                if len(self.live) == 1:
                    return
            if not hitters:
                return
            for p in self.live[:]:
                if p in hitters or not self.chips[p] or (yield p, {"ante", "fold"}) == "ante":
                    self.stake(p, self.options["small_ante"])
                else:
                    self.live.remove(p)
                    if len(self.live) == 1:
                        return
            for p in hitters:
                self.give(p)

    def bet(self):
        size, put, acted_at = self.options["bet_size"], dict.fromkeys(self.order, 0), {}
        level = raises = idle = 0
        p = self.last
        while idle < len(self.order) and len(self.live) > 1:
            others, owed = [q for q in self.live if q != p], level - put[p]
            idle += 1
            waiting = owed or (p not in acted_at and any(self.chips[q] for q in others))
            if p in self.live and self.chips[p] and waiting:
                idle, legal = 0, {"fold", "call" if owed else "check"}
                if self.chips[p] > owed and any(put[q] + self.chips[q] > level for q in others):
                    reopened = p not in acted_at or level - acted_at[p] >= size
                    if not level:
                        legal.add("bet")
                    elif reopened and raises < self.options["max_raises"]:
                        legal.add("raise")
                move = yield p, legal
                if move == "fold":
                    self.live.remove(p)
                else:
                    put[p] += self.stake(p, owed + size * (move in ("bet", "raise")))
                    raises += move == "raise" and put[p] - level == size
                    level = acted_at[p] = max(level, put[p])
            p = (p + 1) % len(self.order)

    def showdown(self, rank):
        levels = sorted({self.staked[p] for p in self.live})
        for below, level in zip([0, *levels], levels, strict=False):
            top = level if level != levels[-1] else max(self.staked.values())
            layer = sum(min(s, top) - min(s, below) for s in self.staked.values())
            sharers = [p for p in self.live if self.staked[p] >= level]
            best = max(rank(self.cards[p]) for p in sharers)
            layer += self.merged if level == levels[0] else 0
            self.share(layer, [p for p in sharers if rank(self.cards[p]) == best])


TRAITS = {
    "color": ["red", "yellow", "green", "blue", "black"],
    "suit": ["circle", "heart", "triangle", "square", "blob"],
    "number": ["1", "2", "3", "4", "?"],
}


def bruise_rat(players, dealer, deck, modulus):
    order, deck = [(dealer + 1 + i) % players for i in range(players)], iter(deck)
    sums = {p: dict.fromkeys(TRAITS, 0) for p in order}
    free = {p: set(TRAITS) for p in order}

    def count(p, card, traits):
        for trait, word in zip(TRAITS, card.split("-"), strict=True):
            sums[p][trait] += (TRAITS[trait].index(word) + 1) * (trait in traits)

    for p in order * 2:
        count(p, next(deck), TRAITS)
    drawing = order[:]
    for p in order * 3:
        if p in drawing and (yield p, {"hit", "stand"}) == "hit":
            trait = (yield p, set(free[p])) if len(free[p]) > 1 else min(free[p])
            free[p].remove(trait)
            count(p, next(deck), [trait])
        elif p in drawing:
            drawing.remove(p)
    ranks = {p: (sum(s % modulus for s in sums[p].values()), len(free[p])) for p in order}
    return tuple(sorted(p for p in order if ranks[p] == max(ranks.values())))
