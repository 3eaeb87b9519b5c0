"""Terms as MathML that a browser can break into lines.

Browsers do not break a formula, so it is cut into several: after each connective, and within
those parts after each relation, comma or sign.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.printing import as_latex, as_text

CONNECTIVES, JOINTS = set("∧∨⇒"), set("<>≤≥=≠+−,:↦")
PRIMES = "&#x02032;", "&#x02033;"  # as the converter writes them
LONGEST_GROUP = 24  # characters between tall brackets, which cannot span two lines
LONGEST_FRACTION = 80  # characters; a longer one is written with a slash, so that it can be cut
LAYOUT = {"mathvariant", "stretchy", "fence", "form", "width", "lspace", "rspace"}


def typeset(term: Term) -> Markup:
    try:
        math = convert_to_element(as_latex(term))
    except Exception:  # a user's notation may be no LaTeX, and the converter's errors share no base
        return Markup("<code>{}</code>").format(as_text(term))
    for element in math.iter():
        # The converter leaves entities in the text, and lets LaTeX set links and styles.
        element.text = element.text and unescape(element.text)
        element.attrib = {key: value for key, value in element.items() if key in LAYOUT}
        if element.tag == "mo" and element.text in ("min", "max"):
            element.tag = "mi"  # or else it is spaced like a relation
        if element.tag == "msup" and element[1].text in PRIMES:
            element.tag, element[1].tag = "mrow", "mi"  # a prime is raised already
    parts = (
        Markup('<span class="part">{}</span>').format(Markup().join(map(_math, _cut(part, JOINTS))))
        for part in _cut(_opened(math[0]), CONNECTIVES)
    )
    return Markup().join(parts)


def prose(text: str) -> Markup:
    """Words, with the marks that plain text has for code, for a subscript and for a power."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text)))
    marked = re.sub(r"\^\(([^()<>]+)\)", r"<sup>\1</sup>", marked)
    marked = re.sub(r"_\{([^{}<>]+)\}", r"<sub>\1</sub>", marked)
    return Markup(marked.replace("Q_ε", "Q<sub>ε</sub>"))


def _opened(row: Element) -> Iterator[Element]:
    """The row's elements, with each group that is long or flat replaced by its own."""
    for element in row:
        text = "".join(element.itertext())
        if element.tag == "mfrac" and len(text) > LONGEST_FRACTION:
            numerator, denominator = element
            yield from [_sign("("), *_opened(numerator), _sign(")"), _sign("/")]
            yield from [_sign("("), *_opened(denominator), _sign(")")]
        elif element.tag != "mrow":
            yield element
        elif text.replace("\xa0", "").isalpha() and element[0].get("mathvariant") == "normal":
            word = Element("mi", mathvariant="normal")  # the converter spells a name out
            word.text = text
            yield word
        elif len(text) <= LONGEST_GROUP and element.find(".//mfrac") is not None:
            yield element
        else:
            for inner in _opened(element):
                if inner.get("stretchy"):
                    inner.set("stretchy", "false")  # its partner may be on another line
                yield inner


def _sign(text: str) -> Element:
    sign = Element("mo", stretchy="false")
    sign.text = text
    return sign


def _cut(elements: Iterable[Element], marks: set[str]) -> list[list[Element]]:
    pieces: list[list[Element]] = [[]]
    for element in elements:
        if element.text in marks and pieces[-1]:
            element.tag = "mo"
            element.set("form", "infix")  # or else it loses its spacing, as the last of a row
            pieces[-1].append(element)
            pieces.append([])
        else:
            pieces[-1].append(element)
    return [piece for piece in pieces if piece]


def _math(elements: list[Element]) -> Markup:
    math = Element("math")
    math.extend(elements)
    return Markup(tostring(math, encoding="unicode", method="html") + "<wbr>")
