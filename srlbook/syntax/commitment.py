"""Whether a text says that an event happened, and on whose word.

Commitment starts at the root, where the writer asserts, and is passed down the tree. Each word that
governs a clause has two effects on it, one where the word is affirmed and one where it is negated,
as in Nairn, Condoravdi and Karttunen (2006). ``words.toml`` lists the words and their effects.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from srlbook.corpus.records import ROOT, Sentence
from srlbook.syntax.clauses import (
    AUXILIARIES,
    dependents,
    feature,
    first_verb,
    governor,
    is_finite,
    is_relative,
    person,
    subject_of,
    top_of,
)
from srlbook.syntax.words import effects, plain, word_lists

Status = Literal["asserted", "reported", "possible", "unasserted"]
#: From the strongest to the weakest. Further down the tree, a status can only weaken.
STATUSES: tuple[Status, ...] = get_args(Status)
#: The cue of an effect that no words of the clause can carry off, such as that of a question.
CONTEXT = -1

_STATUS: dict[str, Status] = {
    **dict.fromkeys(["yes", "no"], "asserted"),
    **dict.fromkeys(["said", "denied", "thought"], "reported"),
    **dict.fromkeys(["maybe", "alleged"], "possible"),
    **dict.fromkeys(["open", "barred", "if"], "unasserted"),
}
_COMPLEMENTS = ("ccomp", "xcomp", "csubj")
_QUOTES = {'"', "«", "»", "“", "”"}
_CLITICS = {"se", "me", "te", "lhe", "lhes", "nos", "o", "a", "os", "as"}


class Commitment(NamedTuple):
    """How a text stands to an event. ``source`` heads the phrase on whose word it is reported.

    ``cues`` are the tokens without which it would read as a plain fact, or else `CONTEXT`.
    """

    negated: bool = False
    status: Status = "asserted"
    source: int | None = None
    cues: tuple[int, ...] = ()

    def under(self, effect: str, cue: int, source: int | None = None) -> "Commitment":
        """The commitment to a clause on which the word ``cue`` of this one has an effect."""
        if effect == "alleged" and self.status == "reported":
            effect, source = "said", self.source
        status = max(self.status, _STATUS[effect], key=STATUSES.index)
        source = source if _STATUS[effect] == "reported" else self.source
        cues = self.cues if effect == "yes" and not self.negated else (*self.cues, cue)
        negated = effect in ("no", "denied", "barred")
        return Commitment(negated, status, source if status == "reported" else None, cues)

    def hedged(self, effect: str, cue: int, source: int | None = None) -> "Commitment":
        """The same clause with an effect of its own: ``no`` reverses it, any other weakens it."""
        changed = self.under(effect, cue, source)
        return changed._replace(negated=changed.negated != self.negated)


class _Place(NamedTuple):
    """The commitment to a clause, to one that is joined to it, and to what it takes for granted."""

    own: Commitment = Commitment()
    joined: Commitment = Commitment()
    ground: Commitment = Commitment()


def commitment(sentence: Sentence, verb: int) -> Commitment:
    """How a sentence, with a Universal Dependencies tree, stands to the event of one verb."""
    top = top_of(sentence, verb)
    found = _reading(sentence).place(top).own
    # In "o plano é vender" ("the plan is to sell") both verbs have one top.
    if verb == top and "=Inf" in sentence.morphs[top] and dependents(sentence, top, "cop"):
        return found.under("open", CONTEXT)
    return found


def presupposition(sentence: Sentence, token: int) -> Commitment:
    """How a sentence stands to what it takes for granted about a noun, as in an apposition."""
    return _reading(sentence).place(token).ground


def reports(sentence: Sentence, verb: int) -> bool:
    """Whether a verb is one of saying, denying or thinking."""
    return _STATUS.get(_reading(sentence).governed(verb, "que") or "") == "reported"


def quotes(sentence: Sentence, verb: int, clause: int) -> bool:
    """Whether a verb stands beside a clause to say who spoke it, as in "«Saiu», disse Ana"."""
    beside = sentence.heads[verb] == clause or sentence.heads[clause] == verb
    return beside and _reading(sentence).is_speech_tag(verb, clause)


class _Reading:
    """The places of a sentence's tokens, each worked out from that of its head."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = [*map(plain, sentence.forms), ""]
        self.places = {ROOT: _Place()}
        # A question mark asks the largest clause that lies before it.
        self.asked = {
            [t for t in (mark - 1, *sentence.ancestors(mark - 1)) if t < mark][-1]
            for mark, word in enumerate(self.words)
            if mark and "?" in word and sentence.tags[mark] == "PUNCT"
        }

    def place(self, token: int) -> _Place:
        for each in reversed([token, *self.sentence.ancestors(token)]):
            if each not in self.places:
                self.places[each] = self._place(each, self.places[self.sentence.heads[each]])
        return self.places[token]

    def _place(self, top: int, above: _Place) -> _Place:
        sentence = self.sentence
        function, head, verb = (
            sentence.functions[top],
            sentence.heads[top],
            first_verb(sentence, top),
        )
        clausal = head == ROOT or function.startswith((*_COMPLEMENTS, "advcl", "parataxis"))
        if not clausal and sentence.tags[verb] not in ("VERB", "AUX"):
            return above
        mood, ground = feature(sentence, verb, "Mood"), above.ground
        # "não há provas de que" ("there is no proof that") negates the noun; a subject is spared.
        if function.startswith("acl") and sentence.functions[head].startswith(
            ("nsubj", "obl", "nmod", "app")
        ):
            above = above._replace(own=ground)
        if self.is_speech_tag(top, head):
            start = ground = self.places[sentence.heads[head]].ground
        elif function == "conj":
            # Without a tense of its own, a verb is under the first one's negation and auxiliaries.
            shares = not is_finite(sentence, top) and sentence.tags[head] == "VERB"
            start = above.own if shares else above.joined
            if mood == "Sub" == feature(sentence, first_verb(sentence, head), "Mood"):
                start, mood = above.own._replace(negated=start.negated), ""
        elif found := self._effect(top, head, above.own.negated):
            effect, cue, source = found
            start = ground if effect == "fact" else above.own.under(effect, cue, source)
            if _STATUS.get(effect) == "reported" or (function == "ccomp" and effect == "open"):
                ground = start._replace(negated=False)
            mood = mood if mood != "Sub" else ""
        else:
            start = ground
        for effect, cue, source in self._frames(top):
            start = start.hedged(effect, cue, source)
            ground = ground.hedged(effect, cue, source) if effect == "said" else ground
        own = start
        for effect, cue in self._particles(top, verb):
            # "nem" ("nor") repeats a negation that the clause may already be under.
            repeats = own.negated and effect == "no" and function == "conj"
            own = own if cue in own.cues else own.hedged("yes" if repeats else effect, cue)
        return _Place(self._with_mood(own, top, verb, mood), start, ground)

    def _link(self, top: int) -> list[str]:
        """The ways to name what introduces a clause, longest first: *em vez de*, *vez de*, *de*."""
        sentence = self.sentence
        marks = [each for each in dependents(sentence, top, "mark", "case") if each < top]
        marks = marks or [
            each for each in sentence.children[top][:1] if self.words[each] in effects("links")
        ] * (sentence.functions[top] == "advcl")
        if not marks:
            return []
        last = max([marks[-1], *dependents(sentence, marks[-1], "fixed")])
        return [
            " ".join(self.words[first : last + 1]) for first in range(max(0, last - 2), last + 1)
        ]

    def _linked(self, top: int, links: list[str]) -> str | None:
        """The effect of the longest link that is listed."""
        known = effects("links")
        subjunctive = "Mood=Sub" in self.sentence.morphs[first_verb(self.sentence, top)]
        for link in links:
            if subjunctive and (link in known or f"{link} +subj" in known):
                return known.get(f"{link} +subj", "open")
            if link in known:
                return known[link]
        return None

    def _effect(self, top: int, head: int, negated: bool) -> tuple[str, int, int | None] | None:
        """What its head or link does to a clause, with cue and source; None if it stands free."""
        sentence, function = self.sentence, self.sentence.functions[top]
        if function == "parataxis" and self.is_speech_tag(head, top):
            return self._speech(head)
        links = self._link(top)
        # In "é mentira que saiu" ("it is a lie that he left") no pronoun stands for the noun.
        if function == "acl:relcl" and dependents(sentence, top, "nsubj"):
            opening = [each for each in sentence.subtree(top)[:3] if self.words[each] == "que"]
            idle = [each for each in opening if sentence.functions[each] in ("mark", "obj")]
            if idle and not is_relative(sentence, idle[0]):
                function, links = "acl", ["de que", "que"]
        complement = function.startswith(_COMPLEMENTS)
        form = feature(sentence, first_verb(sentence, top), "VerbForm")
        if head == ROOT or function in ("acl:relcl", "parataxis") or not (complement or links):
            if head == ROOT and links and self._linked(top, links) in ("if", "open", "no"):
                return "open", CONTEXT, None
            if function == "advcl" and form in ("Ger", "Inf"):
                return "open" if negated or form == "Inf" else "yes", CONTEXT, None
            return ("open", CONTEXT, None) if form == "Inf" else None
        link = links[-1] if links else ""
        if not complement and (effect := self._linked(top, links[:-1])):
            return effect, CONTEXT, None
        if link != "se" and (complement or function == "acl" or link in ("a", "de", "em")):
            word = governor(sentence, top)
            if sentence.lemmas[head] == "ser":  # "a verdade é que" ("the truth is that")
                word = next(iter(dependents(sentence, head, "nsubj")), head)
            if effect := self.governed(word, *links, "que" * (form == "Fin"), negated=negated):
                if effect == "said" and "Mood=Sub" in sentence.morphs[first_verb(sentence, top)]:
                    effect = "open"  # "disse que saísse" ("told him to leave")
                return self._speech(word, effect)
        if function == "advcl":
            effect = self._linked(top, links) or "open"
            return "open" if effect == "yes" and negated else effect, CONTEXT, None
        return "open", head, None

    def governed(self, word: int, *links: str, negated: bool = False) -> str | None:
        known, lemma = effects("governors"), plain(self.sentence.lemmas[word])
        both = next(
            filter(None, (known.get(f"{lemma} {link}") for link in links)), known.get(lemma)
        )
        return both and both.split()[negated]

    def _speech(self, verb: int, effect: str = "") -> tuple[str, int, int | None]:
        """An effect with its cue and source. By default, that of a verb on the words it quotes."""
        sentence = self.sentence
        effect = effect or ("open" if self.words[verb].startswith("pergunt") else "said")
        if _STATUS.get(effect) != "reported":
            return effect, verb, None
        if effect == "thought" and (person(sentence, verb) or "")[:1] == "1":
            return "maybe", verb, None
        if sentence.tags[verb] != "VERB" or feature(sentence, verb, "Voice") == "Pass":
            return effect, verb, next(iter(dependents(sentence, verb, "obl:agent")), None)
        source = subject_of(sentence, verb)
        if source is None or sentence.functions[source] == "csubj" or self.words[source] == "se":
            return effect, verb, None
        return ("maybe", verb, None) if self.words[source] == "eu" else (effect, verb, source)

    def is_speech_tag(self, verb: int, quoted: int) -> bool:
        """Whether a verb beside a clause says who spoke it, as in "«Saiu», disse Ana"."""
        sentence = self.sentence
        if ROOT in (verb, quoted) or sentence.tags[verb] != "VERB":
            return False
        below = verb if sentence.heads[verb] == quoted else quoted
        dashed = sentence.functions[verb] == "conj" and below == verb
        dashed = dashed and self.words[verb - 1] in ("-", "--", "–", "—", *_QUOTES)
        beside = sentence.functions[below] == "parataxis" and not dependents(sentence, verb, "obj")
        if not (beside or dashed) or dependents(sentence, verb, "ccomp"):
            return False
        if self.governed(verb, "que") in ("said", "thought"):
            return below == quoted or self.governed(quoted, "que") != "said"
        inverted = all(each > verb for each in dependents(sentence, verb, "nsubj"))
        return beside and quoted < verb and inverted and sentence.tags[verb - 1] == "PUNCT"

    def _frames(self, top: int) -> Iterator[tuple[str, int, int | None]]:
        """What bears on a clause and on those joined to it: sources, conditions, questions."""
        sentence, words = self.sentence, self.words
        if top in self.asked:
            yield "open", CONTEXT, None
        quotes = (
            [each for each in range(top) if words[each] in _QUOTES] if words[0] in _QUOTES else []
        )
        if quotes == [0] and sentence.heads[top] == ROOT:
            yield "said", CONTEXT, None
        for child in sentence.children[top]:
            function = sentence.functions[child]
            if function in ("parataxis", "conj") and self.is_speech_tag(child, top):
                yield self._speech(child)
            elif self._is_condition(child):
                yield "open", CONTEXT, None
            elif function.startswith(("obl", "nmod", "advcl")):
                phrase = " ".join(words[t] for t in sentence.subtree(child) if words[t] != ",")
                if effect := effects("asides").get(phrase):
                    yield effect, child, None
                yield from (("said", child, source) for source in self._sources(child, top))

    def _is_condition(self, top: int) -> bool:
        """Whether a clause leaves the one above it open, as after *se* ("if") and *ou* ("or")."""
        if self.sentence.functions[top] == "conj":
            return "ou" in self._own(top, "cc") and is_finite(self.sentence, top)
        return (
            self.sentence.functions[top] == "advcl" and self._linked(top, self._link(top)) == "if"
        )

    def _own(self, token: int, function: str) -> list[str]:
        return [self.words[each] for each in dependents(self.sentence, token, function)]

    def _sources(self, phrase: int, top: int) -> Iterator[int | None]:
        """The speaker after *segundo*, *de acordo com* or an opening *para* ("according to")."""
        sentence, known = self.sentence, word_lists("links")["said"]
        for noun in (phrase, *dependents(sentence, phrase, "nmod")):
            links = self._link(noun)
            if known.intersection(links if noun == phrase else links[:-1]):
                if sentence.tags[noun] != "VERB":
                    yield noun
                elif self.governed(noun, "que") in ("said", "thought"):
                    yield subject_of(sentence, noun)
                return
        if (
            phrase < top
            and self._own(phrase, "case") == ["para"]
            and sentence.tags[phrase] != "VERB"
        ):
            last, verb = sentence.subtree(phrase)[-1], first_verb(sentence, top)
            if "," in self.words[last : last + 2] and "Tense=Past" not in sentence.morphs[verb]:
                yield phrase

    def _particles(self, top: int, verb: int) -> Iterator[tuple[str, int]]:
        """A clause's adverbs and negative words. Several negative words make one negation."""
        sentence, words, known = self.sentence, self.words, effects("particles")
        # Only a verb's own clitics stand between it and "não", wherever the tree has put that.
        before = verb - 1 - (words[verb - 1] in _CLITICS)
        near = {before} if before >= 0 and words[before] in ("nao", "n") else set()
        for child in (*sentence.children[top], *(sentence.children[verb] if verb != top else ())):
            function = sentence.functions[child]
            if function.startswith(("nsubj", "obj", "obl")) and "sem" not in self._own(
                child, "case"
            ):
                near.update(
                    each
                    for each in dependents(sentence, child, "det", "cc", "advmod")
                    if words[each].startswith(("nem", "nenhum"))
                )
            if not function.startswith(("det", "amod", "nmod", "conj", *AUXILIARIES)):
                near.add(child)
        if sentence.functions[top] == "conj" and not dependents(sentence, top, "nsubj"):
            subjects = dependents(sentence, sentence.heads[top], "nsubj")
            near.update(subjects, *(dependents(sentence, each, "det") for each in subjects))
        negations = []
        for token in sorted(near):
            word = words[token]
            effect = known.get(f"{word} {words[token + 1]}") or known.get(word)
            if effect == "no":
                negations += [token] if self._negates(token, top, verb) else []
            elif effect:
                yield effect, token
        if negations:
            yield "no", negations[-1]

    def _negates(self, token: int, top: int, verb: int) -> bool:
        sentence, word = self.sentence, self.words[token]
        if word in (
            "quase",
            "mal",
        ):  # Not in "quase pronto" ("almost ready") or "mal chegou, saiu".
            return token < verb and is_finite(sentence, top) and sentence.functions[top] != "advcl"
        if word == "nada" and sentence.functions[token] == "obl":  # "do nada" ("out of nowhere")
            return token < top and self.words[token - 1] != "o"
        return token < top and not (word == "nao" and self.words[token + 1] == ",")

    def _with_mood(self, found: Commitment, top: int, verb: int, mood: str) -> Commitment:
        if mood in ("Sub", "Imp") and found.status != "possible":
            return found.hedged("open", CONTEXT)
        perfect = verb != top and self.sentence.lemmas[verb] in ("ter", "haver")
        # "teria feito" and "terá feito" ("is said to have done") keep the writer at a distance.
        if perfect and self.words[verb].startswith(("teria", "haveria", "tera")):
            lacking = any("sem" in self._own(each, "case") for each in self.sentence.children[top])
            return found.hedged("open", CONTEXT) if lacking else found.hedged("alleged", verb)
        # "ia sair" ("was going to leave") says no more than "sairia" ("would leave").
        going = self.words[verb] in ("ia", "iam", "iamos") and "=Inf" in self.sentence.morphs[top]
        if (mood == "Cnd" or going) and found.status != "reported":
            return found.hedged("open", verb)
        return found


_reading = lru_cache(maxsize=1)(_Reading)
