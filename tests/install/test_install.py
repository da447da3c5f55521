"""Every way of installing, each tried outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest


def run(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def bare(venv):
    """Nothing on PATH but the environment itself: no ffmpeg, and no other Python."""
    return {"PATH": str(venv)}


def test_the_wheel_needs_nothing_else(venv, root, demo, tmp_path):
    (wheel,) = (root / "dist").glob("*.whl")
    run(venv / "pip", "install", wheel)
    run(venv / "ludovec", "demo", cwd=tmp_path, env=bare(venv))
    assert (tmp_path / "ludovec-demo/entities.csv").read_text() == (
        demo / "entities.csv"
    ).read_text()

    (package,) = venv.parent.glob("lib/*/site-packages/ludovec")
    assert (package / "_native.pyi").exists()
    loaded = run("ldd", package / "bin/ludovec", *package.glob("_native*.so"))
    outside = {
        line.split(".so")[0].strip()
        for line in loaded.splitlines()
        if "=>" in line and str(package) not in line
    }
    assert outside <= {"libc", "libm", "libgcc_s", "libstdc++"}


@pytest.mark.parametrize("form", ["{}", "git+file://{}"])
def test_pip_installs_from_source(venv, root, tmp_path, form):
    source = tmp_path / "source"
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=root)
    for name in filter(lambda name: (root / name).is_file(), names.split("\0")):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / name, source / name)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *step)

    run(venv / "pip", "uninstall", "--yes", "ludovec")
    # With paths made relative, ccache has seen every file before.
    cached = os.environ | {"TMPDIR": str(tmp_path), "CCACHE_BASEDIR": str(tmp_path)}
    run(venv / "pip", "install", form.format(source), env=cached)
    shutil.rmtree(source)
    assert "player" in run(venv / "ludovec", "similar", "atlas", "pong:player", env=bare(venv))
    script = "import ludovec as lv; print(lv.track(lv.demo_clips()[0], frames=(0, 50)).frames)"
    assert run(venv / "python", "-c", script, cwd=tmp_path, env=bare(venv)) == "50\n"


def test_cmake_installs_the_program_and_a_package(root, tmp_path):
    prefix, data = tmp_path / "prefix", tmp_path / "prefix/share/ludovec"
    run("cmake", "--install", root / "build/release", "--prefix", prefix)
    assert "player" in run(prefix / "bin/ludovec", "similar", "atlas", "pong:player", cwd=tmp_path)

    source = shutil.copytree(root / "examples/cpp", tmp_path / "source")
    run("cmake", "-GNinja", "-S", source, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")
    clip = data / "clips/space_invaders.mkv"
    assert "player is like" in run(
        tmp_path / "build/resemble", data / "atlas/model.safetensors", clip
    )


def test_a_missing_library_gets_one_apt_line(root, tmp_path):
    command = [
        "cmake",
        "-GNinja",
        "-S",
        root,
        "-B",
        tmp_path,
        "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    (line,) = [line for line in done.stderr.splitlines() if "apt-get install" in line]
    assert "libhwy-dev" in line
