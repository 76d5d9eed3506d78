"""Line endings: set aside while the rules work, then restored as the target has them."""

from backport.model.conflicts import Clash, MarkedFile
from backport.text.line_diff import Lines, matches, split


def usual_ending(*texts: bytes) -> bytes:
    """The commoner ending in the first text that has any."""
    text = next((text for text in texts if b"\n" in text), b"")
    return b"\r\n" if 2 * text.count(b"\r\n") > text.count(b"\n") else b"\n"


def without_ending(line: bytes) -> bytes:
    return line[:-1].removesuffix(b"\r") if line.endswith(b"\n") else line


def with_ending(lines: Lines, ending: bytes) -> Lines:
    return tuple(without_ending(line) + ending for line in lines)


def whole_lines(text: bytes, ending: bytes) -> Lines:
    """The lines as they are, with an ending lent to a last line that has none."""
    return split(text + ending if _is_open(text) else text)


def true_sides(clash: Clash, file: MarkedFile) -> Clash:
    """A file's last clash, without the endings that git adds to make room for its markers."""

    def trim(side: bytes, whole: bytes) -> bytes:
        if not _is_open(whole):
            return side
        bare = side.removesuffix(b"\n")
        return bare if whole.endswith(bare) else bare.removesuffix(b"\r")

    return Clash(
        ours=trim(clash.ours, file.ours),
        base=trim(clash.base, file.base),
        theirs=trim(clash.theirs, file.theirs),
    )


def loses_a_conversion(clash: Clash, ending: bytes) -> bool:
    """Whether the change gives old lines other endings, which the target does not have yet."""
    base, theirs = split(clash.base), split(clash.theirs)
    same = matches(with_ending(base, ending), with_ending(theirs, ending))
    converted = tuple(
        theirs[j]
        for i, j in same.items()
        if base[i] != theirs[j] and not _is_open(base[i]) and not _is_open(theirs[j])
    )
    lines = converted + whole_lines(clash.ours, ending)
    return bool(converted) and lines != with_ending(lines, ending)


def with_final_ending(text: bytes, file: MarkedFile) -> bytes:
    """End the text as the target ends, unless the change itself alters that."""
    deciding = file.ours if _is_open(file.base) == _is_open(file.theirs) else file.theirs
    return without_ending(text) if _is_open(deciding) else text


def _is_open(text: bytes) -> bool:
    return bool(text) and not text.endswith(b"\n")
