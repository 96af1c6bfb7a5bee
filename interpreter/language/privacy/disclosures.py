"""The part of the privacy walk that notes which steps may tell the table of something hidden."""

from collections.abc import Iterable
from itertools import zip_longest

from ...errors import Finding
from ..model import expressions as ex
from ..model import statements as st
from .effects import effects, in_sight
from .paths import Paths
from .sights import Name, Secrets
from .values import PRIVATE_ANSWER, same


class Disclosures(Paths):
    in_private: bool = False
    """Whether this is under a private question, which hides again all the state that it may set."""

    def changes(self, term: st.Statement) -> frozenset[Name]:
        return effects(term, self.walk.effects).changes

    def watched(self, term: st.Statement) -> bool:
        return effects(term, self.walk.effects).watched

    def goes_by(self, term: st.Statement, secrets: Secrets, seen: Secrets | None = None) -> None:
        """What the answer just given lets out is no disclosure, any more than a public move is.

        If what everyone sees of the step depends on only some of the secrets, those are `seen`.
        """
        if not effects(term, self.walk.effects).may_show:
            return
        if any(each.place != PRIVATE_ANSWER for each in secrets):
            self.walk.disclosures.add(term.span)
        self.tells(term, secrets if seen is None else seen)

    def told_apart(self, branches: Iterable[st.Statement], in_secret: bool = False) -> ex.Term | None:
        """A step by which the table can tell which of these has run."""
        for steps in zip_longest(*(in_sight(branch, self.walk.effects) for branch in branches)):
            steps = tuple(map(_at_any_depth, steps)) if in_secret else steps
            if not all(same(step, steps[0]) for step in steps):
                return next(step for step in steps if step)
        return None

    def tells(self, term: ex.Term, secrets: Secrets) -> None:
        message = "everyone sees what this does, and it depends on a private answer"
        hint = "keep the answer in state, and 'show' that before this; if all may know it, drop 'privately'"
        for secret in sorted(secrets, key=lambda each: each.span.start):
            cause = self.walk.causes.get(secret.place, (None, secret))[1]
            if cause.place == PRIVATE_ANSWER and not cause.is_evident:
                at, related = term.span.first_line(), (("asked privately", cause.span),)
                self.walk.telling.append(Finding("announced", at, message, hint, "warning", related))
        if self.in_private:
            self.warn()

    def warn(self) -> None:
        """Once for each question."""
        self.walk.state |= self.walk.carried
        for finding in self.walk.telling:
            if all(finding.related != other.related for other in self.walk.findings):
                self.walk.findings.append(finding)
        self.walk.telling.clear()


def _at_any_depth(step: ex.Term) -> ex.Term:
    """Stands for the step as those see it who do not know how deep a card goes."""
    return st.Steps(step.span, (step.move,)) if isinstance(step, st.Insert) and step.is_face_down else step
