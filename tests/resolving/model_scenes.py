"""What the tests of the model resolver share."""

from backport.model.options import ModelService
from backport.model.picks import Clash, MarkedFile
from backport.resolving.llm.resolver import ModelQuestion, ModelResolver

KEY = "sk-stand-in-key"
SIZE = Clash(ours=b"size = 2\n", base=b"size = 4\n", theirs=b"size = 4 * cores\n")


def marked(path, *parts):
    def version(side):
        return b"".join(getattr(p, side) if isinstance(p, Clash) else p for p in parts)

    return MarkedFile(path, version("base"), version("ours"), version("theirs"), parts)


POOL = marked("pool.py", b"import os\n\nlimit = 3\n", SIZE, b"done = True\n")


def resolver_for(service, key=KEY):
    return ModelResolver(ModelService(f"{service.url}/chat/completions", "small", key))


def ask(resolver, *files, target="1.x", message="Scale the pool", others=()):
    return resolver.for_target(target)(ModelQuestion(files or [POOL], message, others))
