"""One small file of each kind, made once from the toy clip."""

import shutil

import pytest


@pytest.fixture(scope="session")
def toy_files(ludovec, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    for name in ("toy.csv", "toy.inputs.csv"):
        shutil.copy(root / "tests/fixtures" / name, folder)
    ludovec("learn", "toy.csv", "-o", "toy.json", cwd=folder)
    ludovec("entities", "toy.json", "-o", "entities.csv", cwd=folder)
    ludovec("train", "entities.csv", "--epochs", 20, "-o", "model.safetensors", cwd=folder)
    ludovec("embed", ".", "entities.csv", "-o", "z.csv", cwd=folder)
    (folder / "dump.txt").write_text(
        ludovec("rules", "toy.json", "--notation", "facts", cwd=folder).stdout
    )
    return folder


@pytest.fixture
def toy(toy_files, tmp_path, monkeypatch):
    """Makes a copy of those files the working folder."""
    shutil.copytree(toy_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
