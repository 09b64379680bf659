"""Words and grams of any script: the same tokens on every engine and in `Encoder`."""

import sys
import unicodedata

import pytest
from harness import macro
from harness.claims import EVERY_ENGINE, known, numbered, small_spec
from harness.refusals import wrong_call
from reference.derived import tokens
from sklearn.feature_extraction.text import CountVectorizer

from dbt_encoders import Encoder
from tools import word_characters

SUMMED = {"n": {"method": "count", "aggregate": ["sum"], "unseen": 0}}


def split_by(rule):
    return {"derive": {"x": {"from": "x", "tokens": rule}}}


WORDS = {
    "Доставка, доставка": ["доставка"],
    "CAFÉ\u00a0café\u3000Straße": ["café", "straße"],
    "“good”—Good_2": ["2", "good"],
    "है। है": ["है"],
    "iPhone好吃，便宜\U00020bb7x": ["iphone", "x", "便", "吃", "好", "宜", "\U00020bb7"],
    "ΟΔΟΣ οδος ΣΑΣ.Α": ["α", "οδοσ", "σασ"],
    "İYİ iyi I": ["i", "iyi"],
    "\u2764\ufe0flove\U0001f600it \U00010400": ["it", "love", "\U00010428"],
    "ひらがなカタカナ 한국어 ٣٤": ["٣٤", "ひらがなカタカナ", "한국어"],
    "Plain, ASCII-only|~n\n": ["ascii", "n", "only", "plain"],
    "… !": [None],
    "": [None],
}
GRAMS = {
    2: {"Ab, a": [" a", "a ", "ab", "b "], "好吃，𠮷": [" 好", " 𠮷", "吃 ", "好吃", "𠮷 "], "?": [None]},
    3: {"ÉÉÉÉ|x": [" x ", " éé", "é x", "éé ", "ééé"], " a ": [" a "], "": [None]},
    5: {"AB-12": [" ab 1", "ab 12", "b 12 "], "abc": [" abc "], "ab": [None]},
}  # fmt: skip


def token_case(rule, expected, name, marks=EVERY_ENGINE):
    """Each text is a partition, so the fitted keys show its tokens."""
    table, spec = numbered({"x": "text"}, list(expected)), small_spec({}, SUMMED, partition_by="id", **split_by(rule))
    return pytest.param(macro("export", macro("fit", table, spec), spec), expected, id=name, marks=marks)


def every_letter():
    """All that have a case, and a sample of the other assigned characters, each between two letters."""
    assigned = [each for each in map(chr, range(1, sys.maxunicode)) if unicodedata.category(each) not in ("Cn", "Cs")]
    is_new = word_characters.NEW_CAPITALS
    cased = [each for each in assigned if each.lower() != each and not any(a <= ord(each) <= b for a, b in is_new)]
    others = [each for each in assigned if unicodedata.ucd_3_2_0.category(each) not in ("Cn", "Co")]
    texts = [" ".join(cased), " ".join(f"a{each}b" for each in others[:12000:7] + others[12000::501])]
    return {text: tokens(text, "words") for text in texts}


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        token_case("words", WORDS, "words"),
        token_case({"grams": 2}, GRAMS[2], "grams_of_2"),
        *(
            token_case({"grams": size}, GRAMS[size], f"grams_of_{size}", pytest.mark.engines("duckdb", "postgres"))
            for size in (3, 5)
        ),
        token_case("words", every_letter(), "every_letter", pytest.mark.engines(...)),
    ],
)
def test_the_engine_and_encoder_find_these_tokens(built, export, expected):
    rows = built[export].rows
    encoder = Encoder.from_rows(rows)
    for number, (text, wanted) in enumerate(expected.items()):
        found = {row["level_key"] for row in rows if (row["row_kind"], row["partition_key"]) == ("level", f"{number}|")}
        assert found == {f"{'~n' if token is None else token}|" for token in wanted}
        assert encoder.transform({"id": number, "x": text}) == {"x_n_sum": len(wanted)}


def test_the_reference_finds_them_too():
    assert {text: tokens(text, "words") for text in WORDS} == WORDS
    for size, expected in GRAMS.items():
        assert {text: tokens(text, {"grams": size}) for text in expected} == expected


NAMES = ["night shift", "nite shift", "day shift lead", "shift"]
COUNTS = CountVectorizer(analyzer="char", ngram_range=(3, 3), binary=True).fit_transform(f" {name} " for name in NAMES)


@pytest.mark.parametrize(
    "claim",
    [
        known(
            "grams_are_counted_as_by_scikit_learn",
            {"x": "text"},
            NAMES,
            SUMMED,
            {"x_n_sum": (COUNTS @ COUNTS.toarray().sum(axis=0)).tolist()},
            everywhere=True,
            **split_by({"grams": 3}),
        ),
    ],
)
def test_right_values(built, claim):
    claim.check(built)


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call(
            str(rule),
            macro("fit", numbered({"x": "text"}, ["a"]), small_spec({}, SUMMED, **split_by(rule))),
            "grams",
            "2 to 5",
        )
        for rule in [{"grams": 1}, {"grams": 6}, {"grams": 2.5}, {"grams": 2, "delimiter": ","}, "grams"]
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)


@pytest.mark.duckdb_only
@pytest.mark.skipif(unicodedata.unidata_version != word_characters.UNICODE, reason="another version of Unicode")
def test_the_listed_characters_are_those_of_unicode():
    assert word_characters.MACRO.read_text("utf-8") == word_characters.macro_text()
    assert word_characters.MODULE.read_text("utf-8") == word_characters.module_text()
