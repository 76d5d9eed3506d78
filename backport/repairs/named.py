"""Reads which earlier changes a message or a description says that it repairs.

Idle events import this, so it imports none of our records.
"""

import re

from backport.formats.references import Reference, references_at

_FIX = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing|up)?|bugs?|regress\w+|broke\w*|repair\w*|revert\w*)\b",
    re.IGNORECASE,
)
# Every reference has one of these, which spares most messages the patterns below.
_SIGN = re.compile(r"#\d|GH-\d|PR ?-?\d|/pull|[0-9a-f]{7}", re.IGNORECASE)
# A quotation, pasted output and a template's instructions speak for someone else.
_NOT_THE_AUTHORS = re.compile(
    r"(?s:<!--.*?(?:-->|\Z)|<(blockquote|details)>.*?(?:</\1>|\Z)|```.*?(?:```|\Z))"
    r"|(?m:^(?:>|[-*] \[ \]).*)"
)
_LEAD_IN = r"""[*_:]{0,4} \s{1,4}
    (?: (?:the|my|our|earlier|previous|recent|upstream|changes?\ (?:in|from)|fix\ (?:in|from))
        \s{1,4} ){0,3}
    (?P<kind> (?:commits?|PRs?|pull\ requests?) :? \s{1,4} (?!\d{1,6}\b) )? [`\[(<]{0,2}"""
# Other words may stand between a fault and its cause, unless they say where it was only seen.
_BETWEEN = r"""(?: \s{1,4} (?! (?:fix|found|report|discuss|see|notic|reveal|expos|mention|describ
    |track|caught|uncover|test|cover|solv|resolv|address|identif|observ|not|rais|as\b))
    [\w'`/-]{1,40} (?:\.[\w/]{1,40}){0,4} )"""
_BEFORE = re.compile(
    rf"""\b (?=[abcfimort])  # the phrases' first letters, which rule most words out at once
           (?: (?P<closing> fix(?:e[sd]|ing)? (?:\ for)? )
              | (?P<origin> introduced ) {_BETWEEN}{{0,3}}? [-\s]{{1,4}} (?:in|by|with)
              | follow(?:s|ing)?[-\ ]?ups? (?:\ fix(?:es)?)? {_BETWEEN}{{0,2}}?
                (?:[-\s]{{1,4}}(?:to|of|for|on|from))?
              | fix[-\ ]?ups? !? (?:\ (?:to|of|for))?
              | amend(?:s|ing)? | corrects | repairs
              | caused [-\s]{{1,4}} by
              | (?:regress(?:ions?|ed)|broken?|breakage)
                (?: {_BETWEEN}{{0,6}}? [-\s]{{1,4}} (?:by|since|after)
                  | {_BETWEEN}{{0,2}}? [-\s]{{1,4}} (?:in|from|with|of) | (?=:) )
              | (?:bugs?|typos?|mistakes?|oversights?|fallout) \s{{1,4}} (?:in|from)
              | (?:missed|forgotten|overlooked) \s{{1,4}} (?:in|by) )
        {_LEAD_IN}""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER = re.compile(
    r"""(?: \]\(\S{1,500}\) | \s\("[^\n]{1,200}?"\) )? [`)]? ,? \s{1,4}
        (?:which\s)? (?:\w{2,20}ly\s)?
        (?: broke | regressed | forgot
          | (?:introduced|caused|added|had|has) \s (?:an?|the|this|some) \s (?:\w{1,20}\s){0,2}
            (?:bug|regression|crash|leak|race|typo|deadlock|issue|problem) ) s? \b""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTS = re.compile(r"(?<![\w/#])(?=#\d|GH-\d|[0-9a-f]{7}|https?://|[\w.-]+/[\w.-]+#\d)")
_BLAMES = re.compile(r"\b(?:broke|regressed|forgot|introduced|caused|added|ha[ds])\s")
_DENIED = re.compile(
    r"(?:\bnot|n't|\bno|\bwill|\bif|\bwhether)\s(?:\w{1,12}\s){0,2}\Z", re.IGNORECASE
)
_LONGEST = 20_000


def calls_itself_a_fix(text: str) -> bool:
    return bool(_FIX.search(text) and _FIX.search(_NOT_THE_AUTHORS.sub("", text)))


def named_as_repaired(text: str, repo: str = "", closing: bool = False) -> list[Reference]:
    """`repo` is "" where its name is not known.

    `Fixes #41` nearly always closes an issue. It counts only with `closing`, which is for callers
    who can tell at no cost whether #41 is a pull request.
    """
    if not _SIGN.search(text):
        return []
    text = _NOT_THE_AUTHORS.sub("", text[:_LONGEST])
    named = []
    for phrase in _BEFORE.finditer(text):
        if _DENIED.search(text, max(phrase.start() - 40, 0), phrase.start()):
            continue
        if phrase["origin"] and not calls_itself_a_fix(text):
            continue  # "Use the helper introduced in #41"
        is_sure = closing or phrase["kind"] or not phrase["closing"]
        listed = (each for each, _ in references_at(text, phrase.end()))
        named += [each for each in listed if is_sure or each.commit or each.site]
    for start in _STARTS.finditer(text) if _BLAMES.search(text) else ():
        first = next(references_at(text, start.start()), None)
        if first and _AFTER.match(text, first[1]):
            named.append(first[0])
    # Some words are made of the letters of an id.
    named = [each for each in named if not each.commit.isalpha()]
    ours = (each for each in named if not (each.repo and repo) or each.repo.lower() == repo.lower())
    return list(dict.fromkeys(ours))
