"""Files as people, Windows, pandas and spreadsheets save them give the clean file's result."""

import csv
import io
import json
import os
import re
from pathlib import Path

import pandas as pd
import pytest

READERS = {
    "toy.csv": "learn toy.csv",
    "toy.inputs.csv": "learn toy.csv",
    "entities.csv": "entities entities.csv",
    "z.csv": "decode model.safetensors z.csv",
    "toy.json": "entities toy.json",
    "dump.txt": "entities dump.txt",
}
TABLES = [name for name in READERS if name.endswith(".csv")]


def frame_of(text):
    return pd.read_csv(io.StringIO(text))


def as_floats(text):
    frame = frame_of(text)
    return frame.astype(dict.fromkeys(frame.select_dtypes("number"), float))


TEXT_FORMS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "padded lines": lambda text: text.replace("\n", " \n\t").rstrip(),
}
TABLE_FORMS = TEXT_FORMS | {
    "title": lambda text: "Session 3, second try\n,,\n" + text,
    "spaces": lambda text: text.replace(",", " , "),
    "headings": lambda text: frame_of(text).rename(columns=str.title).to_csv(index=False),
    "pandas": lambda text: as_floats(text).to_csv(),
    "german excel": lambda text: as_floats(text).to_csv(sep=";", decimal=",", index=False),
    "quoted": lambda text: frame_of(text).to_csv(sep="\t", quoting=csv.QUOTE_ALL, index=False),
    "columns": lambda text: frame_of(text).iloc[:, ::-1].assign(note="é, ü").to_csv(index=False),
    "wide": lambda text: pd.concat(
        [pd.DataFrame(columns=[f"an unused column {i}" for i in range(900)]), frame_of(text)],
        axis=1,
    ).to_csv(index=False),
}


def result(ludovec, name):
    ludovec(*READERS[name].split(), "-o", "out")
    return Path("out").read_bytes()


def rewrite(name, change):
    Path(name).write_bytes(change(Path(name).read_bytes().decode()).encode())


@pytest.mark.parametrize("name", READERS)
def test_each_form_gives_the_clean_result(ludovec, toy, name):
    clean, expected = Path(name).read_text(), result(ludovec, name)
    for form, change in (TABLE_FORMS if name in TABLES else TEXT_FORMS).items():
        Path(name).write_bytes(change(clean).encode())
        assert result(ludovec, name) == expected, form


@pytest.mark.parametrize("name", ["toy.csv", "toy.inputs.csv"])
def test_a_clips_rows_may_come_in_any_order(ludovec, toy, name):
    expected = result(ludovec, name)
    rewrite(name, lambda text: frame_of(text).sample(frac=1, random_state=0).to_csv())
    assert result(ludovec, name) == expected


def test_a_game_file_may_be_saved_by_another_program(ludovec, toy):
    expected = result(ludovec, "toy.json")
    rewrite("toy.json", lambda text: json.dumps(json.loads(text, parse_int=float), sort_keys=True))
    assert result(ludovec, "toy.json") == expected


def test_a_dump_may_have_passed_through_pandas(ludovec, toy, root):
    items = (root / "tests/fuzz/seeds/notation/mechanic-maker.json").read_text()
    Path("dump.txt").write_text(items)
    expected = result(ludovec, "dump.txt")
    Path("dump.txt").write_text(re.sub(r'"(id|type)": "?(\d)"?', r'"\1": \2.0', items))
    assert result(ludovec, "dump.txt") == expected


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(ludovec, toy, name, encoding):
    text = re.sub(r"ship|LEFT|\[A|0\.", "é", Path(name).read_text())
    Path(name).write_text(text, encoding=encoding)
    message = ludovec.refuses(*READERS[name].split(), "-o", "out")
    assert name in message
    assert "UTF-8" in message


def test_an_open_quote_does_not_swallow_the_rows_after_it(ludovec, toy):
    rewrite("toy.inputs.csv", lambda text: text.replace("\n70,0,", '\n70,0,"'))
    assert "line 72: a quotation mark" in ludovec.refuses("learn", "toy.csv", "-o", "out")


def test_one_id_has_one_spelling_of_its_class(ludovec, toy):
    rewrite("toy.csv", lambda text: text.replace("\n9,0,ship", "\n9,0,Ship"))
    assert "'ship' and is now 'Ship'" in ludovec.refuses("learn", "toy.csv", "-o", "out")


def test_inputs_that_do_not_fit_give_both_lengths(ludovec, toy):
    rewrite("toy.inputs.csv", lambda text: text[: text.index("\n60,")])
    assert {"60", "80"} <= set(re.findall(r"\d+", ludovec.refuses("learn", "toy.csv", "-o", "out")))


def test_a_files_name_need_not_be_utf8(ludovec, toy):
    name = os.fsdecode(b"caf\xe9.csv")
    Path("toy.csv").rename(name)
    ludovec("entities", name, "-o", "out.csv")
    assert set(pd.read_csv("out.csv").game) == {"caf\ufffd"}


def test_a_formula_stays_text_in_every_table_and_comes_back(ludovec, toy):
    rewrite("toy.csv", lambda text: text.replace("ship", "=1+1").replace(",1,bat", ",@id,bat"))
    for command in (
        "track toy.csv -o tracks.csv",
        "learn tracks.csv --game=+cmd -o g.json",
        "predict g.json tracks.csv -o predicted.csv",
        "entities g.json -o e.csv",
        "train e.csv --epochs 20 -o m",
        "embed m e.csv -o v.csv",
        "decode m v.csv -o decoded.csv",
        "sample m -n 50 -o sampled.csv",
        "vary m +cmd:=1+1 -o varied.csv",
        "map m e.csv --iterations 9 -o map.csv",
    ):
        ludovec(*command.split())
        if command.endswith(".csv"):
            with open(command.split()[-1], newline="") as file:
                cells = {cell for row in csv.reader(file) for cell in row}
            assert "'=1+1" in cells, command
            assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))], command
    assert "=1+1" in [cls["name"] for cls in json.loads(Path("g.json").read_text())["classes"]]
