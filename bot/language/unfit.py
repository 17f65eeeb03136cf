"""Slurs and obscenities, which dictionaries hold and no card should."""

import codecs

from bot.language.dictionary import lemma

# In ROT13, so that nobody has to read them.
_SCRAMBLED = """
    nany nahf nefr nff nffubyr onfgneq ovgpu obyybpx obare obbo ohttre ohgg puvax pyvg pbpx pbba
    penc phz phag qntb qnexvr qvpx qvxr qvyqb qlxr snt snttbg sneg shpx tbbx tvzc tlc tlcfl ubzb
    ubaxl ubbxre ubeal vaprfg wnc wrj wvmm xvxr xenhg yrfob zvqtrg zvpx zbat anmv arteb avttn
    avttre avc avccyr betnfz betl cnxv crpxre crqb cravf cvzc cvff cbbs cbea cevpx chor chffl
    dhrre encr encvfg erpghz erqfxva ergneq fpebghz frzra frk frkl funt fuvg fynt fynir fyhg fzhg
    fcnfgvp fcnm fcrez fcvp fcvpx fchax fdhnj fhpx gvg gvgf genaal gheq gjng intvan jnax jnaxre
    jrgonpx juber jbt jbc lvq
"""
_UNFIT = frozenset(codecs.decode(_SCRAMBLED, "rot13").split())


def is_unfit(word: str) -> bool:
    """Return True if a folded word is a slur or an obscenity, or a form of one."""
    return not _UNFIT.isdisjoint(
        (word, word.removesuffix("s"), word.removesuffix("'s"), lemma(word))
    )
