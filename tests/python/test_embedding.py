import os
import pickle
import re
import signal
import threading

import nbclient
import nbformat
import numpy as np
import pytest

import ludovec as lv

ROWS = np.array([[e, 2 + e, 3, e - 1, 0, x, 10 * e, e % 2] for e in range(4) for x in range(40)])


def test_tables_embed_alike_in_every_form(game, model, tmp_path):
    table = lv.entities(game)
    vectors = lv.embed(model, table)
    assert vectors.shape == (len(table), 25)
    lv.save(table, tmp_path / "entities.csv")
    frame = table.to_pandas()
    for source in (tmp_path / "entities.csv", frame, frame.rename(columns={"size_x": "SizeX"})):
        assert np.array_equal(lv.embed(model, source), vectors)
    fields = frame.columns[:8]
    assert (lv.decode(model, vectors).to_pandas()[fields] == frame[fields]).to_numpy().mean() > 0.95


def test_models_pickle_and_save(model, game, tmp_path):
    lv.save(model, tmp_path / "model.safetensors")
    for copy in (pickle.loads(pickle.dumps(model)), lv.load(tmp_path / "model.safetensors")):
        assert np.array_equal(lv.embed(copy, game), lv.embed(model, game))


def test_the_papers_operations_on_an_array():
    model = lv.train(ROWS)
    assert {n.name.game for n in lv.similar(model, "0:0")} == {"1"}
    a, b = lv.entity(model, ROWS, 0), lv.entity(model, ROWS, 10)
    assert lv.blend(model, a, b).plain.to_pandas()["position_x"].tolist() == [5]
    assert len(lv.vary(model, a, 3)) == 3
    assert set(lv.sample(model, 20, game="1").to_pandas()["game"]) == {"1"}
    assert lv.map(model, ROWS).layout.points.shape == (160, 2)
    evaluation = lv.evaluate(ROWS, methods=["pca", "nearest_euclidean"])
    assert evaluation.to_pandas().loc["nearest_euclidean", "jaccard"] == 1 / 8
    assert pickle.loads(pickle.dumps(evaluation)) == evaluation


def test_bad_arrays_are_refused(model):
    with pytest.raises(lv.InputError, match="whole numbers"):
        lv.embed(model, ROWS + 0.5)
    with pytest.raises(lv.InputError, match="25"):
        lv.decode(model, np.zeros((2, 24)))
    with pytest.raises(lv.InputError, match="nan"):
        lv.decode(model, np.full(25, np.nan))


def test_ctrl_c_stops_training_while_other_threads_run():
    training = threading.Event()

    def interrupt():
        training.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        lv.train(ROWS, epochs=100_000, progress=lambda *_: training.set())


def test_the_atlas_gives_games_to_remix():
    remix = lv.propose_remixes(
        lv.atlas("space_invaders"), lv.atlas("centipede"), count=1, model=lv.atlas()
    )[0]
    assert remix.playtest.passed
    assert remix.brought.game == "centipede"


@pytest.mark.filterwarnings("ignore")
def test_the_example_notebook_runs(root, tmp_path):
    notebook = nbformat.read(root / "examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any("data:image/png" in data.get("text/html", "") for data in shown)


def test_the_manuals_python_runs(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    exec("\n".join(blocks), names)
    assert names["screen"].shape == (210, 160, 3)
