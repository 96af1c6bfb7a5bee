"""Where each kind of term is lowered. A new kind fails mypy here until it has its case."""

from contextlib import AbstractContextManager
from typing import assert_never

from ... import limits
from ...errors import RulesError, problem
from ...language.model import expressions as ex
from ...language.model import statements as st
from ...language.model.together import choosing_together
from ...language.model.types import CARDS, CLASS_SHIFT
from ..ir.instructions import ZERO, Break, Const, Expr, Return, lookup, op
from ..ir.sites import SaySite
from . import chance, places, stacking
from .context import NARRATION, Lowering
from .steps import at_once, cards, chips, flow, questions, showing
from .values import card_tables, groups, loops, rankings, rows, scalars, subsets, summaries, teams


class FullLowering(Lowering):
    def lower_value(self, term: ex.Expression) -> Expr:
        match term:
            case ex.Constant():
                return Const(int(term.value))
            case ex.ReadLocal():
                return self.locals[term.local]
            case ex.ReadState() if term.type == CARDS:
                return scalars.place_cell(self, term).address
            case ex.ReadState() | ex.TableFact():
                return scalars.place_cell(self, term)
            case ex.OwnFact():
                return scalars.own_fact(self, term)
            case ex.TeamFact():
                return teams.team_fact(self, term)
            case ex.PlaceName():
                return scalars.present(self, term.owner) if term.owner else ZERO
            case ex.Row():
                return rows.row(self, term)
            case ex.InRow():
                return rows.in_row(self, term)
            case ex.Somewhere():
                return scalars.present(self, term.of)
            case ex.SeatName():
                return (term.seat - self.layout.first_seat[0]) % self.players
            case ex.Apply():
                return scalars.apply(self, term)
            case ex.Contents():
                return groups.contents(self, term)
            case ex.Arithmetic():
                return scalars.arithmetic(self, term)
            case ex.Quotient():
                return scalars.divide(self, term, "//")
            case ex.Absolute():
                return scalars.absolute(self, term)
            case ex.Compare():
                return op(term.op, self.value(term.left), self.value(term.right))
            case ex.Logic():
                return scalars.logic(self, term)
            case ex.Not():
                return op("not", self.value(term.of))
            case ex.Choose():
                return scalars.choose(self, term)
            case ex.Chance():
                return chance.below(self, 10**limits.PLACES, self.layout.actor[0]) < self.value(term.of)
            case ex.LeftOf():
                return scalars.left_of(self, term)
            case ex.TraitOf():
                return lookup(scalars.trait_table(self, term.trait), self.value(term.of))
            case ex.NumberOf():
                return scalars.number_of(self, term)
            case ex.SameWord():
                return scalars.same_word(self, term)
            case ex.CardList():
                return groups.card_list(self, term)
            case ex.CardKinds():
                return groups.card_kinds(self, term)
            case ex.Listed() | ex.Range() | ex.Rotated() | ex.Each() | ex.Foremost() | ex.ByPlace():
                raise AssertionError("a list has no integer, and is only looped over")
            case ex.Subsets() | ex.Leftovers() | ex.Chained():
                raise AssertionError("nor has a list of groups")
            case ex.EndCards():
                return groups.end_cards(self, term)
            case ex.Filter() | ex.Best():
                return groups.narrow(self, term)
            case ex.Gather():
                return groups.gather(self, term)
            case ex.Single():
                return loops.bit(self, self.value(term.of))
            case ex.Joined():
                return groups.joined(self, term)
            case ex.Without():
                return groups.without(self, term)
            case ex.FaceUp():
                return groups.seen_by_all_of(self, term.of, self.everyone)
            case ex.KnownTo():
                return showing.known_to(self, term)
            case ex.CardAt():
                return places.card_at(self, term)
            case ex.PlaceOf():
                return places.place_of(self, term.of.type, self.value(term.of))
            case ex.CouldBe():
                return places.could_be(self, term)
            case ex.Offered():
                return self.layout.offers[term.word][0]
            case ex.Shared():
                return groups.shared(self, term)
            case ex.HighestFew():
                return groups.highest_few(self, term)
            case ex.Runs():
                return groups.runs(self, term)
            case ex.Has():
                return summaries.has(self, term)
            case ex.HasAll():
                return summaries.has_all(self, term)
            case ex.Product():
                return summaries.product(self, term)
            case ex.Count() | ex.Exists():
                return summaries.count(self, term)
            case ex.Sum():
                return summaries.total(self, term)
            case ex.Extreme():
                return summaries.extreme(self, term)
            case ex.First():
                return summaries.first(self, term)
            case ex.Top():
                return summaries.top(self, term)
            case ex.PlaceIn():
                return summaries.place_in(self, term)
            case ex.TableValue():
                return card_tables.look_up(self, term.table)
            case ex.AsMany():
                return card_tables.as_many(self, term)
            case ex.Ranked():
                return rankings.rank(self, term)
            case ex.ClassOf():
                return self.value(term.of) >> CLASS_SHIFT
            case ex.Describe():
                return rankings.describe(self, term)
            case ex.Why():
                return rankings.why(self, term)
            case ex.Template():
                return rankings.text(self, term)
            case ex.Unknown():
                raise _left_to_the_game(term)
        assert_never(term)

    def lower_list(self, term: ex.Expression) -> AbstractContextManager[Expr]:
        match term:
            case ex.Subsets():
                return subsets.subsets(self, term)
            case ex.Leftovers():
                return subsets.leftovers(self, term)
            case ex.Chained() | ex.Choose():
                return subsets.chained(self, term)
            case ex.Foremost():
                return groups.foremost(self, term)
            case ex.ByPlace():
                return places.by_place(self, term)
            case ex.CouldBe():
                (faces,) = places.possible_faces(self, term)
                return self.b.bits(faces, len(self.rules.deck.faces), self.step_limit(term.span))
        self.value(term)  # What a library leaves to its game is refused there.
        raise AssertionError(term)

    def lower_step(self, term: st.Statement) -> None:
        match term:
            case st.Steps():
                for step in term.steps:
                    self.step(step)
            case st.Probe():
                self.probe(term.span)
                self.step(term.body)
            case st.Quietly():
                flow.quietly(self, term)
            case st.Branch():
                flow.branch(self, term)
            case st.AskAtOnce():
                at_once.ask_at_once(self, term)
            case st.ForEach() if together := choosing_together(self.rules, term):
                at_once.ask_together(self, term, together)
            case st.ForEach():
                flow.for_each(self, term)
            case st.While():
                flow.repeat_while(self, term)
            case st.Leave():
                self.b.add(Break() if term.extent == st.Extent.LOOP else Return(Const(term.extent.value)))
            case ex.Let():
                flow.let(self, term)
            case st.Assign():
                flow.assign(self, term)
            case st.Run():
                flow.run(self, term)
            case st.AskAny():
                at_once.ask_any(self, term)
            case st.Roll():
                chance.roll(self, term)
            case st.Insert():
                stacking.insert(self, term)
            case st.Ask():
                questions.ask(self, term)
            case st.Deal():
                cards.deal(self, term)
            case st.MoveCards():
                cards.move(self, term)
            case st.PassRound():
                cards.pass_round(self, term)
            case st.Show():
                showing.show(self, term)
            case st.ShowState():
                showing.show_state(self, term)
            case st.ShowTrait():
                places.show_trait(self, term)
            case st.Pay():
                chips.pay(self, term)
            case st.Buy():
                chips.buy(self, term)
            case st.Split():
                chips.split(self, term)
            case st.Out():
                flow.out(self, term)
            case st.Win():
                flow.win(self, term)
            case st.Lose():
                flow.lose(self, term)
            case st.Reentry():
                flow.refuse_reentry(self, term)
            case st.Say():
                with self.b.only(NARRATION):
                    self.announce(SaySite(term.span), self.value(term.text))
            case ex.Unknown():
                raise _left_to_the_game(term)
            case _:
                assert_never(term)


def _left_to_the_game(term: ex.Unknown) -> RulesError:
    message = "this cannot be worked out without what the library needs from a game"
    return problem("not-a-game", term.span, message, "try it in a game that uses the library")
