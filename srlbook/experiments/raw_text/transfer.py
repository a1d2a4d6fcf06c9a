"""PropBank.Br's labels carried over to Universal Dependencies trees of the same sentences.

The two corpora share their text but not their tokens, and they head phrases differently: "em casa"
is headed by the preposition in one and by the noun in the other. Sentences and words are matched
by their spelling, and each role moves to the word that heads the same phrase in the other tree.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence
from srlbook.corpus.spelling import as_written
from srlbook.experiments.raw_text.treebank import align, find_sentences, read_treebank
from srlbook.syntax.view import View
from srlbook.text.pipeline import label


def phrase_tokens(proposition: Proposition, argument: Argument) -> set[int]:
    """The tokens under an argument's head, less the predicate's branch and the other arguments."""
    sentence = proposition.sentence
    others = {proposition.predicate, *sentence.ancestors(proposition.predicate)}
    others |= {other.token for other in proposition.arguments}
    found = [argument.token]
    for token in found:
        found += [child for child in sentence.children[token] if child not in others]
    return set(found)


def carry_over(proposition: Proposition, target: Sentence) -> Proposition | None:
    """The proposition on another tree of its sentence; None if its predicate is not there."""
    predicate, heads = counterparts(proposition, target)
    if predicate is None:
        return None
    arguments = [argument._replace(token=head) for head, argument in heads.items()]
    return Proposition(target, predicate, proposition.lemma).with_arguments(arguments)


def counterparts(
    proposition: Proposition, target: Sentence
) -> tuple[int | None, dict[int, Argument]]:
    """The predicate's word in another tree of the sentence, and the word that heads each argument.

    From a UD tree a role stays on its word. From PropBank.Br's it goes to the content word, and
    from there up to the top of the phrase. Arguments that find no word of their own are left out.
    """
    links, view = align(proposition.sentence, target), View(proposition.sentence)
    if not links[proposition.predicate]:
        return None, {}
    predicate = links[proposition.predicate][0]
    taken: dict[int, Argument] = {}
    for argument in proposition.arguments:
        words = links[view.content(argument.token)]
        if proposition.sentence.scheme == "ud":
            inside = set(words)
        else:
            inside = {
                word for token in phrase_tokens(proposition, argument) for word in links[token]
            }
            words = words or sorted(inside)
        inside.discard(predicate)
        tops = Counter(_top(word, inside, target) for word in words if word != predicate)
        if tops:
            head = max(tops, key=lambda top: (_has_content(top, target), tops[top]))
            taken.setdefault(head, argument)
    return predicate, taken


def _top(word: int, inside: set[int], sentence: Sentence) -> int:
    while sentence.heads[word] != ROOT and sentence.heads[word] in inside:
        word = sentence.heads[word]
    return word


def _has_content(word: int, sentence: Sentence) -> bool:
    return sentence.functions[word] not in ("case", "mark", "det", "fixed", "cc", "aux", "cop")


def reference_parses(
    propositions: Iterable[Proposition], in_treebank: bool
) -> dict[Sentence, Parse]:
    """The UD tree that stands for the sentence of each proposition.

    For PropBank.Br these are UD Bosque's, corrected by hand; a sentence that it lacks has none.
    No treebank holds the sample or a user's corpus, so there the parser's trees stand in.
    """
    sentences = list(dict.fromkeys(each.sentence for each in propositions))
    if in_treebank:
        return find_sentences(
            sentences, [p for part in ("train", "dev", "test") for p in read_treebank(part)]
        )
    parses = parse_each([as_written(sentence.forms)[0] for sentence in sentences])
    return dict(zip(sentences, parses, strict=True))


def parse_each(texts: Sequence[str], model: str | None = None) -> list[Parse]:
    """A shipped network's parse of each text as one sentence."""
    return [each.parse for (each,) in label(texts, model=model, lines=True)]


def carry_all(
    propositions: Iterable[Proposition], parses: dict[Sentence, Parse]
) -> list[Proposition]:
    """The propositions that can be carried over to the parses of their sentences."""
    carried = (
        carry_over(each, parses[each.sentence].sentence)
        for each in propositions
        if each.sentence in parses
    )
    return [each for each in carried if each]
