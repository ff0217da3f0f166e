"""Loads a file of `export --format examples` as the manual says, and checks what it promises."""

import sys

import pandas

COLUMNS = (
    "before after start end old_word new_word class context confidence project commit path date split "
    "corrected new_line lines_above lines_below repository url list message_id"
)


def check(examples: pandas.DataFrame) -> None:
    assert list(examples.columns) == COLUMNS.split(), list(examples.columns)
    assert set(examples["class"]) == {"misspelling", "real-word", "grammar"}
    assert set(examples["split"]) == {"train", "test"}
    assert pandas.api.types.is_integer_dtype(examples["start"])
    assert pandas.api.types.is_datetime64_any_dtype(examples["date"])
    assert examples["confidence"].between(0, 1).all()
    assert not examples.duplicated(["before", "after"]).any()
    assert examples.groupby("before")["split"].nunique().max() == 1
    assert (examples["repository"].notna() | examples["message_id"].notna()).all()
    for row in examples.itertuples():
        assert row.before[row.start : row.end] == row.old_word, row
        spliced = row.before[: row.start] + row.new_word + row.before[row.end :]
        if row.old_word and row.new_word:
            assert spliced == row.after, row
        else:
            # A word that comes or goes brings or takes at most one separator.
            assert abs(len(spliced) - len(row.after)) <= 1, row
            assert list(filter(str.isalnum, spliced)) == list(filter(str.isalnum, row.after)), row


def main() -> None:
    examples = pandas.read_json(sys.argv[1], lines=True, dtype={"commit": str})
    check(examples)
    print(f"pandas {pandas.__version__} loaded {len(examples)} examples.")


if __name__ == "__main__":
    main()
