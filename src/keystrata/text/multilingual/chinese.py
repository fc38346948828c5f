"""Chinese words, as jieba segments them."""

import re

import rjieba

from keystrata.text.multilingual.splitting import segmenting, spaced_splitter

_HAN = r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
# A lone capital goes to jieba with its neighbours, since it may belong to a word, as in "T恤".
_RUNS = re.compile(rf"((?:{_HAN}|(?<![!-~])[A-Z](?={_HAN}))++)")

split = segmenting(spaced_splitter("zh"), _RUNS, rjieba.cut)


def dictionary_tag(word: str) -> str:
    tagged = rjieba.tag(word.encode(errors="replace").decode())
    return "+".join(tag for _, tag in tagged[-2:])
